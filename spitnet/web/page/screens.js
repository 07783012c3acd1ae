// Which screen to show. Each is a function of the visit and the time.

import { board } from "./board.js";
import { menuScreen } from "./controls.js";
import { h } from "./dom.js";
import { hall } from "./hall.js";
import { askForCode, calling, cutOff, join, trouble } from "./joining.js";
import { lobby, paused, resuming } from "./lobby.js";
import { shortNames } from "./names.js";
import { overlayScreen } from "./overlays.js";
import { ownPlace } from "./party.js";
import { result } from "./result.js";
import { bar } from "./sheet.js";
import { lineNews } from "./standings.js";
import { isBoard, say, table } from "./table.js";

/** @import { Seat } from "./seat.js" */
/** @import { Overlay, Time } from "./types.js" */
/** @import { Visit } from "./visit.js" */

const isRoomy = matchMedia("(min-width: 700px) and (min-height: 700px)");

/** @param {Visit} visit @param {Time} time @param {Overlay} overlay */
export function screen(visit, time, overlay) {
  const seat = visit.seat, room = seat?.replica.shown;
  if (overlay === "menu") return menuScreen(visit.menu);
  if (overlay) return overlayScreen(visit, time, overlay);
  if (visit.trouble === "code") return askForCode(visit);
  const party = visit.party, isOver = party ? party.stage === "over" : room?.stage === "over" && !room.practice;
  if (visit.trouble && !(isOver && visit.trouble === "bye")) return trouble(visit, visit.trouble);
  if (isBoard && visit.members.length) return board(visit, time);
  if (party && !seat) return visit.isCutOff && !isOver ? cutOff(visit) : hall(visit, party, time);
  if (!seat || !room) return visit.wants === "seat" ? calling(visit, time) : join(visit);
  if (room.stage === "over") return result(visit, seat, time);
  if (visit.isCutOff) return cutOff(visit);
  return { lobby, paused, resuming, playing }[room.stage](visit, seat, time);
}

/** @param {Visit} visit @param {Seat} seat @param {Time} time */
function playing(visit, { game, replica, controls, isOnlooker }, time) {
  const own = replica.shown.practice ? say("practice.title") : ownPlace(visit.party, "party.rank");
  const about = game.heading(replica.shown.game);
  const heading = isOnlooker
    ? lineNews(visit, time)
    : own && game.isRealTime
    ? own
    : [about, own].filter(Boolean).join(" · ");
  const names = shortNames(replica.shown.players.map((player) => player.name), isRoomy.matches ? 16 : 11);
  const title = h("h1.unseen", {}, say(`game.${table.game}`));
  const parts = [bar(visit, time, heading, true), title, ...game.draw({ ...time, replica, controls, names })];
  return h(`main.play.${game.style}`, { "data-key": "play" }, ...parts);
}
