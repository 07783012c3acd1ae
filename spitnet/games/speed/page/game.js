// Speed on the page: the racing table as it is, with a draw pile behind each hand.

import { status } from "../../../web/page/parts.js";
import { withItem } from "../../../web/page/seat.js";
import { say } from "../../../web/page/table.js";
import { intentOf, RacingControls } from "../../racing/page/controls.js";
import { applyRacing, isPlayable } from "../../racing/page/rules.js";
import * as table from "../../racing/page/table.js";

/** @import { Game } from "../../../web/page/types.js" */
/** @import { Intent } from "../../racing/page/controls.js" */
/** @import { RacingMove, RacingSide, RacingState } from "../../racing/page/rules.js" */
/**
 * @typedef {RacingSide & {hand?: (string | null)[], draw?: string[], stuck?: boolean}} Side
 * @typedef {Omit<RacingState, "sides"> & {sides: Side[]}} State
 * @typedef {RacingControls<State, RacingMove>} Controls
 * @typedef {import("../../../web/page/types.js").Frame<State, RacingMove, Controls>} Frame
 */

/** @param {Side} side */
const cardsOf = (side) => side.hand ?? Array(5).fill(null);

/** @param {Side} side @param {number} slot */
const without = (side, slot) => ({
  hand: withItem(cardsOf(side), slot, side.draw?.[0] ?? null),
  draw: side.draw?.slice(1) ?? [],
});

/** @param {Side} side */
const toGo = (side) => cardsOf(side).filter(Boolean).length + (side.draw?.length ?? 0);

/** @param {Frame} frame */
function draw(frame) {
  const state = frame.replica.shown.game, me = frame.replica.seat, near = Math.max(0, me);
  const isAwaited = table.isLesson(frame) || table.isHintDue(frame) && state.sides[1 - me].stuck;
  const hinted = isAwaited ? cardsOf(state.sides[me]).findIndex((card) => isPlayable(state, me, card)) : -1;
  /** @param {number} seat */
  const side = (seat) => {
    const draw = say("speed.draw", { count: state.sides[seat].draw?.length ?? 0 });
    return [table.who(frame, seat, toGo(state.sides[seat]), "speed.left", draw), table.layout(frame, seat, hinted)];
  };
  const why = state.first == null ? "speed.tie" : "speed.blocked_why";
  const blocked = state.phase === "ended" ? status(say("racing.blocked"), say(why)) : status(null);
  const notice = table.notice(
    table.raceNotice(frame) ?? table.prompt(frame, hinted) ?? blocked,
    table.readyButton(frame),
  );
  return [...side(1 - near), table.centre(frame), notice, ...side(near)];
}

/** @param {State} state */
function reason({ sides }) {
  const least = Math.min(...sides.map(toGo)), most = Math.max(...sides.map(toGo));
  return say(least ? "speed.reason_blocked" : "speed.reason_out", { least, most });
}

/** @type {Game<State, RacingMove, Intent, Controls>} */
export const game = {
  style: "racing",
  isRealTime: true,
  apply: (state, seat, move) => applyRacing(state, seat, move, cardsOf, without),
  contenders: () => [0, 1],
  controls: (replica) => new RacingControls(replica, cardsOf),
  intentOf(code) {
    const intent = intentOf(code);
    return intent?.kind === "pile" && intent.centres?.length === 0 ? null : intent; // nothing merges
  },
  lesson: (opening, seat) => table.lesson(opening, seat, "web.speed.goal"),
  terms: () => [],
  reason,
  heading: () => say("game.speed"),
  draw,
  length: (state) => say("speed.length", { count: state.spits ?? 0 }),
  launch: table.launch,
  animate: (before, after, me) => table.animate(before, after, me, cardsOf),
};
