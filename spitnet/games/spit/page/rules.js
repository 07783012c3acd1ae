// As much of Spit's rules as predicts one's own move. It follows rules.py and moves.py, and is tested against them.

import { withItem } from "../../../web/page/seat.js";
import { applyRacing, canLift, HIDDEN, isPlayable, topOf, withSide } from "../../racing/page/rules.js";

/** @import { CardMove, RacingMove, RacingSide, RacingState } from "../../racing/page/rules.js" */
/**
 * @typedef {[string[], string[]]} Pile Its face-down and face-up cards, each from the bottom up.
 * @typedef {CardMove & {kind: "shift"}} Shift
 * @typedef {RacingMove | Shift | {kind: "choose", pile: number}
 *   | {kind: "slap", round: number, pile: number, saw_signal: boolean}} Move
 * @typedef {RacingSide & {layout: Pile[], dealt: number}} Side
 * @typedef {Omit<RacingState, "sides"> & {sides: Side[], chosen?: number | null, rounds?: number | null, slap?: boolean,
 *            early?: number | null, hauls?: {had: number, took: number}[] | null}} State
 */

/** @param {Side} side */
export const cardsOf = (side) => side.layout.map(([, up]) => topOf(up));

/** @param {State} state */
export const isSlapOpen = (state) => ["wait", "slap"].includes(state.phase) && state.early == null;

/** The card that turns up stays masked until the host answers. @param {Pile} pile @param {number} count @returns {Pile} */
const withoutTop = ([down, up], count) =>
  count < up.length ? [down, up.slice(0, -count)] : [down.slice(0, -1), down.slice(-1)];

/** @param {Side} side @param {number} pile */
const without = ({ layout }, pile) => ({ layout: withItem(layout, pile, withoutTop(layout[pile], 1)) });

/** @param {State} state @param {number} seat @param {Move} move @returns {State | null} */
export function apply(state, seat, move) {
  const { layout } = state.sides[seat];
  switch (move.kind) {
    case "shift": {
      const source = layout[move.pile], [down, up] = layout[move.to], onto = topOf(up);
      if (!canLift(state, seat, move, cardsOf) || move.to === move.pile || onto !== move.onto) return null;
      if (onto && onto[0] !== move.card[0]) return null;
      const lifted = withItem(layout, move.pile, withoutTop(source, source[1].length));
      return withSide(state, seat, { layout: withItem(lifted, move.to, [down, [...up, ...source[1]]]), last: move });
    }
    case "choose":
      if (state.phase !== "choose" || state.first !== seat || state.chosen != null) return null;
      return { ...state, chosen: move.pile };
    case "slap":
      if (move.round !== state.round || !isSlapOpen(state) || state.chosen != null) return null;
      if (state.phase === "wait" || !move.saw_signal) return { ...state, early: seat };
      return { ...state, first: seat, chosen: move.pile };
    default:
      return applyRacing(state, seat, move, cardsOf, without);
  }
}

/** Every legal merge of one pile, leftmost first, and then every gap move. @param {State} state @param {number} seat @param {number} pile */
export function shifts(state, seat, pile) {
  const tops = cardsOf(state.sides[seat]), card = tops[pile];
  if (!card || card === HIDDEN) return [];
  /** @type {Shift[]} */
  const all = tops.map((onto, to) => ({ kind: "shift", round: state.round ?? 0, pile, card, to, onto }));
  return [...all.filter(({ to, onto }) => to !== pile && onto?.[0] === card[0]), ...all.filter(({ onto }) => !onto)];
}

/** @param {State} state @param {number} seat @param {Shift} shift */
export function isUseful(state, seat, shift) {
  const layout = state.sides[seat].layout;
  return shift.onto ? layout.some(([down]) => down.length > 0) : layout[shift.pile][0].length > 0;
}

/** The leftmost pile that has a play or a useful move, or -1. @param {State} state @param {number} seat */
export const pileWithMove = (state, seat) =>
  cardsOf(state.sides[seat]).findIndex((card, pile) =>
    isPlayable(state, seat, card) ||
    shifts(state, seat, pile).some((shift) => isUseful(state, seat, shift))
  );
