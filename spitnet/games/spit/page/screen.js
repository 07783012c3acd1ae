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

/** @param {State | null} opening @param {number} seat */
export const lesson = (opening, seat) => table.lesson(opening, seat, "web.spit.goal", "spit.also_merges");

/** @param {State} opening */
export const terms = ({ rounds, slap }) => [
  ...rounds ? [say("spit.short_match", { rounds })] : [],
  ...slap ? [say("slap.rule")] : [],
];

/** @param {State} state */
export function reason({ sides, hauls }) {
  const hands = sides.map((side, seat) => side.stock.length + side.layout.flat(2).length + (hauls?.[seat].took ?? 0));
  const least = Math.min(...hands), most = Math.max(...hands);
  return least ? say("spit.reason_smaller", { least, most }) : say("spit.reason_out");
}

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
  const isAwaited = table.isLesson(frame) || table.isHintDue(frame) && pileWithMove(state, 1 - me) < 0;
  const hinted = isAwaited ? pileWithMove(state, me) : -1;
  const centre = table.centre(frame, {
    beforeTheSpit: hauls(frame) ?? [h("p.round", {}, say("spit.round", { round: state.round || 1 }))],
    isSignal: state.phase === "slap" && isSlapOpen(state) && state.chosen == null,
    taken: state.phase === "slap" ? state.chosen : null,
  });
  // The last race of a round must not hide what comes after it.
  const isRaceNews = state.phase === "slap" ? state.chosen != null : !["choose", "wait", "ready"].includes(state.phase);
  const words = (isRaceNews && table.raceNotice(frame)) || tie(state) || table.prompt(frame, hinted) || prompt(frame);
  const notice = table.notice(words, table.readyButton(frame) ?? takeButton(frame));
  return [...side(frame, 1 - near, hinted), centre, notice, ...side(frame, near, hinted)];
}

/** @param {Frame} frame @param {number} seat @param {number} hinted */
function side(frame, seat, hinted) {
  const piles = frame.replica.shown.game.sides[seat].layout,
    depths = piles.map(([down, up]) => [down.length, up.length]);
  return [table.who(frame, seat, piles.flat(2).length, "spit.left"), table.layout(frame, seat, hinted, depths)];
}

/** What each took, and how the hands now stand. @param {Frame} frame */
function hauls({ replica, names }) {
  const { hauls, sides } = replica.shown.game, near = Math.max(0, replica.seat);
  if (!hauls || replica.confirmed.game.sides.every((side) => side.ready)) return null;
  const facts = [near, 1 - near].map((seat) => {
    return { name: names[seat], count: hauls[seat].took, had: hauls[seat].had, has: sides[seat].dealt };
  });
  const took = facts.map((each) => say("spit.took", each)).join(say("stats.comma"));
  return [h("p.took", {}, took), h(".hands", {}, ...facts.map((each) => h("p", {}, say("spit.hand", each))))];
}

/** Why a short match is going past its length. @param {State} state */
const tie = ({ phase, round = 0, rounds, sides }) =>
  phase === "ready" && round > (rounds ?? round) && status(say("spit.tie", { count: sides[0].dealt }));

/** @param {Frame} frame */
function prompt({ replica, names }) {
  const state = replica.shown.game, short = state.sides.findIndex((side) => !side.stock.length);
  /** @param {number} seat */
  const name = (seat) => ({ name: names[seat] });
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
