// The people at a table: the standings, the line, and this player's own place in it.

import { h } from "./dom.js";
import { say } from "./table.js";

/** @import { Time } from "./screens.js" */
/** @import { Member } from "./types.js" */
/** @import { Visit } from "./visit.js" */

/** @param {Visit} visit */
export const waiting = (visit) => visit.members.filter((member) => member.place && member.presence === "here");

/** @param {Member} member */
function whereIs({ seat, place, presence }) {
  if (presence === "left") return say("room.left");
  const where = seat !== null ? say("room.playing") : place ? say("room.place", { place }) : say("room.watching");
  return presence === "away" ? say("room.asleep", { where }) : where;
}

/** Lower is higher in the standings. @param {Member} member */
const rank = ({ standing: { wins = 0, losses = 0 }, seat, place }) =>
  [-wins, !(wins + losses), losses, seat === null, !place].map(Number);

/** @param {Visit} visit */
export function standings(visit) {
  /** @param {Member} one @param {Member} other */
  const compare = (one, other) => rank(one).map((value, at) => value - rank(other)[at]).find(Boolean) ?? 0;
  const ranked = [...visit.members].sort(compare);
  const headings = ["won", "lost", "streak", "reaction"].map((name) => h("th", { scope: "col" }, say(`room.${name}`)));
  const rows = ranked.map((member) => {
    const { wins = 0, losses = 0, streak, best_reaction_ms } = member.standing;
    const values = [wins, losses, streak ?? "–", best_reaction_ms ? say("stats.ms", { value: best_reaction_ms }) : "–"];
    const who = h("th", { scope: "row" }, h("b", {}, member.name), h("small", {}, whereIs(member)));
    return h(member === visit.me ? "tr.me" : "tr", {}, who, ...values.map((value) => h("td", {}, String(value))));
  });
  return h(".standings", { tabindex: 0 }, h("table", {}, h("tr", {}, h("td"), ...headings), ...rows));
}

/** What the line means for this player now. Empty if there is no line. @param {Visit} visit @param {Time} time */
export function lineNews(visit, time) {
  const line = waiting(visit), stage = visit.seat?.replica.shown.stage, movesAt = visit.lineMovesAt ?? 0;
  const seconds = Math.max(0, Math.ceil((movesAt - time.now) / 1e6));
  if (seconds) time.isBefore(movesAt - (seconds - 1) * 1e6);
  const isNext = seconds && stage === "over" && line[0] === visit.me;
  if (visit.me?.place && !isNext) return say("room.you_wait", { place: visit.me.place });
  if (!line.length) return visit.seat?.isOnlooker ? say("room.you_watch") : "";
  if (seconds) return say(stage === "over" ? "room.next_up" : "room.hurry", { name: line[0].name, seconds });
  return say("room.line", { names: line.slice(0, 4).map(({ name }) => name).join(say("stats.comma")) });
}
