// Spit on the page.

import { say } from "../../../web/page/table.js";
import { intentOf } from "../../racing/page/controls.js";
import { animate, launch } from "../../racing/page/table.js";
import { SpitControls } from "./controls.js";
import { apply, cardsOf } from "./rules.js";
import { draw, heading, lesson, reason, terms } from "./screen.js";

/** @import { Game } from "../../../web/page/types.js" */
/** @import { Intent } from "../../racing/page/controls.js" */
/** @import { Move, State } from "./rules.js" */

/** @type {Game<State, Move, Intent, SpitControls>} */
export const game = {
  style: "racing",
  isRealTime: true,
  apply,
  contenders: () => [0, 1],
  controls: (replica) => new SpitControls(replica, cardsOf),
  intentOf,
  lesson,
  terms,
  reason,
  heading,
  draw,
  length: (state) => say("spit.length", { count: state.round ?? 0 }),
  launch,
  animate: (before, after, me) => animate(before, after, me, cardsOf),
};
