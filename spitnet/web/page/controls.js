// The host's menu, for a guest who has been handed its controls. The host says what is on it.

import { h } from "./dom.js";
import { button, status } from "./parts.js";
import { plainBar, sheet } from "./sheet.js";
import { say } from "./table.js";

/** @import { Menu, MenuLine, Sentence } from "./types.js" */

// The page is sent the groups of sentences that it names. The menu's are "manage.", "plan." and "value.".
const TOP = "top";

/** @param {Sentence} sentence */
const worded = ({ key, facts = {} }) =>
  say(key, Object.fromEntries(Object.entries(facts).map(([name, fact]) => [name, fact || say("name.guest")])));

export class Controls {
  /** @type {string | null} The one that has been asked for. */
  page = null;
  /** @type {Menu | null} */
  shown = null;
  /** @type {MenuLine | null} It has been picked, and needs a yes or some text. */
  asking = null;

  /** @param {(message: object) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {string | null} page */
  open(page = TOP) {
    Object.assign(this, { page, shown: null, asking: null });
    this.send({ kind: "openmenu", page });
  }

  /** On a new link. */
  reopen() {
    if (this.page) this.open(this.page);
  }

  /** @param {Menu} menu */
  show(menu) {
    if (this.page) Object.assign(this, { page: menu.page, shown: menu });
  }

  back() {
    if (this.asking) this.asking = null;
    else this.open(this.page === TOP ? null : TOP);
  }

  /** @param {string} name @param {number} step */
  choose(name, step = 1) {
    const line = this.shown?.lines?.find((each) => each.name === name);
    if (line?.does === "open") this.open(name);
    else if (line?.does) this.asking = line;
    else if (line) this.pick(line, { step });
  }

  /** @param {string} text */
  answer(text) {
    if (this.asking) this.pick(this.asking, { text: text.slice(0, 100) });
  }

  /** @param {MenuLine} line @param {object} more */
  pick(line, more) {
    this.send({ kind: "pick", page: this.page, line: line.name, ...more });
    this.asking = null;
    if (line.closes) this.open(null);
  }

  startParty() {
    this.send({ kind: "pick", page: TOP, line: "start" });
  }
}

/** @param {Controls} controls */
export function menuScreen({ shown, asking, page }) {
  const back = button("close", say("home.back"));
  if (!asking) {
    const body = shown
      ? [h("h1", {}, worded(shown.title)), h(".lines", {}, ...(shown.lines ?? []).map(row))]
      : [h(".spinner")];
    return sheet(`menu.${page === TOP ? "first" : "inner"}`, plainBar(), body, [back]);
  }
  const label = worded(asking.label),
    field = { id: "text", maxlength: 24, dir: "auto", "aria-label": say("web.new_name") };
  const answer = asking.does === "type"
    ? h("form", {}, h("input", field), button("submit", label, "second"))
    : button("submit", say("web.yes"), "second");
  return sheet("question.menu", plainBar(), [h("h1", {}, label), status(null, worded(asking.note)), answer], [back]);
}

/** @param {MenuLine} line */
function row(line) {
  const label = worded(line.label);
  if (!line.value) return button(`choose ${line.name}`, label, "line");
  /** @param {string} command @param {string} arrow */
  const stepper = (command, arrow) =>
    h("button.step", {
      type: "button",
      "data-command": `${command} ${line.name}`,
      "aria-label": say(`web.${command}`, { label }),
    }, arrow);
  const parts = [h("span", {}, label), stepper("previous", "‹"), h("b", {}, worded(line.value)), stepper("next", "›")];
  return h(".line.setting", { "data-key": line.name }, ...parts, h("small", {}, worded(line.note)));
}
