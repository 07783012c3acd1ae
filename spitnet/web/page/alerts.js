// Tells a player who may be looking elsewhere that the table is waiting for them.

import { h } from "./dom.js";
import { play } from "./sound.js";
import { say } from "./table.js";

/** @import { Visit } from "./visit.js" */
/** @typedef {"seat" | "turn" | null} Call */

const BUZZ_MS = [200, 100, 200];

/** @param {Visit} visit @returns {Call} */
export function callFor({ seat, isCutOff, wasInLine, lineMovesAt }) {
  if (!seat || seat.isOnlooker || isCutOff) return null;
  const { game, replica: { shown: room, seat: me } } = seat;
  if (room.stage === "lobby") return !room.players[me].ready && (wasInLine || lineMovesAt !== null) ? "seat" : null;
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

/** @param {Call} call */
export const banner = (call) => call && h("p.banner", { role: "alert" }, say(`web.your_${call}`));
