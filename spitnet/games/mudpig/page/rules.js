// As much of Mud Pig's rules as predicts one's own move. It follows rules.py and turns.py, and is tested
// against them.

import { withItem } from "../../../web/page/seat.js";

/**
 * @typedef {{kind: "play" | "discard", slot: number, card: string, colour?: string, target?: number}} Move
 * @typedef {{what: string, seat: number, card?: string | null, colour?: string | null,
 *            target?: number | null}} LogEntry
 * @typedef {{hand: (string | null)[], deck: string[], gone: string[], won: number, muddied: number,
 *            left: number}} Holding
 * @typedef {{mode: string, order: string, hands: number, holdings: Holding[], phase?: string, hand?: number,
 *            first?: number, turn?: number, waiting?: number[], owed?: number, doubled_by?: number | null,
 *            strikes?: string[], top?: LogEntry | null, colour?: string | null, missed?: boolean,
 *            log?: LogEntry[], logged?: number, winner?: number | null}} State
 */

export const HIDDEN = "?";
export const COLOURS = ["R", "Y", "G"];
const LOG_LINES = 8;

/** @param {Holding} held */
export const toGo = (held) => held.hand.filter(Boolean).length + held.deck.length;

/** @param {State} state */
export const contenders = (state) => state.phase === "turn" ? [state.turn ?? 0] : [];

/** @param {State} state @param {number} seat */
export const playableSlots = (state, seat) =>
  state.holdings[seat].hand.flatMap((card, slot) =>
    card && card !== HIDDEN && (!state.colour || state.colour === card[0] || card === "BP") ? [slot] : []
  );

/** @param {State} state @param {LogEntry} entry @returns {State} */
const logged = (state, entry) => ({
  ...state,
  log: [...state.log ?? [], entry].slice(-LOG_LINES),
  logged: (state.logged ?? 0) + 1,
});

/** The rest of this circuit, or else the whole of the next. @param {State} state */
export function seatsToCome(state) {
  if (state.waiting?.length) return state.waiting;
  const seats = state.holdings.map((_, step) => ((state.first ?? 0) + step) % state.holdings.length);
  /** @param {number} seat */
  const urgency = (seat) => toGo(state.holdings[seat]) === 1 ? 99 : toGo(state.holdings[seat]);
  return state.order === "fewest-last" ? seats.sort((one, other) => urgency(other) - urgency(one)) : seats;
}

/** @param {State} before @returns {State} */
function passTurn(before) {
  const [turn, ...waiting] = seatsToCome(before), { top, strikes = [] } = before;
  const state = { ...before, turn, waiting, owed: 1, doubled_by: null };
  if (!top) return state;
  if (turn === top.seat) return state.missed ? { ...state, colour: null } : state;
  if (strikes.includes("RP")) return passTurn(logged({ ...state, strikes: [] }, { what: "skipped", seat: turn }));
  return { ...state, strikes: [], ...strikes.includes("YP") && { owed: 2, doubled_by: top.seat } };
}

/** @param {State} state @param {number} seat @param {Move} move @returns {State} */
function giveUp(state, seat, { kind, slot, card }) {
  const held = state.holdings[seat], goesUnder = kind === "discard" && state.mode === "full";
  const [drawn = null, ...deck] = goesUnder ? [...held.deck, card] : held.deck;
  const gone = goesUnder ? held.gone : [...held.gone, card];
  return {
    ...state,
    holdings: withItem(state.holdings, seat, { ...held, hand: withItem(held.hand, slot, drawn), deck, gone }),
  };
}

/** @param {State} state @param {number} seat */
function winHand(state, seat) {
  const holdings = withItem(state.holdings, seat, { ...state.holdings[seat], won: state.holdings[seat].won + 1 });
  return logged({ ...state, holdings, phase: "won", turn: seat }, { what: "won", seat });
}

/** @param {State} before @param {number} seat @param {Move} move @returns {State | null} */
export function apply(before, seat, move) {
  const { card, slot } = move, playable = playableSlots(before, seat);
  if (!contenders(before).includes(seat) || card === HIDDEN || before.holdings[seat].hand[slot] !== card) return null;
  if (move.kind === "discard" ? playable.length : !playable.includes(slot)) return null;
  let state = giveUp(before, seat, move);
  const wins = toGo(state.holdings[seat]) === 0;
  if (move.kind === "discard") {
    state = logged({ ...state, missed: true }, { what: "discard", seat, card });
    return wins ? winHand(state, seat) : passTurn(state);
  }
  const colour = card === "BP" && !wins ? move.colour : null, target = card === "GP" && !wins ? move.target : null;
  if (colour === undefined || target === undefined || target === seat) return null;
  const top = { what: "play", seat, card, colour, target };
  state = { ...logged(state, top), top, missed: false };
  if (wins) return winHand(state, seat);
  state.colour = colour ?? card[0];
  if (card === "RP" || card === "YP") state.strikes = [...state.strikes ?? [], card];
  if (card === "GP") return { ...state, phase: "snatch" };
  return state.owed === 2 ? { ...state, owed: 1 } : passTurn(state);
}
