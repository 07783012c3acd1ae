// Which move a tap makes. It follows controls.py, which explains it, and is tested against that.

import { fits, HIDDEN, owesReady, topOf } from "./rules.js";

/** @import { RoomReplica } from "../../../web/page/types.js" */
/** @import { CardsOf, Play, RacingMove, RacingState } from "./rules.js" */

/**
 * A pile's `centres` are those to try, in order. Left out, the one last tapped comes first.
 * @typedef {{kind: "pile", pile: number, centres?: number[], isKey?: boolean} | {kind: "stock"}
 *   | {kind: "centre", pile: number, mayTake: boolean}} Intent
 */

const LATE_KEY_US = 800_000, SURELY_LATE_US = 400_000;
const FUMBLE_LOCKS_US = [500_000, 1_000_000, 2_000_000, 4_000_000];

/** @param {unknown} one @param {Play} play */
const isSamePlay = (one, play) =>
  Object.entries(play).every(([field, value]) => /** @type {Record<string, unknown>} */ (one)[field] === value);

/** @template {RacingState} State @template Move */
export class RacingControls {
  lockedAt = 0;
  lockedUntil = 0;
  fumbles = 0;
  plays = 0;
  /** @type {{card: string | null, triedCentre: boolean} | null} Until a good move. */
  fumbled = null;
  /** @type {number | null} The centre pile that a chooser has in mind. */
  marked = null;
  preferred = 0;
  changedAt = 0;
  /** @type {{at: number, to: number, card: string, tried: Set<string>}[]} */
  covered = [];

  /** @param {RoomReplica<State, Move>} replica @param {CardsOf} cardsOf */
  constructor(replica, cardsOf) {
    this.cardsOf = cardsOf;
    this.replica = replica;
    this.seen = replica.shown.game;
  }

  /** @param {number} now */
  observe(now) {
    const before = this.seen, state = this.seen = this.replica.shown.game;
    this.covered = this.covered.filter((top) => now - top.at <= LATE_KEY_US);
    if (state.round !== before.round || state.spits !== before.spits) {
      Object.assign(this, { fumbles: 0, fumbled: null, lockedUntil: 0, marked: null, changedAt: now, covered: [] });
      return;
    }
    const mine = state.sides[this.replica.seat]?.last;
    state.sides.forEach((side, to) => {
      const card = topOf(before.sides[to].centre), top = topOf(side.centre);
      if (side.last?.card !== before.sides[to].last?.card) this.changedAt = now;
      const isMyPlay = mine?.card === top && mine?.onto === card;
      if (card && top !== card && !isMyPlay) this.covered.push({ at: now, to, card, tried: new Set() });
    });
  }

  /** @param {number} now @param {Intent} intent @returns {Move | RacingMove | null} */
  handle(now, intent) {
    const state = this.replica.shown.game, seat = this.replica.seat;
    if (intent.kind === "centre") this.preferred = intent.pile;
    if (intent.kind === "centre" || state.sides[seat].ready) return null;
    if (intent.kind === "stock") return owesReady(state, seat) ? { kind: "ready" } : null;
    if (!["race", "stuck", "ended"].includes(state.phase) || now < this.lockedUntil) return null;
    return this.tap(now, state, intent.pile, intent.centres ?? [this.preferred, 1 - this.preferred]);
  }

  /** @param {number} now @param {State} state @param {number} pile @param {number[]} centres */
  tap(now, state, pile, centres) {
    const seat = this.replica.seat,
      cards = this.cardsOf(state.sides[seat]),
      card = cards[pile],
      round = state.round ?? 0;
    if (card === HIDDEN) return null;
    const isRacing = state.phase !== "ended" && cards.some(Boolean);
    for (const to of centres) {
      const onto = topOf(state.sides[to].centre);
      if (card && onto && isRacing && fits(state, seat, card, onto)) {
        this.plays++;
        return this.good({ kind: "play", round, pile, card, to, onto });
      }
    }
    const meant = this.covered.filter((top) => now - top.at <= LATE_KEY_US && fits(state, seat, card, top.card));
    const top = centres.length ? meant.pop() : undefined, isSurelyLate = top && now - top.at <= SURELY_LATE_US;
    const other = isRacing && !isSurelyLate && this.otherMove(pile, !centres.length);
    if (other) return other;
    if (card && top) return this.late(top.tried, { kind: "play", round, pile, card, to: top.to, onto: top.card });
    if (!isRacing) return null;
    this.fumbled = { card, triedCentre: centres.length > 0 };
    return this.fumble(now);
  }

  /** @param {Set<string>} tried @param {Play} play */
  late(tried, play) {
    const known = [...this.replica.pending.values(), this.replica.race?.action];
    const isNew = !tried.has(play.card) && !known.some((each) => each?.kind === "move" && isSamePlay(each.move, play));
    tried.add(play.card);
    return isNew ? play : null;
  }

  /**
   * What else a game lets a pile key do, when its card fits neither centre pile.
   * @param {number} _pile @param {boolean} _isMergeKey @returns {Move | null}
   */
  otherMove(_pile, _isMergeKey) {
    return null;
  }

  /** @param {number} now @returns {RacingMove} */
  fumble(now) {
    this.fumbles = Math.min(this.fumbles + 1, FUMBLE_LOCKS_US.length);
    this.lockedAt = now;
    this.lockedUntil = now + FUMBLE_LOCKS_US[this.fumbles - 1];
    return { kind: "fumble" };
  }

  /** @template {{kind: "play" | "shift"}} Good @param {Good} move */
  good(move) {
    this.fumbles = Math.max(0, this.fumbles - 1);
    this.fumbled = null;
    return move;
  }
}

// The terminal's rows of keys, by their places on the keyboard, each with the centre piles that it tries.
/** @type {[string, number[] | undefined][]} */
const ROWS = [
  ["KeyA KeyS KeyD KeyF KeyG", undefined],
  ["Digit1 Digit2 Digit3 Digit4 Digit5", undefined],
  ["KeyJ KeyK KeyL Semicolon Quote", undefined],
  ["KeyQ KeyW KeyE KeyR KeyT", [1, 0]],
  ["KeyU KeyI KeyO KeyP BracketLeft", [1, 0]],
  ["KeyZ KeyX KeyC KeyV KeyB", []],
];

/** @param {string} code @returns {Intent | null} */
export function intentOf(code) {
  if (code === "Space" || code === "Enter") return { kind: "stock" };
  if (code === "ArrowLeft" || code === "ArrowRight") {
    return { kind: "centre", pile: Number(code === "ArrowRight"), mayTake: false };
  }
  for (const [codes, centres] of ROWS) {
    const pile = codes.split(" ").indexOf(code);
    if (pile >= 0) return { kind: "pile", pile, centres, isKey: true };
  }
  return null;
}
