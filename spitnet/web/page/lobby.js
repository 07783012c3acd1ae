// The screens on which a match waits: its lobby, and a pause.

import { h } from "./dom.js";
import { button, chip, countdown, status } from "./parts.js";
import { awaited } from "./seat.js";
import { bar, moreButtons, readyButton, sheet } from "./sheet.js";
import { lineNews, standings } from "./standings.js";
import { say, table } from "./table.js";

/** @import { Seat } from "./seat.js" */
/** @import { Time } from "./types.js" */
/** @import { Visit } from "./visit.js" */

/** @param {Visit} visit @param {Seat} seat @param {Time} time */
export function lobby(visit, seat, time) {
  const room = seat.replica.shown, me = seat.replica.seat;
  const players = room.players.map((player, number) =>
    player.presence === "vacant" ? h("li.vacant", {}, say("lobby.vacant")) : h(
      "li",
      {},
      chip(player.name, number === me),
      h(player.ready ? "span.ready" : "span", {}, say(player.ready ? "lobby.ready" : "lobby.not_ready")),
    )
  );
  const body = [
    h("h1", {}, say(`game.${table.game}`)),
    (room.is_held || (visit.wasVoid && !room.practice)) &&
    h("p.rule", {}, say(room.is_held ? "pause.held" : "room.was_void")),
    h("ul.players", {}, ...players),
    room.fixed && h("p.detail", {}, say(`lobby.fixed_${room.fixed}`)),
    visit.nextHandicap && !room.practice && h("p.rule", {}, explainedHandicap(visit)),
    seat.isOnlooker ? standings(visit) : seat.game.lesson(room.game, me),
    ...seat.game.terms(room.game).map((term) => h("p.detail", {}, term)),
  ];
  const news = lineNews(visit, time);
  const actions = [news && h("p.news", {}, news), readyButton(seat, "web.ready"), moreButtons(visit)];
  return sheet("lobby", bar(visit, time), body, actions);
}

/** The next match's handicap as one sentence, with an example. @param {Visit} visit */
export function explainedHandicap({ nextHandicap, seat }) {
  if (!nextHandicap || !seat) return "";
  const steps = nextHandicap.steps ?? [0, 0], step = Math.max(...steps), helped = steps.indexOf(step);
  const names = seat.replica.shown.players.map((player) => player.name || say("name.guest"));
  return say(`handicap.step_${step}`, { helped: names[helped], other: names[1 - helped] });
}

/** @param {Visit} visit @param {Seat} seat @param {Time} time */
export function paused(visit, seat, time) {
  const room = seat.replica.shown, absent = awaited(seat.game, room).map((number) => room.players[number]);
  const lines = absent.map(({ name, presence }) => say(presence === "left" ? "result.left" : "web.away", { name }));
  if (room.is_held) lines.unshift(say("pause.held"));
  else if (room.paused_by != null) {
    lines.push(say(room.small_window ? "pause.by_window" : "pause.by", { name: room.players[room.paused_by].name }));
  }
  const body = [h("h1", {}, say("pause.paused")), absent.length > 0 && h(".spinner"), status(null, ...lines)];
  const resume = !(absent.length || room.is_held || seat.isOnlooker) && button("resume", say("web.resume"));
  const news = seat.isOnlooker && h("p.news", {}, lineNews(visit, time));
  return sheet("paused", bar(visit, time), body, [resume, news, moreButtons(visit)]);
}

/** @param {Visit} visit @param {Seat} seat @param {Time} time */
export function resuming(visit, { replica }, time) {
  const digit = replica.dueAt !== null && countdown(time, replica.dueAt);
  if (replica.shown.practice === "ending") {
    const why = say(visit.party?.stage === "over" ? "practice.podium" : "practice.ending");
    return sheet("resuming.called-up", h("header.bar"), [h("h1", {}, why), digit], []);
  }
  return sheet("resuming", bar(visit, time, "", true), [h("h1", {}, say("pause.resuming")), digit], []);
}
