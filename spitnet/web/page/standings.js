// The people at a table: the standings, the line, and this player's own place in it.

import { h } from "./dom.js";
import { shortNames } from "./names.js";
import { named, secondsUntil } from "./parts.js";
import { ownPlace, ranked } from "./party.js";
import { isolated, say, table } from "./table.js";

/** @import { Member, Time } from "./types.js" */
/** @import { Visit } from "./visit.js" */

/** @param {Visit} visit */
export const waiting = (visit) =>
  visit.members.filter((member) => member.place && member.presence === "here").sort((one, other) =>
    (one.place ?? 0) - (other.place ?? 0)
  );

/** @param {Member} member */
function whereIs({ seat, place, presence }) {
  if (presence === "left") return say("room.left");
  const where = seat !== null ? say("room.playing") : place ? say("room.place", { place }) : say("room.watching");
  return presence === "away" ? say("room.asleep", { where }) : where;
}

/** @param {Member} member */
const placeOf = ({ rank, standing }) => (standing.wins || standing.losses) && say("web.rank", { rank: rank ?? 0 });

/** @param {Visit} visit */
export function standings(visit) {
  const members = ranked(visit.members).filter((member) => member.rank);
  const hasReactions = visit.games[table.game].isRealTime,
    columns = ["won", "lost", "streak", hasReactions ? "reaction" : "last_places"];
  const headings = columns.map((name) => h("th", { scope: "col" }, say(`room.${name}`)));
  const rows = members.map((member) => {
    const { wins = 0, losses = 0, streak, best_reaction_ms, last_places = 0 } = member.standing;
    const reaction = best_reaction_ms ? say("stats.ms", { value: best_reaction_ms }) : "–";
    const values = [wins, losses, streak ?? "–", hasReactions ? reaction : last_places];
    const who = h(
      "th",
      { scope: "row" },
      named("b", member.name),
      h("small", {}, visit.party ? placeOf(member) : whereIs(member)),
    );
    return h(member.id === visit.me?.id ? "tr.me" : "tr", {}, who, ...values.map((value) => h("td", {}, value)));
  });
  return h(
    ".standings.wide",
    { tabindex: 0 },
    h("table", { "aria-label": say("web.standings") }, h("tr", {}, h("td"), ...headings), ...rows),
  );
}

/** What the line means for this player now. Empty if there is no line. @param {Visit} visit @param {Time} time */
export function lineNews(visit, time) {
  const line = waiting(visit), seat = visit.seat, room = seat?.replica.shown;
  if (room?.is_party && seat?.isOnlooker) return say("room.you_watch");
  if (visit.party) {
    return visit.me?.lapse === "void" && room?.stage === "lobby" ? say("party.was_void") : ownPlace(visit.party);
  }
  if (room?.practice) return visit.me?.place ? say("room.you_wait", { place: visit.me.place }) : "";
  const seconds = secondsUntil(time, visit.lineMovesAt ?? 0);
  const isNext = seconds && room?.stage === "over" && line[0] === visit.me;
  if (visit.me?.lapse && !isNext) return say(visit.me.place ? "room.late" : "web.idle", { place: visit.me.place ?? 0 });
  if (visit.me?.place && !isNext) return say("room.you_wait", { place: visit.me.place });
  if (!line.length || (seat?.isOnlooker && room?.stage === "playing")) {
    return seat?.isOnlooker ? say("room.you_watch") : "";
  }
  const names = shortNames(line.slice(0, 4).map(({ name }) => name), 12);
  if (!seconds) return say("room.line", { names: names.map(isolated).join(say("stats.comma")) });
  const isAwaited = seat && !seat.isOnlooker && !room?.players[seat.replica.seat].ready;
  const key = room?.stage === "over" ? "room.next_up" : isAwaited ? "room.hurry" : "room.others_hurry";
  return say(key, { name: names[0], seconds });
}
