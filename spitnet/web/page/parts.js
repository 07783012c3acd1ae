// Small pieces that many screens use, the games' included.

import { h } from "./dom.js";
import { isolated } from "./table.js";

/** @import { Child } from "./dom.js" */
/** @import { Time } from "./types.js" */

/** A button for one of the page's commands. @param {string} command @param {string} label @param {string} kind */
export const button = (command, label, kind = "primary") =>
  h(`button.${kind}`, { type: "button", "data-command": command, "data-key": command }, label);

/**
 * The attributes that make an element act, the moment that it is touched, on a game's intent.
 * @param {object} intent @param {boolean} isQuick It is raced for, so it can't wait for a double tap to be over.
 */
export const tap = (intent, isQuick = false) => ({ "data-tap": JSON.stringify(intent), "data-quick": isQuick });

/** A player's name, which is not to be translated. @param {string} selector @param {string} name */
export const named = (selector, name) => h(selector, { translate: "no" }, isolated(name));

/** @param {string} name @param {boolean} isMine */
export const chip = (name, isMine) => named(`span.chip.${isMine ? "mine" : "theirs"}`, name);

/** What a screen reader announces whenever it changes. @param {Child} headline @param {...Child} details */
export const status = (headline, ...details) =>
  h(
    ".status",
    { role: "status" },
    headline && h("p.headline", {}, headline),
    ...details.map((detail) => detail && h("p.detail", {}, detail)),
  );

/** The whole seconds left. It arranges to draw again when that changes. @param {Time} time @param {number} endsAt */
export function secondsUntil(time, endsAt) {
  const seconds = Math.max(0, Math.ceil((endsAt - time.now) / 1e6));
  if (seconds) time.isBefore(endsAt - (seconds - 1) * 1e6);
  return seconds;
}

/** A digit that is drawn afresh each second. @param {Time} time @param {number} endsAt */
export function countdown(time, endsAt) {
  const seconds = Math.max(1, secondsUntil(time, endsAt));
  return h(".countdown", { "data-key": seconds }, seconds);
}
