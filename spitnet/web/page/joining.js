// The screens of a page that has no link to the table: not yet, or not any more.

import { h } from "./dom.js";
import { button, status } from "./parts.js";
import { leaveButton, plainBar, sheet } from "./sheet.js";
import { standings } from "./standings.js";
import { say, table } from "./table.js";

/** @import { Attributes } from "./dom.js" */
/** @import { Time } from "./types.js" */
/** @import { Visit } from "./visit.js" */

const title = () => h("h1", {}, say("web.table_of", { name: table.host }));

/** @param {string} label @param {Attributes} field @param {string} action */
const form = (label, field, action) =>
  h("form", {}, h("label", { for: field.id }, say(label)), h("input", field), button("submit", say(action)));

/** @param {Visit} visit */
export function join(visit) {
  const field = {
    id: "name",
    value: visit.name,
    maxlength: 24,
    dir: "auto",
    autocomplete: "nickname",
    autocapitalize: "words",
    enterkeyhint: "go",
  };
  const elsewhere = visit.inOtherTab !== null && h("p.rule", {}, say("web.in_other_tab", { name: visit.inOtherTab }));
  const actions = [form("web.name", field, "web.play"), button("joinToWatch", say("web.watch"), "quiet")];
  return sheet("join", plainBar(), [title(), elsewhere, visit.games[table.game]?.lesson(null, 0)], actions);
}

/** @param {Visit} visit */
export function askForCode(visit) {
  const field = { id: "code", maxlength: 12, autocomplete: "off", autocapitalize: "characters" };
  const body = [h("h1", {}, say("code.title")), status(null, say(visit.code ? "code.wrong" : "code.why"))];
  return sheet("code", plainBar(), body, [form("code.label", field, "web.enter")]);
}

/** @param {Visit} visit @param {Time} time */
export function calling(visit, time) {
  time.isBefore(time.now + 500_000);
  if (visit.link.unanswered > 1 || visit.link.slowMs) return cutOff(visit);
  return sheet("calling", plainBar(), [h("h1", {}, say("web.joining")), h(".spinner")], []);
}

/** @param {Visit} visit */
export function cutOff(visit) {
  const slowMs = visit.link.slowMs;
  const why = slowMs
    ? say("join.too_slow", { seconds: (slowMs / 1000).toFixed(1) })
    : say("web.no_answer", { name: table.host });
  const body = [h("h1", {}, say("web.reconnecting")), h(".spinner"), status(null, why)];
  return sheet("cut", plainBar(), body, [leaveButton(visit)]);
}

/** @type {Record<string, [string, string]>} The command and the label that each kind of trouble offers. */
const REMEDIES = {
  version: ["reload", "web.reload"],
  game: ["reload", "web.reload"],
  no_seat: ["join", "web.join_again"],
  far: ["join", "web.join_again"],
  removed: ["join", "web.join_again"],
  replaced: ["join", "web.play_here"],
};

/** @param {Visit} visit @param {string} reason */
export function trouble(visit, reason) {
  const key = `web.trouble.${reason}` in table.words.en ? `web.trouble.${reason}` : "web.trouble.version";
  const [command, label] = REMEDIES[reason] ?? [];
  const hasScores = reason === "bye" && visit.members.some(({ standing }) => standing.wins || standing.losses);
  const final = hasScores ? [h("p.rule", {}, say("room.final")), standings(visit)] : [];
  const body = [
    title(),
    !command && !hasScores && h(".spinner"),
    status(null, say(key, { name: table.host })),
    ...final,
  ];
  const leave = visit.wants && reason !== "replaced" && leaveButton(visit);
  return sheet("trouble", plainBar(), body, [command && button(command, say(label)), leave]);
}
