// A visit to a table, from the join screen to leaving: what the host says, and what the player asks for.

import { Controls } from "./controls.js";
import { Link } from "./link.js";
import { browserMemory, tabMemory } from "./memory.js";
import { awaited, canPause, isInMatch, ONLOOKER, Seat } from "./seat.js";
import { codeInLink, isBoard, table } from "./table.js";
import { micros } from "./time.js";
import { deviceId, ownSeats, savedTokens, saveToken, seatOf } from "./tokens.js";

/** @import { Message } from "./link.js" */
/** @import { Held } from "./tokens.js" */
/** @import { AnyGame, Board, Figures, Handicap, Member, Party } from "./types.js" */

// How often to ask again at a table that may yet let this page in.
const RETRY_MS = 2000;
const MAY_PASS = ["crowded", "closed", "bye"];
const MISSED_US = 8_000_000;

export class Visit {
  name = tabMemory.get("name") || browserMemory.get("name");
  /**
   * "seat" takes any seat, and "return" only one that this browser had before.
   * @type {"seat" | "return" | null}
   */
  wants = isBoard || tabMemory.get("joined") ? "seat" : savedTokens().length ? "return" : null;
  /** @type {Seat | null} */
  seat = null;
  isWatching = tabMemory.get("joined") === "watch";
  code = codeInLink() || tabMemory.get("code");
  /** @type {string | null} Who is at this table in another of this browser's tabs. */
  inOtherTab = null;
  /** @type {Member[]} */
  members = [];
  /** @type {Member | undefined} */
  me;
  /** This seat came after a wait, so its player may not be looking. */
  wasInLine = false;
  /** @type {Handicap | null} */
  nextHandicap = null;
  /** @type {Party | null} */
  party = null;
  /** @type {Board} */
  board = {};
  /** @type {{link?: string, qr?: string[]}} */
  invite = {};
  isOrganiser = false;
  menu = new Controls((message) => this.link.send(message));
  canEven = false;
  wasVoid = false;
  /** @type {{seats: number[], at: number} | null} The countdown to a forfeit. */
  overdue = null;
  /** @type {{match: string, winner: string, until: number} | null} A result, unless its match is seen to end. */
  missed = null;
  /** @type {number | null} */
  lineMovesAt = null;
  /** @type {string | null} Why there is no link: a refusal's reason, or "bye". */
  trouble = null;
  /** @type {Figures | null} */
  figures = null;
  /** @type {number | null} */
  roundTripUs = null;
  isNewcomer = false;
  /** It stays on the screen until the next match's first event. */
  isSeatStale = false;
  /** @type {Message | null} */
  welcome = null;
  /** @type {{match?: string, game?: string, seat?: number}} The one that the host has put this page into. */
  match = {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  probeTimer;

  /** @param {Record<string, AnyGame>} games @param {() => void} changed */
  constructor(games, changed) {
    this.games = games;
    this.changed = changed;
    this.link = new Link({ hello: () => this.hello(), received: (now, each) => this.received(now, each), changed });
  }

  get isCutOff() {
    return !this.link.isWelcome || this.link.slowMs !== null;
  }

  /** Whether leaving would give up a seat, or a place in the line. */
  get hasPlace() {
    return Boolean(this.seat || this.party?.me) && !this.trouble && !this.isWatching;
  }

  /** Whoever has no seat can, or has one at a table that is waiting for more people. */
  get canPractise() {
    const isWaiting = !this.seat || this.seat.isOnlooker ||
      this.seat.replica.shown.players.some((each) => each.presence === "vacant");
    return isWaiting && !this.isCutOff && this.party?.stage !== "over";
  }

  hello() {
    if (!this.wants || (this.trouble && !MAY_PASS.includes(this.trouble))) return null;
    const room = this.seat && !this.seat.isOnlooker && this.seat.replica.confirmed;
    const isPlaying = room && isInMatch(room) && !room.practice && !this.isNewcomer;
    return {
      name: this.name,
      games: Object.keys(this.games),
      role: isBoard ? "board" : this.isWatching ? "watch" : "queue",
      code: this.code.slice(0, 100),
      device: deviceId(),
      may_claim: true,
      only_my_seat: Boolean(isPlaying) || this.wants === "return",
    };
  }

  /** @param {number} now @param {Message} message */
  received(now, message) {
    switch (message.kind) {
      case "seats":
        return this.link.send({ kind: "claim", token: this.tokenFor(message.held ?? []) });
      case "welcome":
        if (!isBoard) saveToken(message.token, this.name);
        this.party = null; // it is sent again, if there is one
        this.menu.reopen();
        this.welcome = message;
        this.wants = "seat";
        this.trouble = null;
        this.isNewcomer = false;
        return this.remember();
      case "roster":
        Object.assign(this, {
          members: message.members,
          wasVoid: message.was_void ?? false,
          nextHandicap: message.next_handicap ?? null,
          canEven: message.can_even ?? false,
        });
        table.host = message.host;
        this.isOrganiser = !isBoard && message.organiser === this.welcome?.you;
        this.lineMovesAt = message.due_in_us == null ? null : now + message.due_in_us;
        if (!this.party) this.noteSelf(this.members.find((member) => member.id === this.welcome?.you));
        break;
      case "party":
        this.party = /** @type {any} */ ({ ...message, at: now });
        if (!this.seat) table.game = message.game;
        this.noteSelf(message.me);
        break;
      case "board":
        this.board = /** @type {Board} */ (message);
        if (!this.seat) table.game = message.game;
        break;
      case "invite":
        this.invite = { link: message.link, qr: message.qr };
        break;
      case "menu":
        this.menu.show(/** @type {any} */ (message));
        break;
      case "match":
        return this.enter(message);
      case "waiting":
        this.overdue = message.seats ? { seats: message.seats, at: now + (message.due_in_us ?? 0) } : null;
        break;
      case "offer": // a page keeps no records
        if (!this.party) this.missed = { match: message.match, winner: message.winner, until: now + MISSED_US };
        this.link.send({ kind: "fetch", match: message.match, offset: message.total });
        break;
      case "event":
        this.show(now, message);
        break;
      case "probe":
        this.seat?.replica.probe({ epoch: message.epoch, stamp: message.stamp });
        return this.flush();
      case "ping":
        this.roundTripUs = message.round_trip_us ?? this.roundTripUs;
        break;
      case "figures":
        this.figures = /** @type {any} */ (message);
        break;
      case "refusal":
      case "bye":
        if (this.wants === "return" && message.reason !== "version") this.wants = null;
        else if (message.reason !== "busy") this.trouble = message.reason ?? "bye";
        this.link.hangUp(RETRY_MS);
    }
    this.changed();
    // A page takes longer to draw than a terminal does, and that is not its player's time.
    if (message.kind === "event") this.seat?.replica.clock.rebase(micros(), message.at);
    this.flush();
  }

  /**
   * A tab keeps to its own token. A new tab takes up an empty seat by itself, and any other only when somebody asks
   * to play under that seat's name.
   * @param {Held[]} held
   */
  tokenFor(held) {
    const own = tabMemory.get("token"), seats = ownSeats(held);
    if (own && seatOf(held, own)) return own;
    if (this.wants === "seat") return seats.find((seat) => seat.name === this.name && !this.isWatching)?.token;
    const empty = seats.find((seat) => !seat.isHere && !seat.hasLeft);
    this.inOtherTab = seats.find((seat) => seat.isHere)?.name ?? null;
    this.name = empty?.name ?? this.name;
    return empty?.token;
  }

  /** @param {Member | undefined} me */
  noteSelf(me) {
    if (isBoard) return;
    this.me = me;
    this.isWatching = me?.seat === null && me.place === null;
    this.remember();
  }

  /** After a cut, the same seat carries on, as it may have a pause to propose again. @param {Message} message */
  enter({ match, game, seat }) {
    this.overdue = null;
    if (match === this.match.match && seat === this.match.seat) return;
    this.wasInLine ||= Boolean(this.seat?.isOnlooker || this.seat?.replica.shown.practice);
    Object.assign(this, { match: { match, game, seat }, figures: null, isSeatStale: true });
    table.game = game ?? table.game;
    if (!match) {
      this.seat = null;
      this.changed();
    }
  }

  /** @param {number} now @param {Message} message */
  show(now, message) {
    const event = { at: message.at, view: message.view, verdict: message.verdict, due_in_us: message.due_in_us };
    if (this.seat && !this.isSeatStale) this.seat.receive(now, event);
    else this.seat = new Seat(this.games[table.game], this.match.seat ?? ONLOOKER, now, event);
    this.isSeatStale = false;
    if (event.view.stage === "over" && this.missed?.match === this.match.match) this.missed = null;
    this.wasInLine &&= event.view.stage === "lobby";
    this.followVisibility();
  }

  /** About the match that is on the screen. @param {object} message */
  send(message) {
    if (this.link.isWelcome && !this.isSeatStale) this.link.send({ ...message, match: this.match.match });
  }

  /** For a reload. */
  remember() {
    if (isBoard) return;
    tabMemory.set("joined", this.isWatching ? "watch" : "play");
    tabMemory.set("name", this.name);
    tabMemory.set("code", this.code);
  }

  /** Sends what the replica has to say, and wakes when it can answer the next probe. */
  flush() {
    const replica = this.seat?.replica;
    for (const message of replica?.outgoing(micros()) ?? []) this.send(message);
    clearTimeout(this.probeTimer);
    const deadline = replica?.deadline();
    if (deadline != null) this.probeTimer = setTimeout(() => this.flush(), (deadline - micros()) / 1000);
  }

  /** A race pauses while the page is hidden, and goes on when it is shown again, even after a reload. */
  followVisibility() {
    const seat = this.seat;
    // Somebody in the line who isn't looking keeps their place, but is not called to a seat.
    const isWaiting = seat ? seat.isOnlooker || seat.replica.shown.practice : this.party?.me;
    if (isWaiting && document.hidden) return this.link.hangUp();
    if (!seat?.game.isRealTime || seat.isOnlooker) return;
    const room = seat.replica.shown;
    if (document.hidden) {
      if (canPause(room)) this.pauseUnseen();
    } else if (tabMemory.get("unseen") && this.link.isWelcome && !awaited(seat.game, room).length) {
      if (room.paused_by === seat.replica.seat) seat.propose(micros(), { kind: "resume" });
      else if (!seat.replica.pending.size) tabMemory.set("unseen", "");
    }
  }

  pauseUnseen() {
    tabMemory.set("unseen", "yes");
    this.seat?.propose(micros(), { kind: "pause" });
  }

  /** @param {string} code */
  useCode(code) {
    this.code = code;
    if (this.wants && !this.link.isWelcome) this.callAgain();
  }

  /** @param {string} name @param {boolean} isWatching */
  join(name, isWatching) {
    this.name = name;
    this.isWatching = isWatching;
    browserMemory.set("name", name);
    tabMemory.set("token", "");
    this.callAgain();
  }

  callAgain() {
    this.wants = "seat";
    this.isNewcomer = true;
    this.trouble = this.inOtherTab = null;
    this.link.hangUp();
    this.link.dialNow();
  }

  leave() {
    this.link.send({ kind: "bye" });
    if (this.welcome) saveToken(this.welcome.token, this.name, true);
    tabMemory.set("joined", "");
    this.wants = this.seat = this.trouble = null;
    this.welcome = this.overdue = this.party = null;
    this.match = {};
    this.link.hangUp();
  }
}
