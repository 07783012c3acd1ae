// What Spit adds to the racing controls. It follows controls.py, and is tested against that.

import { RacingControls } from "../../racing/page/controls.js";
import { isUseful, shifts } from "./rules.js";

/** @import { Intent } from "../../racing/page/controls.js" */
/** @import { Move, State } from "./rules.js" */

/** @extends {RacingControls<State, Move>} */
export class SpitControls extends RacingControls {
  /** @override @param {number} now @param {Intent} intent @returns {Move | null} */
  handle(now, intent) {
    const state = this.replica.shown.game;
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
    if (intent.kind === "centre") {
      this.marked = intent.pile;
      return intent.mayTake && was === intent.pile ? { kind: "choose", pile: was } : null;
    }
    if (intent.pile === 0 || intent.pile === 4) this.marked = intent.pile && 1;
    return null;
  }
}
