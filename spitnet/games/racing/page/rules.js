// As much of the racing games' rules as predicts one's own move. It follows rules.py, and is tested against that.

import { withItem } from "../../../web/page/seat.js";

/**
 * @typedef {{kind: string, round: number, pile: number, card: string, to: number, onto: string | null}} CardMove
 * @typedef {CardMove & {kind: "play", onto: string}} Play
 * @typedef {Play | {kind: "ready" | "fumble"}} RacingMove
 * @typedef {{stock: string[], centre: string[], ready?: boolean, last?: CardMove | null}} RacingSide
 * @typedef {{phase: string, sides: RacingSide[], round?: number, spits?: number, shuffle?: boolean,
 *            first?: number | null}} RacingState
 * @typedef {(side: any) => (string | null)[]} CardsOf The card that each of a side's pile keys would play.
 */

export const HIDDEN = "?";
const RANKS = "A23456789TJQK";

/** @param {string[]} cards */
export const topOf = (cards) => cards.length ? cards[cards.length - 1] : null;

/** @param {string | null} card @param {string | null} onto */
export function fits(card, onto) {
  if (!card || card === HIDDEN || !onto || onto === HIDDEN) return false;
  return [1, 12].includes(Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(onto[0])));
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
    if (!canLift(state, seat, move, cardsOf) || topOf(centre) !== move.onto || !fits(move.card, move.onto)) return null;
    const played = withSide(state, seat, { ...without(state.sides[seat], move.pile), last: move });
    return { ...withSide(played, move.to, { centre: [...centre, move.card] }), shuffle: false };
  }
  if (move.kind === "fumble") return state;
  return owesReady(state, seat) ? withSide(state, seat, { ready: true }) : null;
}

/** @param {RacingState} state @param {number} seat */
export const owesReady = (state, seat) => ["ready", "stuck"].includes(state.phase) && !state.sides[seat].ready;

/** @param {RacingState} state @param {string | null} card */
export const isPlayable = (state, card) => state.sides.some((side) => fits(card, topOf(side.centre)));
