// The result of a match: who won and why, its figures, and what comes next.

import { h } from "./dom.js";
import { explainedHandicap } from "./lobby.js";
import { shortNames } from "./names.js";
import { button, chip } from "./parts.js";
import { bar, moreButtons, readyButton, sheet } from "./sheet.js";
import { lineNews, standings, waiting } from "./standings.js";
import { minutesAndSeconds, say, table } from "./table.js";

/** @import { Child } from "./dom.js" */
/** @import { Seat } from "./seat.js" */
/** @import { Time } from "./types.js" */
/** @import { Visit } from "./visit.js" */

/** @param {Visit} visit @param {Seat} seat @param {Time} time */
export function result(visit, seat, time) {
  const room = seat.replica.shown, me = seat.replica.seat;
  const winner = /** @type {{winner: number}} */ (room.game).winner;
  if (room.is_party || room.practice) return shortResult(visit, seat, time, winner);
  const others = room.players.filter((_, number) => number !== me).map(({ name, presence, ready }) => {
    if (presence) return say(presence === "away" ? "web.away" : "result.left", { name });
    return ready && room.players.length === 2 ? say("web.is_ready", { name }) : "";
  });
  // With a line, only the winner is sure of a seat.
  const hasLine = waiting(visit).length > 0, isOut = seat.isOnlooker || (hasLine && winner !== me);
  let action = !isOut && readyButton(seat, hasLine ? "web.ready" : "web.rematch");
  let news = lineNews(visit, time) || others.filter(Boolean).join(" · ");
  if (visit.isCutOff) {
    [action, news] = [h("p.waiting", {}, say(visit.trouble ? "result.closed" : "web.away", { name: table.host })), ""];
  }
  const willRematch = !(seat.isOnlooker || hasLine || visit.isCutOff), isAuto = visit.nextHandicap?.is_auto;
  const body = [
    headline(visit, seat, winner),
    seat.game.ending?.(room),
    willRematch && isAuto && h("p.rule", {}, say("handicap.next", { rule: explainedHandicap(visit) })),
    figures(visit, seat),
    (isOut || visit.trouble) && standings(visit),
  ];
  const even = willRematch && !isAuto && visit.canEven && button("even", say("result.even_up"), "second");
  return sheet("result", bar(visit, time), body, [even, action, h("p.detail", {}, news), moreButtons(visit)]);
}

/**
 * At a party or in practice there is no rematch to agree on, and only one tap to make.
 * @param {Visit} visit @param {Seat} seat @param {Time} time @param {number} winner
 */
function shortResult(visit, seat, time, winner) {
  const room = seat.replica.shown, news = lineNews(visit, time);
  const again = button(`practise ${room.players[room.players.length - 1].level}`, say("web.again"));
  const action = visit.isCutOff
    ? h("p.waiting", {}, say("web.away", { name: table.host }))
    : seat.isOnlooker
    ? button("lookOn", say("home.back"))
    : room.practice
    ? again
    : readyButton(seat, "web.play_on");
  const body = [
    headline(visit, seat, winner),
    seat.game.ending?.(room),
    news && h("p.rule", {}, news),
    visit.figures && figures(visit, seat),
  ];
  return sheet("result", bar(visit, time), body, [action, moreButtons(visit)]);
}

/** @param {Visit} visit @param {Seat} seat @param {number} winner */
function headline(visit, { game, replica }, winner) {
  const room = replica.shown;
  const ends = [
    ...(visit.figures?.resigned ?? []).map((name) => say("result.resigned", { name })),
    ...(visit.figures?.timed_out ?? []).map((name) => say("result.timed_out", { name })),
  ];
  const seconds = Math.round((visit.figures?.played_us ?? 0) / 1e6);
  const time = minutesAndSeconds(seconds);
  const why = visit.figures?.is_time_up ? say("result.time_up") : game.reason(room.game);
  const reasons = [!(ends.length && room.players.length === 2) && why, ...ends];
  return h(
    winner === replica.seat ? ".winner.me" : ".winner",
    { role: "status" },
    h("h1", {}, say("result.wins", { name: room.players[winner].name })),
    h("p", {}, reasons.filter(Boolean).join(" · ")),
    h(
      "p.detail",
      {},
      [visit.figures && say("result.time", { time }), game.length(room.game)].filter(Boolean).join(" · "),
    ),
  );
}

/** Two players stand side by side. More have a row each, or their names wouldn't fit. @param {Visit} visit @param {Seat} seat */
function figures(visit, { replica }) {
  const players = replica.shown.players, bySeat = visit.figures?.by_seat ?? [], keys = Object.keys(bySeat[0] ?? {});
  const isPair = players.length === 2;
  const scores = replica.shown.is_party ? [] : [say("result.score")];
  const labels = [...scores, ...keys.map((key) => say(`figure.${key}`))].map((label) =>
    isPair ? label.replace("\n", table.language === "zh" ? "" : " ") : label
  );
  const short = shortNames(players.map((player) => player.name), innerWidth < 400 ? 11 : 15);
  const names = short.map((name, seat) => chip(name, seat === replica.seat));
  /** @param {number} seat @param {number} figure */
  const value = (seat, figure) =>
    figure >= scores.length ? bySeat[seat]?.[keys[figure - scores.length]] : players[seat].wins ?? 0;
  /** @type {[Child[], Child[]]} */
  const [across, down] = isPair ? [names, labels] : [labels, names];
  const rows = down.map((heading, row) => {
    const values = across.map((_, column) => isPair ? value(column, row) : value(row, column));
    const cells = values.map((each) => h("td", {}, each?.toLocaleString(table.language) ?? "–"));
    return h("tr", {}, h("th", { scope: "row" }, heading), ...cells);
  });
  const headings = h("tr", {}, h("td"), ...across.map((heading) => h("th", { scope: "col" }, heading)));
  return h(".wide", { tabindex: 0 }, h(`table.figures.${isPair ? "pair" : "many"}`, {}, headings, ...rows));
}
