// What Spit adds to the racing table: the depth of each pile, the round, and the choice of a centre pile.

import { h } from "../../../web/page/dom.js";
import { status } from "../../../web/page/parts.js";
import { ONLOOKER } from "../../../web/page/seat.js";
import { say } from "../../../web/page/table.js";
import * as table from "../../racing/page/table.js";
import { isSlapOpen, pileWithMove } from "./rules.js";

/** @import { SpitControls } from "./controls.js" */
/** @import { Move, State } from "./rules.js" */
/** @typedef {import("../../../web/page/types.js").Frame<State, Move, SpitControls>} Frame */

export const lesson = () => table.example(say("web.spit.goal"));

/** @param {State} state */
export function heading(state) {
  const round = say((state.round || 1) <= (state.rounds ?? 0) ? "spit.round_of" : "spit.round", {
    round: state.round || 1,
    rounds: state.rounds ?? 0,
  });
  return `${round} · ${state.sides[0].dealt} : ${state.sides[1].dealt}`;
}

/** @param {Frame} frame */
export function draw(frame) {
  const state = frame.replica.shown.game, me = frame.replica.seat, near = Math.max(0, me);
  const hinted = table.isHintDue(frame) && pileWithMove(state, 1 - me) < 0 ? pileWithMove(state, me) : -1;
  const centre = table.centre(frame, h("p.round", {}, say("spit.round", { round: state.round || 1 })), ...hauls(frame));
  centre.classList.toggle("signal", state.phase === "slap" && isSlapOpen(state) && state.chosen == null);
  if (state.phase === "slap") centre.querySelector(`[data-centre="${state.chosen}"]`)?.classList.add("taken");
  // The last race of a round must not hide what comes after it.
  const isRaceNews = state.phase === "slap" ? state.chosen != null : !["choose", "wait", "ready"].includes(state.phase);
  return [
    ...side(frame, 1 - near, hinted),
    centre,
    (isRaceNews && table.raceNotice(frame)) || table.prompt(frame, hinted) || prompt(frame),
    h(".action", {}, table.readyButton(frame) ?? takeButton(frame)),
    ...side(frame, near, hinted),
  ];
}

/** @param {Frame} frame @param {number} seat @param {number} hinted */
function side(frame, seat, hinted) {
  const piles = frame.replica.shown.game.sides[seat].layout;
  const layout = table.layout(frame, seat, hinted, (card, pile) => {
    const [down, up] = piles[pile];
    card.dataset.under = String(down.length);
    if (up.length > 1) card.append(h("span.count", {}, `×${up.length}`));
  });
  return [table.who(frame, seat, piles.flat(2).length), layout];
}

/** What each took, and how the hands now stand. @param {Frame} frame */
function hauls({ replica }) {
  const { players, game: { hauls, sides } } = replica.shown, near = Math.max(0, replica.seat);
  if (!hauls || replica.confirmed.game.sides.every((side) => side.ready)) return [];
  const facts = [near, 1 - near].map((seat) => {
    return { name: players[seat].name, count: hauls[seat].took, had: hauls[seat].had, has: sides[seat].dealt };
  });
  const took = facts.map((each) => say("spit.took", each)).join(say("stats.comma"));
  return [h("p.took", {}, took), h(".hands", {}, ...facts.map((each) => h("p", {}, say("spit.hand", each))))];
}

/** @param {Frame} frame */
function prompt({ replica }) {
  const state = replica.shown.game, short = state.sides.findIndex((side) => !side.stock.length);
  /** @param {number} seat */
  const name = (seat) => ({ name: replica.shown.players[seat].name });
  if (state.phase === "ready" && short >= 0) return status(say("spit.one_pile"), say("spit.match_point", name(short)));
  if (state.phase === "ended") return status(say("racing.blocked"), say("spit.blocked_why"));
  const first = name(state.first ?? 0), early = state.early != null && say("slap.early", name(state.early));
  if (state.phase === "choose") {
    return status(state.first === replica.seat ? say("web.spit.choose") : say("spit.chooses", first), early);
  }
  if (!isSlapOpen(state)) return status(early);
  if (state.phase === "wait") return status(say("slap.wait"), replica.seat !== ONLOOKER && say("web.slap.how"));
  return status(state.chosen == null ? say("slap.now") : say("slap.taken", first));
}

/** @param {Frame} frame */
function takeButton({ replica, controls }) {
  const state = replica.shown.game, isChoosing = state.phase === "choose" && state.first === replica.seat;
  return isChoosing && controls.marked !== null && table.stockButton("web.spit.take");
}
