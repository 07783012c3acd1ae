// As much of Spit's rules as predicts one's own move. It follows rules.py and moves.py, and is tested against them.

import { withItem } from "../../../web/page/seat.js";

/**
 * @typedef {[string[], string[]]} Pile Its face-down and face-up cards, each from the bottom up.
 * @typedef {{kind: "play", round: number, pile: number, card: string, to: number, onto: string}} Play
 * @typedef {{kind: "shift", round: number, pile: number, card: string, to: number, onto: string | null}} Shift
 * @typedef {Play | Shift | {kind: "ready" | "fumble"} | {kind: "choose", pile: number}} Move
 * @typedef {{layout: Pile[], stock: string[], centre: string[], dealt: number, ready?: boolean,
 *            last?: Play | Shift | null}} Side
 * @typedef {{phase: string, sides: Side[], round?: number, spits?: number, shuffle?: boolean,
 *            first?: number | null, chosen?: number | null, rounds?: number | null}} State
 */

export const HIDDEN = "?";
const RANKS = "A23456789TJQK";

/** @param {string[]} cards */
export const topOf = (cards) => cards.length ? cards[cards.length - 1] : null;

/** @param {Side} side */
export const isOut = (side) => side.layout.every(([, up]) => !up.length);

/** @param {string} card @param {string | null} onto */
export function fits(card, onto) {
  if (card === HIDDEN || !onto || onto === HIDDEN) return false;
  return [1, 12].includes(Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(onto[0])));
}

/** @param {State} state @param {number} seat @param {Partial<Side>} changes @returns {State} */
const withSide = (state, seat, changes) => ({
  ...state,
  sides: withItem(state.sides, seat, { ...state.sides[seat], ...changes }),
});

/** The card that turns up stays masked until the host answers. @param {Pile} pile @param {number} count @returns {Pile} */
const withoutTop = ([down, up], count) =>
  count < up.length ? [down, up.slice(0, -count)] : [down.slice(0, -1), down.slice(-1)];

/** @param {State} state @param {number} seat @param {Play | Shift} move */
function canLift(state, seat, move) {
  const isLive = ["race", "stuck"].includes(state.phase) && !state.sides.some(isOut);
  const card = topOf(state.sides[seat].layout[move.pile][1]);
  return isLive && move.round === (state.round ?? 0) && move.card !== HIDDEN && card === move.card;
}

/** @param {State} state @param {number} seat @param {Move} move @returns {State | null} */
export function apply(state, seat, move) {
  const { layout, ready } = state.sides[seat];
  switch (move.kind) {
    case "play": {
      const centre = state.sides[move.to].centre;
      if (!canLift(state, seat, move) || topOf(centre) !== move.onto || !fits(move.card, move.onto)) return null;
      const lifted = withItem(layout, move.pile, withoutTop(layout[move.pile], 1));
      const played = withSide(state, seat, { layout: lifted, last: move });
      return { ...withSide(played, move.to, { centre: [...centre, move.card] }), shuffle: false };
    }
    case "shift": {
      const source = layout[move.pile], [down, up] = layout[move.to], onto = topOf(up);
      if (!canLift(state, seat, move) || move.to === move.pile || onto !== move.onto) return null;
      if (onto && onto[0] !== move.card[0]) return null;
      const lifted = withItem(layout, move.pile, withoutTop(source, source[1].length));
      return withSide(state, seat, { layout: withItem(lifted, move.to, [down, [...up, ...source[1]]]), last: move });
    }
    case "ready":
      return !ready && ["ready", "stuck"].includes(state.phase) ? withSide(state, seat, { ready: true }) : null;
    case "choose":
      if (state.phase !== "choose" || state.first !== seat || state.chosen != null) return null;
      return { ...state, chosen: move.pile };
    case "fumble":
      return state;
  }
}

/** Every legal merge of one pile, leftmost first, and then every gap move. @param {State} state @param {number} seat @param {number} pile */
export function shifts(state, seat, pile) {
  const tops = state.sides[seat].layout.map(([, up]) => topOf(up)), card = tops[pile];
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
  state.sides[seat].layout.findIndex(([, up], pile) =>
    state.sides.some((side) => fits(topOf(up) ?? HIDDEN, topOf(side.centre))) ||
    shifts(state, seat, pile).some((shift) => isUseful(state, seat, shift))
  );
