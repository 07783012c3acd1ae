// Spit on the page.

import { intentOf, SpitControls } from "./controls.js";
import { apply } from "./rules.js";
import { animate, draw, heading, lesson } from "./screen.js";

/** @import { Game } from "../../../web/page/types.js" */
/** @import { Intent } from "./controls.js" */
/** @import { Move, State } from "./rules.js" */

/** @type {Game<State, Move, Intent, SpitControls>} */
export const game = {
  isRealTime: true,
  apply,
  contenders: () => [0, 1],
  controls: (replica) => new SpitControls(replica),
  intentOf,
  lesson,
  heading,
  draw,
  animate,
};
