// What Spit adds to the racing controls. It follows controls.py, and is tested against that.

import { RacingControls } from "../../racing/page/controls.js";
import { isSlapOpen, isUseful, shifts } from "./rules.js";

/** @import { Intent } from "../../racing/page/controls.js" */
/** @import { Move, State } from "./rules.js" */

/** The first and last pile keys stand for the centre piles, but a touch on those cards doesn't. @param {Intent} intent */
function centreMeant(intent) {
  if (intent.kind === "pile" && intent.isKey) return { 0: 0, 4: 1 }[intent.pile] ?? null;
  return intent.kind === "centre" ? intent.pile : null;
}

/** @extends {RacingControls<State, Move>} */
export class SpitControls extends RacingControls {
  hasSlapped = false;

  /** @override @param {number} now */
  observe(now) {
    super.observe(now);
    this.hasSlapped &&= isSlapOpen(this.replica.shown.game) && this.replica.shown.stage === "playing";
  }

  /** @override @param {number} now @param {Intent} intent @returns {Move | null} */
  handle(now, intent) {
    const state = this.replica.shown.game;
    if (isSlapOpen(state)) return this.slap(state, intent);
    if (state.phase !== "choose") return super.handle(now, intent);
    return state.first === this.replica.seat && state.chosen == null ? this.choose(intent) : null;
  }

  /** @override @param {number} pile @param {boolean} isMergeKey */
  otherMove(pile, isMergeKey) {
    const state = this.replica.shown.game, legal = shifts(state, this.replica.seat, pile);
    const useful = legal.find((shift) => isUseful(state, this.replica.seat, shift));
    return useful ? this.good(useful) : legal.length && isMergeKey ? legal[0] : null;
  }

  /** @param {Intent} intent @returns {Move | null} */
  choose(intent) {
    const was = this.marked;
    if (intent.kind === "stock") return was === null ? null : { kind: "choose", pile: was };
    const pile = centreMeant(intent);
    if (pile === null) return null;
    this.marked = pile;
    return intent.kind === "centre" && intent.mayTake && was === pile ? { kind: "choose", pile } : null;
  }

  /** @param {State} state @param {Intent} intent @returns {Move | null} */
  slap(state, intent) {
    const pile = centreMeant(intent);
    if (pile === null || this.hasSlapped) return null;
    this.hasSlapped = true;
    return { kind: "slap", round: state.round ?? 0, pile, saw_signal: state.phase === "slap" };
  }
}
