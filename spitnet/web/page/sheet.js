// What every screen but a game's table is made of: a bar, a body that scrolls, and actions under the thumb.

import { h } from "./dom.js";
import { button } from "./parts.js";
import { timer } from "./party.js";
import { isMuted } from "./sound.js";
import { say, table } from "./table.js";

/** @import { Child, View } from "./dom.js" */
/** @import { Seat } from "./seat.js" */
/** @import { Time } from "./types.js" */
/** @import { Visit } from "./visit.js" */

const QUIET_AFTER_US = 700_000;

/** @param {string} key @param {View} header @param {Child[]} body @param {Child[]} actions */
export function sheet(key, header, body, actions) {
  const parts = [header, h(".body", { tabindex: 0 }, ...body), h(".actions", {}, ...actions)];
  return h(`main.sheet.${key}`, { "data-key": key }, ...parts);
}

const brand = () => h("b.brand", { translate: "no" }, "spitnet");

/** @param {string} command @param {string} label @param {string} icon */
const iconButton = (command, label, icon) =>
  h(`button.icon.${icon}`, { type: "button", "data-command": command, "aria-label": label, title: label });

export function plainBar() {
  const [lang, name] = table.language === "zh" ? ["en", "English"] : ["zh", "中文"];
  const link = h("a.language", { href: `/?lang=${lang}`, lang, translate: "no", "data-command": "language" }, name);
  return h("header.bar", {}, brand(), link);
}

/** @param {Visit} visit @param {Time} time @param {string} heading @param {boolean} isInPlay */
export function bar(visit, time, heading = "", isInPlay = false) {
  const isHeard = !visit.isCutOff && time.isBefore(visit.link.heardAt * 1000 + QUIET_AFTER_US);
  const trip = visit.roundTripUs === null ? "" : say("stats.ms", { value: Math.round(visit.roundTripUs / 1000) });
  return h(
    "header.bar",
    {},
    heading ? h("span.heading", {}, heading) : brand(),
    timer(visit.party, time),
    isHeard || visit.trouble
      ? h("span.trip", { translate: "no" }, isHeard && !visit.party && trip)
      : h("span.trip.silent", {}, say("web.no_signal")),
    iconButton("mute", say(isMuted() ? "web.unmute" : "web.mute"), isMuted() ? "muted" : "sound"),
    lastIcon(visit, isInPlay),
  );
}

/** @param {Visit} visit @param {boolean} isInPlay */
function lastIcon({ seat, party, members }, isInPlay) {
  if (isInPlay && !seat?.isOnlooker) return iconButton("pause", say("web.pause"), "pause");
  if (party) return seat?.isOnlooker && iconButton("lookOn", say("home.back"), "back");
  return (isInPlay || members.length > 1) && iconButton("standings", say("web.standings"), "ranks");
}

/** It asks first, if there is anything to lose. @param {Visit} visit */
export const leaveButton = (visit) => button(visit.hasPlace ? "askToLeave" : "leave", say("web.leave"), "quiet");

/** @param {Visit} visit */
export function moreButtons(visit) {
  const middle = !visit.isCutOff && middleButton(visit);
  const last = h(".row", {}, button("rules", say("home.rules"), "quiet"), middle, leaveButton(visit));
  const practise = visit.canPractise && button("levels", say("practice.title"), "second");
  const organise = visit.isOrganiser && !visit.isCutOff && button("organise", say("web.organise"), "second");
  return h("div", {}, (practise || organise) && h(".row", {}, practise, organise), last);
}

/** @param {Visit} visit */
function middleButton({ seat, party, isWatching }) {
  const room = seat && !seat.isOnlooker && seat.replica.shown;
  if (room && room.practice) return button("practise", say("web.stop_practising"), "quiet");
  if (room && room.stage === "paused") return button("askToResign", say("web.resign"), "quiet");
  if (isWatching) return !(party && !seat) && button("queue", say("web.join_line"), "quiet");
  return button("askToWatch", say(party ? "web.sit_out" : "web.watch"), "quiet");
}

/** @param {Seat} seat @param {string} label */
export function readyButton(seat, label) {
  if (seat.isOnlooker) return null;
  return seat.replica.shown.players[seat.replica.seat].ready
    ? h("p.waiting", {}, say("web.waiting"))
    : button("ready", say(label));
}
