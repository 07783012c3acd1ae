// Small pieces that many screens use, the games' included.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** A button for one of the page's commands. @param {string} command @param {string} label @param {string} kind */
export const button = (command, label, kind = "primary") =>
  h(`button.${kind}`, { type: "button", "data-command": command, "data-key": command }, label);

/** The attribute that makes an element act, the moment that it is touched, on a game's intent. @param {object} intent */
export const tap = (intent) => ({ "data-tap": JSON.stringify(intent) });

/** @param {string} name @param {boolean} isMine */
export const chip = (name, isMine) => h(`span.chip.${isMine ? "mine" : "theirs"}`, {}, name);

/** What a screen reader announces whenever it changes. @param {Child} headline @param {...Child} details */
export const status = (headline, ...details) =>
  h(
    ".status",
    { role: "status" },
    headline && h("p.headline", {}, headline),
    ...details.map((detail) => detail && h("p.detail", {}, detail)),
  );

/**
 * The whole seconds left, as a digit that is drawn afresh each second.
 * @param {{now: number, isBefore: (moment: number) => boolean}} frame @param {number} endsAt
 */
export function countdown(frame, endsAt) {
  const seconds = Math.max(1, Math.ceil((endsAt - frame.now) / 1e6));
  frame.isBefore(endsAt - (seconds - 1) * 1e6);
  return h(".countdown", { "data-key": seconds }, seconds);
}
