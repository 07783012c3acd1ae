// Which screen to show, and all of them but a game's own table. Each is a function of the visit and the time.

import { h } from "./dom.js";
import { button, chip, countdown, status } from "./parts.js";
import { awaited } from "./seat.js";
import { isMuted } from "./sound.js";
import { lineNews, standings, waiting } from "./standings.js";
import { say, table } from "./table.js";
import { chosenOptions, explainedHandicap } from "./terms.js";

/** @import { Child } from "./dom.js" */
/** @import { Seat } from "./seat.js" */
/** @import { Visit } from "./visit.js" */
/** @typedef {{now: number, isBefore: (moment: number) => boolean}} Time */
/** @typedef {"rules" | "standings" | "resign" | null} Overlay */

const QUIET_AFTER_US = 700_000;

/** @param {Visit} visit @param {Time} time @param {Overlay} overlay */
export function screen(visit, time, overlay) {
  const seat = visit.seat, room = seat?.replica.shown;
  if (overlay === "rules") return rules();
  if (visit.trouble === "code") return askForCode(visit);
  const isStillAtResult = room?.stage === "over" && ["bye", "no_seat"].includes(visit.trouble ?? "");
  if (visit.trouble && !isStillAtResult) return trouble(visit, visit.trouble);
  if (!seat || !room) return visit.wants === "seat" ? calling(visit, time) : join(visit);
  if (overlay === "standings") return standingsPage(visit, time);
  if (overlay === "resign" && !visit.isCutOff) return confirmResign(visit, seat, time);
  if (room.stage === "over") return result(visit, seat, time);
  if (visit.isCutOff) return cutOff(visit);
  if (room.stage === "lobby") return lobby(visit, seat, time);
  if (room.stage === "paused") return paused(visit, seat, time);
  if (room.stage === "resuming") {
    const digit = seat.replica.dueAt !== null && countdown(time, seat.replica.dueAt);
    return sheet("resuming", bar(visit, time, "", true), [h("h1", {}, say("pause.resuming")), digit], []);
  }
  const heading = seat.isOnlooker ? lineNews(visit, time) : seat.game.heading(room.game);
  const frame = { ...time, replica: seat.replica, controls: seat.controls };
  const title = h("h1.unseen", {}, say(`game.${table.game}`));
  const parts = [bar(visit, time, heading, true), title, ...seat.game.draw(frame)];
  return h(`main.play.${seat.game.style}`, { "data-key": "play" }, ...parts);
}

/** @param {string} key @param {HTMLElement} header @param {Child[]} body @param {Child[]} actions */
function sheet(key, header, body, actions) {
  const parts = [header, h(".body", {}, ...body), h(".actions", {}, ...actions)];
  return h(`main.sheet.${key}`, { "data-key": key }, ...parts);
}

/** @param {string} command @param {string} label @param {string} icon */
const iconButton = (command, label, icon) =>
  h(`button.icon.${icon}`, { type: "button", "data-command": command, "aria-label": label, title: label });

function plainBar() {
  const other = table.language === "zh" ? { code: "en", name: "English" } : { code: "zh", name: "中文" };
  const link = h(
    "a.language",
    { href: `/?lang=${other.code}`, lang: other.code, "data-command": "language" },
    other.name,
  );
  return h("header.bar", {}, h("b.brand", {}, "spitnet"), link);
}

/** @param {Visit} visit @param {Time} time @param {string} heading @param {boolean} canPause */
function bar(visit, time, heading, canPause = false) {
  const isHeard = !visit.isCutOff && time.isBefore(visit.link.heardAt * 1000 + QUIET_AFTER_US);
  const trip = visit.roundTripUs === null ? "" : say("stats.ms", { value: Math.round(visit.roundTripUs / 1000) });
  return h(
    "header.bar",
    {},
    heading ? h("span.heading", {}, heading) : h("b.brand", {}, "spitnet"),
    isHeard || visit.trouble ? h("span.trip", {}, isHeard && trip) : h("span.trip.silent", {}, say("web.no_signal")),
    iconButton("mute", say(isMuted() ? "web.unmute" : "web.mute"), isMuted() ? "muted" : "sound"),
    canPause && !visit.seat?.isOnlooker && iconButton("pause", say("web.pause"), "pause"),
    (!canPause || visit.seat?.isOnlooker) && visit.members.length > 1 &&
      iconButton("standings", say("web.standings"), "ranks"),
  );
}

