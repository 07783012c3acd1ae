// What every screen but a game's table is made of: a bar, a body that scrolls, and actions under the thumb.

import { h } from "./dom.js";
import { button } from "./parts.js";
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
    isHeard || visit.trouble
      ? h("span.trip", { translate: "no" }, isHeard && trip)
      : h("span.trip.silent", {}, say("web.no_signal")),
    iconButton("mute", say(isMuted() ? "web.unmute" : "web.mute"), isMuted() ? "muted" : "sound"),
    isInPlay && !visit.seat?.isOnlooker
      ? iconButton("pause", say("web.pause"), "pause")
      : (isInPlay || visit.members.length > 1) && iconButton("standings", say("web.standings"), "ranks"),
  );
}

/** It asks first, if there is anything to lose. @param {Visit} visit */
export const leaveButton = (visit) => button(visit.hasPlace ? "askToLeave" : "leave", say("web.leave"), "quiet");

/** @param {Visit} visit */
export function moreButtons(visit) {
  const canResign = visit.seat?.replica.shown.stage === "paused" && !visit.seat.isOnlooker;
  const [command, label] = canResign
    ? ["askToResign", "web.resign"]
    : visit.isWatching
    ? ["queue", "web.join_line"]
    : ["askToWatch", "web.watch"];
  const middle = !visit.isCutOff && button(command, say(label), "quiet");
  return h(".row", {}, button("rules", say("home.rules"), "quiet"), middle, leaveButton(visit));
}

/** @param {Seat} seat @param {string} label */
export function readyButton(seat, label) {
  if (seat.isOnlooker) return null;
  return seat.replica.shown.players[seat.replica.seat].ready
    ? h("p.waiting", {}, say("web.waiting"))
    : button("ready", say(label));
}
