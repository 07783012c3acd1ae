// A match's options, in words.

import { h } from "./dom.js";
import { say } from "./table.js";

/** @import { Visit } from "./visit.js" */

/** @param {Visit} visit */
export function chosenOptions({ options, nextHandicap }) {
  const said = Object.entries(options).map(([name, value]) => {
    if (name === "handicap") {
      const step = Math.max(0, ...nextHandicap?.steps ?? []);
      return say(nextHandicap?.is_auto ? "handicap.auto" : "handicap.fixed", { step });
    }
    return typeof value === "string"
      ? say(`value.${value}`)
      : say(`plan.${name}`) + (value === true ? "" : ` ${value}`);
  });
  return said.length > 0 && h("p.detail", {}, said.join(" · "));
}

/** The next match's handicap as one sentence, with an example. @param {Visit} visit */
export function explainedHandicap({ nextHandicap, seat }) {
  if (!nextHandicap || !seat) return "";
  const steps = nextHandicap.steps ?? [0, 0], step = Math.max(...steps), helped = steps.indexOf(step);
  const names = seat.replica.shown.players.map((player) => player.name || say("name.guest"));
  return say(`handicap.step_${step}`, { helped: names[helped], other: names[1 - helped] });
}
