// A party, for somebody who is in no match: what to do now, the matches to watch, and the standings.

import { h } from "./dom.js";
import { button, status } from "./parts.js";
import { highlights, ownPlace, podium, progress, roomShortener } from "./party.js";
import { bar, leaveButton, moreButtons, sheet } from "./sheet.js";
import { standings } from "./standings.js";
import { say, table } from "./table.js";

/** @import { Party, Time } from "./types.js" */
/** @import { Visit } from "./visit.js" */

/** @param {Visit} visit @param {Party} party */
function advice({ isWatching, me }, { stage, stopped_by }) {
  if (stopped_by) return say(`party.stopped_by_${stopped_by}`);
  if (isWatching && stage !== "finishing") return say(me?.lapse === "idle" ? "web.idle" : "web.sitting_out");
  return say(me?.lapse === "void" && stage === "playing" ? "party.void" : `party.${stage}`);
}

/** @param {Visit} visit @param {Party} party @param {Time} time */
export function hall(visit, party, time) {
  const place = ownPlace(party) && h("p.rule", {}, ownPlace(party)), matches = visit.board.matches ?? [];
  if (party.stage === "over") {
    const body = [podium(visit.members), place, highlights(visit.board.highlights), standings(visit)];
    const controls = visit.isOrganiser && !visit.isCutOff && button("organise", say("web.organise"), "second");
    return sheet("ending", bar(visit, time), body, [controls, leaveButton(visit)]);
  }
  const isGathering = party.stage === "gathering", shorten = roomShortener(visit, 10);
  const watchable = matches.map((match) => {
    const label = say("web.watch_match", { names: match.names.join(say("stats.comma")) });
    const attributes = { type: "button", "data-command": `lookOn ${match.match}`, "aria-label": label };
    return progress(match, shorten, "button", attributes);
  });
  const body = [
    h("h1", {}, say(`game.${table.game}`)),
    status(advice(visit, party)),
    place,
    isGathering && h("p.detail", {}, say("party.how", { game: say(`game.${table.game}`) })),
    matches.length > 0 && h(".matches", {}, h("p.detail", {}, say("web.tap_to_watch")), ...watchable),
    standings(visit),
  ];
  const actions = [
    visit.isOrganiser && isGathering && button("start", say("manage.start_party")),
    visit.isWatching && button("queue", say("web.join_line")),
    moreButtons(visit),
  ];
  return sheet("hall", bar(visit, time), body, actions);
}
