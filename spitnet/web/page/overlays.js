// What a player opens over the table: the rules, the standings, and the questions before giving anything up.

import { h } from "./dom.js";
import { button, status } from "./parts.js";
import { isInMatch } from "./seat.js";
import { moreButtons, plainBar, sheet } from "./sheet.js";
import { lineNews, standings } from "./standings.js";
import { say, table } from "./table.js";

/** @import { Overlay, Time } from "./types.js" */
/** @import { Visit } from "./visit.js" */

const QUESTIONS = {
  resign: "resign.title",
  watch: "web.ask_watch",
  sit_out: "web.ask_sit_out",
  leave: "web.ask_leave",
};

const back = () => button("close", say("home.back"));

/** @param {Visit} visit @param {Time} time @param {Exclude<Overlay, "menu" | null>} overlay */
export function overlayScreen(visit, time, overlay) {
  if (overlay === "rules") {
    const [title, ...paragraphs] = say(`rules.${table.game}`).split("\n\n");
    const text = h(".prose", {}, ...paragraphs.map((paragraph) => h("p", {}, paragraph)));
    return sheet("rules", plainBar(), [h("h1", {}, title), text], [back()]);
  }
  if (overlay === "levels") {
    const levels = [1, 2, 3, 4, 5].map((level) => button(`practise ${level}`, say(`practice.level_${level}`), "line"));
    const body = [
      h("h1", {}, say("practice.title")),
      h("p.detail", {}, say("practice.note")),
      h(".lines", {}, ...levels),
    ];
    return sheet("levels", plainBar(), body, [back()]);
  }
  if (overlay === "standings") {
    const actions = [h("p.detail", {}, lineNews(visit, time)), back(), visit.seat?.isOnlooker && moreButtons(visit)];
    return sheet("ranking", plainBar(), [h("h1", {}, say("web.standings")), standings(visit)], actions);
  }
  const asked = overlay === "watch" && visit.party ? "sit_out" : overlay;
  // The answer that can't be undone is far from where the thumb was.
  const answer = button(overlay, say(`web.${asked}`), "second");
  const body = [h("h1", {}, say(QUESTIONS[asked])), status(null, say(cost(visit, overlay))), answer];
  return sheet(`question.${overlay}`, plainBar(), body, [back()]);
}

/** @param {Visit} visit @param {Overlay} question */
function cost({ seat, party }, question) {
  const room = seat && !seat.isOnlooker && seat.replica.shown;
  if (party && question === "leave") {
    return room && room.is_party && isInMatch(room) ? "party.leaving" : "web.cost.party";
  }
  if (!room || room.practice) return "web.cost.line";
  if (question === "resign") return room.players.length === 2 ? "resign.ends" : "resign.played_out";
  return isInMatch(room) ? "web.cost.match" : "web.cost.seat";
}
