// As much of the racing games' rules as predicts one's own move. It follows rules.py, and is tested against that.

import { withItem } from "../../../web/page/seat.js";

/** @import { Handicap } from "../../../web/page/types.js" */
/**
 * @typedef {{kind: string, round: number, pile: number, card: string, to: number, onto: string | null}} CardMove
 * @typedef {CardMove & {kind: "play", onto: string}} Play
 * @typedef {Play | {kind: "ready" | "fumble"}} RacingMove
 * @typedef {{stock: string[], centre: string[], ready?: boolean, last?: CardMove | null}} RacingSide
 * @typedef {{phase: string, sides: RacingSide[], round?: number, spits?: number, shuffle?: boolean,
 *            first?: number | null, handicap?: Handicap | null}} RacingState
 * @typedef {(side: any) => (string | null)[]} CardsOf The card that each of a side's pile keys would play.
 */

export const HIDDEN = "?";
const RANKS = "A23456789TJQK";

/** @param {string[]} cards */
export const topOf = (cards) => cards.length ? cards[cards.length - 1] : null;

// As in reach.py: how many ranks above the centre card one's own may be; and at each step, each seat's reach.
const RISES = { usual: [-1, 1], equal: [-1, 0, 1], wide: [-2, -1, 0, 1, 2], mostly_upward: [1], upward: [1] };
/** @type {Record<number, (keyof RISES)[]>} */
const REACHES = {
  0: ["usual", "usual"],
  1: ["equal", "usual"],
  2: ["wide", "usual"],
  2.5: ["equal", "mostly_upward"],
  3: ["usual", "upward"],
  4: ["wide", "upward"],
};

/** @param {RacingState} state @param {number} seat */
export function reachOf(state, seat) {
  const steps = state.handicap?.steps ?? [0, 0];
  return REACHES[Math.max(...steps)][steps[seat] ? 0 : 1];
}

/** @param {RacingState} state @param {number} seat @param {string | null} card @param {string | null} onto */
export function fits(state, seat, card, onto) {
  if (!card || card === HIDDEN || !onto || onto === HIDDEN) return false;
  const reach = reachOf(state, seat), rises = RISES[reach === "mostly_upward" && card[1] === onto[1] ? "usual" : reach];
  return rises.some((rise) => RANKS[(RANKS.indexOf(onto[0]) + rise + 13) % 13] === card[0]);
}

/** @template {RacingState} State @param {State} state @param {number} seat @param {object} changes @returns {State} */
export const withSide = (state, seat, changes) => ({
  ...state,
  sides: withItem(state.sides, seat, { ...state.sides[seat], ...changes }),
});

/** @param {RacingState} state @param {number} seat @param {CardMove} move @param {CardsOf} cardsOf */
export function canLift(state, seat, move, cardsOf) {
  const isLive = ["race", "stuck"].includes(state.phase) && state.sides.every((side) => cardsOf(side).some(Boolean));
  const card = cardsOf(state.sides[seat])[move.pile];
  return isLive && move.round === (state.round ?? 0) && move.card !== HIDDEN && card === move.card;
}

/**
 * `without` gives the changes to a side that has played from a pile.
 * @template {RacingState} State
 * @param {State} state @param {number} seat @param {RacingMove} move @param {CardsOf} cardsOf
 * @param {(side: State["sides"][0], pile: number) => object} without
 * @returns {State | null}
 */
export function applyRacing(state, seat, move, cardsOf, without) {
  if (move.kind === "play") {
    const centre = state.sides[move.to].centre;
    if (!canLift(state, seat, move, cardsOf) || topOf(centre) !== move.onto) return null;
    if (!fits(state, seat, move.card, move.onto)) return null;
    const played = withSide(state, seat, { ...without(state.sides[seat], move.pile), last: move });
    return { ...withSide(played, move.to, { centre: [...centre, move.card] }), shuffle: false };
  }
  if (move.kind === "fumble") return state;
  return owesReady(state, seat) ? withSide(state, seat, { ready: true }) : null;
}

/** @param {RacingState} state @param {number} seat */
export const owesReady = (state, seat) => ["ready", "stuck"].includes(state.phase) && !state.sides[seat].ready;

/** @param {RacingState} state @param {number} seat @param {string | null} card */
export const isPlayable = (state, seat, card) =>
  state.sides.some((side) => fits(state, seat, card, topOf(side.centre)));
