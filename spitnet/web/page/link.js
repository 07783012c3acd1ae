// The WebSocket to the host: dialling, the handshake, and noticing when it has silently died.

import { browserMemory, tabMemory } from "./memory.js";
import { table } from "./table.js";

const CUT_AFTER_MS = 2000;
// The first call is quick to give up, and the next is patient, to tell a slow link from a dead one.
const HANDSHAKE_MS = [3000, 10000];
const REDIAL_MS = 400;
const MOST_TOKENS = 10;
// The host closes with this code if the page's files are not the ones that it now serves.
const STALE_PAGE = 4001;

/** @typedef {{kind: string} & Record<string, any>} Message */

/**
 * @typedef {object} Listener
 * @property {() => object | null} hello The hello's own fields, or null if no link is wanted.
 * @property {(now: number, message: Message) => void} received
 * @property {() => void} changed The link has come up or gone down.
 */

export class Link {
  /** @type {WebSocket | null} */
  socket = null;
  isWelcome = false;
  heardAt = 0;
  cutAt = 0;
  dialAt = 0;
  unanswered = 0;
  /** @type {number | null} The last answer's round trip, if that was too long to play on. */
  slowMs = null;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    setInterval(() => this.keepTime(), 100);
  }

  /** A locked phone's socket can die with no `close` event, so silence is what counts. */
  keepTime() {
    if (this.socket && performance.now() > this.cutAt) this.hangUp();
    // A hidden tab doesn't call, or it would take the seat from the tab that is being looked at.
    if (!this.socket && !document.hidden && performance.now() >= this.dialAt) this.dial();
  }

  dial() {
    const hello = this.listener.hello();
    if (!hello) return;
    const socket = this.socket = new WebSocket(`ws://${location.host}/socket?build=${table.build}`);
    let askedAt = 0;
    this.cutAt = performance.now() + HANDSHAKE_MS[this.unanswered++ % 2];
    socket.onopen = () => {
      askedAt = performance.now();
      this.send({ kind: "hello", magic: "spitnet", versions: [1], games: table.games, ...hello });
    };
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      this.heardAt = performance.now();
      if (!this.isWelcome) this.answered(message, this.heardAt - askedAt, "only_my_seat" in hello);
      askedAt = this.heardAt;
      this.cutAt = this.heardAt + (this.isWelcome ? CUT_AFTER_MS : HANDSHAKE_MS[1]);
      if (message.kind === "ping") this.send({ kind: "pong", sent: message.sent });
      this.listener.received(Math.round(event.timeStamp * 1000), message);
    };
    socket.onclose = (event) => {
      if (event.code === STALE_PAGE) this.listener.received(0, { kind: "refusal", reason: "version" });
      this.hangUp();
    };
  }

  /** @param {Message} message @param {number} tookMs @param {boolean} onlyMySeat */
  answered(message, tookMs, onlyMySeat) {
    this.unanswered = 0;
    this.slowMs = tookMs >= CUT_AFTER_MS ? tookMs : null;
    if (message.kind === "seats") {
      this.send({ kind: "claim", token: tokenFor(message.held ?? [], onlyMySeat) });
    } else if (message.kind === "welcome") {
      this.isWelcome = true;
      tabMemory.set("token", message.token);
      const tokens = new Set([message.token, ...savedTokens()]);
      browserMemory.set("tokens", [...tokens].slice(0, MOST_TOKENS).join(" "));
    }
  }

  /** @param {object} message */
  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** @param {number} pauseMs Before the next call. */
  hangUp(pauseMs = REDIAL_MS) {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
    this.isWelcome = false;
    this.dialAt = performance.now() + pauseMs;
    this.listener.changed();
  }

  dialNow() {
    this.dialAt = 0;
    this.keepTime();
  }
}

export const savedTokens = () => browserMemory.get("tokens").split(" ").filter(Boolean);

/**
 * A token is shown only to a table that lists it. Just by loading, a new tab takes only a seat that is empty.
 * @param {{prefix: string, is_here?: boolean}[]} held @param {boolean} onlyMySeat
 */
function tokenFor(held, onlyMySeat) {
  const own = tabMemory.get("token");
  return [own, ...savedTokens()].find((token) =>
    held.some((seat) => atob(token).startsWith(atob(seat.prefix)) && !(seat.is_here && onlyMySeat && !own))
  );
}
