// Tells a player who may be looking elsewhere that the table is waiting for them.

import { h } from "./dom.js";
import { secondsUntil } from "./parts.js";
import { play } from "./sound.js";
import { listed, say } from "./table.js";

/** @import { Time } from "./types.js" */
/** @import { Visit } from "./visit.js" */
/** @typedef {"seat" | "turn" | "move" | null} Call */

const BUZZ_MS = [200, 100, 200];

/** @param {Visit} visit @returns {Call} */
export function callFor({ seat, isCutOff, wasInLine, lineMovesAt, overdue }) {
  if (!seat || seat.isOnlooker || isCutOff) return null;
  const { game, replica: { shown: room, seat: me } } = seat;
  if (room.practice === "ending") return "seat";
  if (room.practice && room.stage === "lobby") return null;
  if (overdue?.seats.includes(me)) return "move";
  if (room.stage === "lobby") {
    return !room.players[me].ready && (wasInLine || room.is_party || lineMovesAt !== null) ? "seat" : null;
  }
  return room.stage === "playing" && !game.isRealTime && game.contenders(room.game).includes(me) ? "turn" : null;
}

/** iOS can't vibrate, and may be silenced, so the whole screen gets an edge too. @param {Call} call */
export function announce(call) {
  document.title = call ? `▶ ${say(`web.your_${call}`)}` : "spitnet";
  document.body.classList.toggle("called", Boolean(call));
  if (!call) return;
  play("turn");
  navigator.vibrate?.(BUZZ_MS);
}

/** What must be seen, whatever the screen. @param {Visit} visit @param {Time} time @param {Call} call */
export function banner({ seat, overdue, missed, isCutOff, match }, time, call) {
  if (seat && overdue && !isCutOff) {
    const { seat: me, shown: { players } } = seat.replica, seconds = secondsUntil(time, overdue.at);
    const key = overdue.seats.length === players.length ? "all" : overdue.seats.includes(me) ? "you" : "other";
    const names = listed(overdue.seats.map((each) => players[each].name), "list.and");
    return h("p.banner.overdue", { role: "alert" }, say(`overdue.${key}`, { names, seconds }));
  }
  const isMissed = missed && missed.match !== match.match && time.isBefore(missed.until);
  const words = call ? say(`web.your_${call}`) : isMissed && say("result.missed", { name: missed.winner });
  return words && h("p.banner", { role: "alert" }, words);
}