/** @param {Visit} visit */
function join(visit) {
  const input = h("input", {
    id: "name",
    value: visit.name,
    maxlength: 24,
    autocomplete: "nickname",
    autocapitalize: "words",
    enterkeyhint: "go",
  });
  const play = h("button.primary", { type: "submit" }, say("web.play"));
  const form = h("form", {}, h("label", { for: "name" }, say("web.name")), input, play);
  const title = h("h1", {}, say("web.table_of", { name: table.host }));
  return sheet("join", plainBar(), [title, visit.games[table.game]?.lesson()], [
    form,
    button("watch", say("web.watch"), "quiet"),
  ]);
}

/** @param {Visit} visit */
function askForCode(visit) {
  const input = h("input", { id: "code", maxlength: 12, autocomplete: "off", autocapitalize: "characters" });
  const enter = h("button.primary", { type: "submit" }, say("web.enter"));
  const form = h("form", {}, h("label", { for: "code" }, say("code.label")), input, enter);
  const body = [h("h1", {}, say("code.title")), status(null, say(visit.code ? "code.wrong" : "code.why"))];
  return sheet("code", plainBar(), body, [form]);
}

/** @param {Visit} visit @param {Time} time */
function standingsPage(visit, time) {
  const body = [h("h1", {}, say("web.standings")), standings(visit)], back = button("close", say("home.back"));
  const news = h("p.detail", {}, lineNews(visit, time));
  return sheet("ranking", plainBar(), body, [news, back, visit.seat?.isOnlooker && moreButtons(visit)]);
}

/** @param {Visit} visit @param {Seat} seat @param {Time} time */
function confirmResign(visit, seat, time) {
  const outcome = say(seat.replica.shown.players.length === 2 ? "resign.ends" : "resign.played_out");
  const actions = [button("resign", say("web.resign")), button("close", say("home.back"), "quiet")];
  return sheet("resign", bar(visit, time, ""), [h("h1", {}, say("resign.title")), status(null, outcome)], actions);
}

/** @param {Visit} visit @param {Time} time */
function calling(visit, time) {
  time.isBefore(time.now + 500_000);
  if (visit.link.unanswered > 1 || visit.link.slowMs) return cutOff(visit);
  return sheet("calling", plainBar(), [h("h1", {}, say("web.joining")), h(".spinner")], []);
}

/** @param {Visit} visit */
function cutOff(visit) {
  const slowMs = visit.link.slowMs;
  const why = slowMs
    ? say("join.too_slow", { seconds: (slowMs / 1000).toFixed(1) })
    : say("web.no_answer", { name: table.host });
  const body = [h("h1", {}, say("web.reconnecting")), h(".spinner"), status(null, why)];
  return sheet("cut", plainBar(), body, [button("leave", say("web.leave"), "quiet")]);
}

/** @type {Record<string, [string, string]>} The command and the label that each kind of trouble offers. */
const REMEDIES = {
  version: ["reload", "web.reload"],
  game: ["reload", "web.reload"],
  no_seat: ["join", "web.join_again"],
  removed: ["join", "web.join_again"],
  replaced: ["join", "web.play_here"],
};

/** @param {Visit} visit @param {string} reason */
function trouble(visit, reason) {
  const key = `web.trouble.${reason}` in table.words.en ? `web.trouble.${reason}` : "web.trouble.version";
  const [command, label] = REMEDIES[reason] ?? [];
  const title = h("h1", {}, say("web.table_of", { name: table.host }));
  const body = [title, !command && h(".spinner"), status(null, say(key, { name: table.host }))];
  const leave = visit.wants && button("leave", say("web.leave"), "quiet");
  return sheet(`trouble`, plainBar(), body, [command && button(command, say(label)), reason !== "replaced" && leave]);
}

function rules() {
  const [title, ...paragraphs] = say(`rules.${table.game}`).split("\n\n");
  const text = h(".prose", { tabindex: 0 }, ...paragraphs.map((paragraph) => h("p", {}, paragraph)));
  return sheet("rules", plainBar(), [h("h1", {}, title), text], [button("close", say("home.back"))]);
}

/** @param {Visit} visit */
function moreButtons(visit) {
  const canResign = visit.seat?.replica.shown.stage === "paused" && !visit.seat.isOnlooker;
  const [command, label] = canResign
    ? ["askToResign", "web.resign"]
    : ["place", visit.isWatching ? "web.join_line" : "web.watch"];
  const middle = !visit.isCutOff && button(command, say(label), "quiet");
  return h(".row", {}, button("rules", say("home.rules"), "quiet"), middle, button("leave", say("web.leave"), "quiet"));
}

/** @param {Seat} seat @param {string} label */
function readyButton(seat, label) {
  if (seat.isOnlooker) return null;
  return seat.replica.shown.players[seat.replica.seat].ready
    ? h("p.waiting", {}, say("web.waiting"))
    : button("ready", say(label));
}

