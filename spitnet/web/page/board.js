// The board, for a projector. Nobody touches it, so what doesn't fit takes turns.

import { h } from "./dom.js";
import { named } from "./parts.js";
import { highlights, podium, progress, ranked, roomShortener, timer } from "./party.js";
import { waiting } from "./standings.js";
import { isolated, say, table } from "./table.js";

/** @import { Shorten } from "./party.js" */
/** @import { Time } from "./types.js" */
/** @import { Visit } from "./visit.js" */

const TURN_US = 4_000_000, LEADERS = 3, MOST_RANKS = 12, MOST_DUELS = 7, MOST_LANES = 14;

/** @template Item @param {Time} time @param {Item[]} items @param {number} room */
function inTurn(time, items, room) {
  if (items.length <= room) return items;
  const turn = Math.floor(time.now / TURN_US);
  time.isBefore((turn + 1) * TURN_US);
  return items.slice(Math.min(turn % Math.ceil(items.length / room) * room, items.length - room)).slice(0, room);
}

/** @param {Visit} visit @param {Time} time */
export function board(visit, time) {
  const { party, members, invite } = visit, game = say(`game.${table.game}`);
  const shorten = roomShortener(visit, 12);
  const count = members.filter((each) => each.presence === "here" && (each.seat ?? each.place) !== null).length;
  const stopped = visit.isCutOff && party?.stage !== "over"
    ? say("web.reconnecting")
    : party?.stopped_by && say(`party.stopped_by_${party.stopped_by}`);
  const header = h(
    "header",
    {},
    h("h1", {}, h("b", { translate: "no" }, "spitnet"), ` · ${game}`),
    timer(party, time) ?? h("span"),
    stopped ? h("p.pill", {}, stopped) : h("p", {}, party?.stage !== "over" && say("board.playing", { count })),
  );
  const main = party?.stage === "over"
    ? podium(members)
    : party?.stage === "gathering"
    ? h(".welcome", {}, h("p.rule", {}, say("web.scan")), h("p", {}, say("party.how", { game })))
    : matches(visit, time, shorten);
  const joining = invite.link && invite.qr && [
    h("h2", {}, say("web.join_in")),
    h("img", { src: picture(invite.qr), alt: invite.link }),
    h("b", { translate: "no" }, invite.link.replace("http://", "")),
    h("p", {}, say("web.same_wifi")),
  ];
  const parts = [
    header,
    ranking(visit, time, shorten),
    main,
    h(".joining", {}, ...joining || []),
    highlights(visit.board.highlights),
  ];
  return h("main.board", { "data-key": "board" }, ...parts);
}

/** The leaders stay. @param {Visit} visit @param {Time} time @param {Shorten} shorten */
function ranking({ members }, time, shorten) {
  const all = ranked(members).filter((each) => each.rank);
  const rows = [...all.slice(0, LEADERS), ...inTurn(time, all.slice(LEADERS), MOST_RANKS - LEADERS)].map(
    ({ name, rank, presence, standing: { wins = 0, losses = 0, streak = 0 } }) =>
      h(
        `tr.${rank === 1 && wins ? "leader" : presence}`,
        {},
        h("td", {}, wins + losses > 0 && rank),
        h("th", { scope: "row" }, named("span", shorten(name))),
        h("td.streak", {}, streak > 1 && `×${streak}`),
        h("td.wins", {}, wins),
      ),
  );
  return h(".ranks", {}, h("h2", {}, say("board.wins")), h("table", { "aria-label": say("web.standings") }, ...rows));
}

/** @param {Visit} visit @param {Time} time @param {Shorten} shorten */
function matches(visit, time, shorten) {
  const all = visit.board.matches ?? [], seats = Math.max(2, ...all.map((each) => each.names.length));
  const shown = inTurn(time, all, seats > 2 ? Math.floor(MOST_LANES / (seats + 0.5)) : MOST_DUELS);
  const names = waiting(visit).slice(0, 3).map(({ name }) => isolated(shorten(name))).join(say("stats.comma"));
  const next = visit.party?.stage === "finishing" ? say("party.finishing") : names && say("board.next", { names });
  const bars = shown.map((match) => progress(match, shorten, "div", { "data-key": match.match }));
  return h(".matches", {}, h("h2", {}, say("board.to_go")), ...bars, h("p.next", {}, next));
}

/** @param {string[]} modules */
function picture(modules) {
  const dark = modules.flatMap((row, y) => [...row].map((module, x) => module === "#" ? `M${x} ${y}h1v1h-1z` : ""));
  const size = modules.length, paths = `<path d='M0 0h${size}v${size}H0z' fill='white'/><path d='${dark.join("")}'/>`;
  return `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 ${size} ${size}' shape-rendering='crispEdges'>${paths}</svg>`;
}
