// Mud Pig on the page.

import { say } from "../../../web/page/table.js";
import { intentOf, PigControls } from "./controls.js";
import { apply, contenders } from "./rules.js";
import { animate, draw, heading, lesson, mudPig, reason, terms } from "./screen.js";

/** @import { Game } from "../../../web/page/types.js" */
/** @import { Intent } from "./controls.js" */
/** @import { Move, State } from "./rules.js" */

/** @type {Game<State, Move, Intent, PigControls>} */
export const game = {
  style: "mudpig",
  isRealTime: false,
  apply,
  contenders,
  controls: (replica) => new PigControls(replica),
  intentOf,
  lesson,
  terms,
  reason,
  heading,
  draw,
  animate,
  length: (state) => say("pig.length", { count: state.hand ?? 0 }),
  ending: mudPig,
};