/** @param {Visit} visit @param {Seat} seat @param {Time} time */
function lobby(visit, seat, time) {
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
    room.fixed && h("p.detail", {}, say(`lobby.fixed_${room.fixed}`)),
    chosenOptions(visit),
    visit.nextHandicap && h("p.rule", {}, explainedHandicap(visit)),
    seat.isOnlooker ? standings(visit) : seat.game.lesson(),
  ];
  const news = lineNews(visit, time), list = h("ul.players", {}, ...players);
  const actions = [list, readyButton(seat, "web.ready"), news && h("p.news", {}, news), moreButtons(visit)];
  return sheet("lobby", bar(visit, time, ""), body, actions);
}

/** @param {Visit} visit @param {Seat} seat @param {Time} time */
function paused(visit, seat, time) {
  const room = seat.replica.shown, absent = awaited(seat.game, room).map((number) => room.players[number]);
  const lines = absent.map(({ name, presence }) => say(presence === "left" ? "result.left" : "web.away", { name }));
  if (room.paused_by != null) {
    lines.push(say(room.small_window ? "pause.by_window" : "pause.by", { name: room.players[room.paused_by].name }));
  }
  const body = [h("h1", {}, say("pause.paused")), absent.length > 0 && h(".spinner"), status(null, ...lines)];
  const resume = !absent.length && !seat.isOnlooker && button("resume", say("web.resume"));
  const news = seat.isOnlooker && h("p.news", {}, lineNews(visit, time));
  return sheet("paused", bar(visit, time, ""), body, [resume, news, moreButtons(visit)]);
}

/** @param {Visit} visit @param {Seat} seat @param {Time} time */
function result(visit, seat, time) {
  const room = seat.replica.shown, me = seat.replica.seat;
  const winner = /** @type {{winner: number}} */ (room.game).winner;
  const title = h("h1", {}, say("result.wins", { name: room.players[winner].name }));
  const resigner = room.players[visit.resigned[visit.resigned.length - 1]];
  const seconds = Math.round((visit.figures?.played_us ?? 0) / 1e6);
  const course = [
    visit.figures &&
    say("result.time", { time: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` }),
    seat.game.length(room.game),
    resigner && say("result.resigned", { name: resigner.name }),
  ].filter(Boolean).join(" · ");
  const body = [
    h(winner === me ? ".winner.me" : ".winner", { role: "status" }, title, h("p", {}, course)),
    seat.game.ending?.(room),
    figures(visit, seat),
  ];
  const others = room.players.filter((_, number) => number !== me).map(({ name, presence, ready }) => {
    if (presence) return say(presence === "away" ? "web.away" : "result.left", { name });
    return ready ? say("web.is_ready", { name }) : "";
  });
  // With a line, only the winner is sure of a seat.
  const hasLine = waiting(visit).length > 0;
  let action = seat.isOnlooker || (hasLine && winner !== me)
    ? standings(visit)
    : readyButton(seat, hasLine ? "web.ready" : "web.rematch");
  let news = lineNews(visit, time) || others.filter(Boolean).join(" · ");
  if (visit.trouble === "no_seat") {
    [action, news] = [button("join", say("web.join_again")), say("result.moved_on", { name: table.host })];
  } else if (visit.isCutOff) {
    [action, news] = [h("p.waiting", {}, say(visit.trouble ? "result.left" : "web.away", { name: table.host })), ""];
  }
  const willRematch = !(seat.isOnlooker || hasLine || visit.isCutOff);
  const contest = visit.nextHandicap?.is_auto
    ? h("p.rule", {}, say("handicap.next", { rule: explainedHandicap(visit) }))
    : visit.canEven && button("even", say("result.even_up"), "second");
  const actions = [willRematch && contest, action, h("p.detail", {}, news), moreButtons(visit)];
  return sheet("result", bar(visit, time, ""), body, actions);
}

/** @param {Visit} visit @param {Seat} seat */
function figures(visit, seat) {
  const players = seat.replica.shown.players, bySeat = visit.figures?.by_seat ?? [];
  /** @param {string} label @param {(number | null)[]} values */
  const row = (label, values) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label.replace("\n", table.language === "zh" ? "" : " ")),
      ...values.map((value) => h("td", {}, value?.toLocaleString(table.language) ?? "–")),
    );
  const names = players.map((player, number) =>
    h("th", { scope: "col" }, chip(player.name, number === seat.replica.seat))
  );
  return h(
    "table.figures",
    { "data-players": players.length },
    h("tr", {}, h("td"), ...names),
    row(say("result.score"), players.map((player) => player.wins ?? 0)),
    ...Object.keys(bySeat[0] ?? {}).map((name) => row(say(`figure.${name}`), bySeat.map((each) => each[name]))),
  );
}
