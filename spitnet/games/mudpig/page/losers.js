// Who is the mud pig? It follows losers.py, and is tested against that.

import { toGo } from "./rules.js";

/** @import { Holding, State } from "./rules.js" */

/** @type {Record<string, (held: Holding) => number>} Each ground in turn. More is worse. */
const GROUNDS = {
  hands: (held) => -held.won,
  muddied: (held) => held.muddied,
  left: (held) => held.left || toGo(held),
};

/** @param {State} state @param {number[]} seats @param {(held: Holding) => number} badness */
function worst({ holdings }, seats, badness) {
  const most = Math.max(...seats.map((seat) => badness(holdings[seat])));
  return seats.filter((seat) => badness(holdings[seat]) === most);
}

/** @param {State} state */
export const pigsOfHand = (state) => worst(state, [...state.holdings.keys()], toGo);

/** @param {State} state @returns {[number[], string]} */
export function pigsOfMatch(state) {
  let pigs = [...state.holdings.keys()].filter((seat) => seat !== state.winner), ground = "hands";
  for (const [name, badness] of Object.entries(GROUNDS)) {
    const fewer = worst(state, pigs, badness);
    if (fewer.length < pigs.length) [pigs, ground] = [fewer, name];
  }
  const isOneHand = state.holdings.reduce((sum, held) => sum + held.won, 0) === 1;
  return [pigs, ground === "muddied" && isOneHand ? "left" : ground];
}
