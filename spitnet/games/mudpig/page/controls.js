// Which move a tap makes. It follows controls.py, and is tested against that.

import { COLOURS, contenders, HIDDEN, playableSlots, toGo } from "./rules.js";

/** @import { RoomReplica } from "../../../web/page/types.js" */
/** @import { Move, State } from "./rules.js" */
/**
 * @typedef {{kind: "card", slot: number} | {kind: "colour", colour: string} | {kind: "target", seat: number}
 *   | {kind: "back", slot?: number}} Intent
 */

export class PigControls {
  /** @type {number | null} The slot of a pig that is waiting for its colour or target. */
  lifted = null;
  /** @type {string | null} Why the last intent did nothing. */
  mistake = null;
  moment = "";

  /** @param {RoomReplica<State, Move>} replica */
  constructor(replica) {
    this.replica = replica;
  }

  get isMyTurn() {
    return contenders(this.replica.shown.game).includes(this.replica.seat);
  }

  get liftedCard() {
    return this.lifted === null ? null : this.replica.shown.game.holdings[this.replica.seat].hand[this.lifted];
  }

  observe() {
    const { hand = 0, logged = 0 } = this.replica.shown.game, moment = `${hand} ${logged}`;
    if (moment !== this.moment) Object.assign(this, { moment, lifted: null, mistake: null });
  }

  /** @param {number} _now @param {Intent} intent */
  handle(_now, intent) {
    const state = this.replica.shown.game;
    /** @type {Move | string | null} */
    let result = "not_a_card";
    if (!this.isMyTurn) result = "not_your_turn";
    else if (this.lifted !== null) result = this.aim(state, this.lifted, intent);
    else if (intent.kind === "card") result = this.pick(state, intent.slot);
    this.mistake = typeof result === "string" ? result : null;
    return typeof result === "string" ? null : result;
  }

  /** @param {State} state @param {number} slot @returns {Move | string | null} */
  pick(state, slot) {
    const held = state.holdings[this.replica.seat], card = held.hand[slot];
    const playable = playableSlots(state, this.replica.seat);
    if (!card) return "empty_slot";
    if (card === HIDDEN || (!playable.length && held.hand.includes(HIDDEN))) return "still_drawing";
    if (!playable.length) return { kind: "discard", slot, card };
    if (!playable.includes(slot)) return "wrong_colour";
    if (!["BP", "GP"].includes(card) || toGo(held) === 1) return { kind: "play", slot, card };
    this.lifted = slot;
    return null;
  }

  /** @param {State} state @param {number} slot @param {Intent} intent @returns {Move | string | null} */
  aim(state, slot, intent) {
    const isWild = this.liftedCard === "BP";
    /** @type {Move | null} */
    let move = null;
    if (intent.kind === "colour" && isWild) {
      move = { kind: "play", slot, card: "BP", colour: intent.colour };
    } else if (
      intent.kind === "target" && !isWild && intent.seat !== this.replica.seat && state.holdings[intent.seat]
    ) {
      move = { kind: "play", slot, card: "GP", target: intent.seat };
    } else if (intent.kind !== "back") {
      return isWild ? "not_a_colour" : "not_a_target";
    }
    this.lifted = null;
    return move;
  }
}

/** @param {string} code @param {PigControls} controls @returns {Intent | null} */
export function intentOf(code, controls) {
  const digit = code.startsWith("Digit") ? Number(code.slice(5)) - 1 : -1;
  if (controls.lifted === null) {
    const slot = digit >= 0 ? digit : ["KeyA", "KeyS", "KeyD", "KeyF"].indexOf(code);
    return slot >= 0 && slot < 4 ? { kind: "card", slot } : null;
  }
  if (code === "Backspace") return { kind: "back" };
  const colour = COLOURS.find((each, place) =>
    code === `Key${each}` || (place === digit && controls.liftedCard === "BP")
  );
  return colour ? { kind: "colour", colour } : digit >= 0 ? { kind: "target", seat: digit } : null;
}
