// The page's edge: it turns touches and keys into intents and commands, and draws a frame after every change.

import { announce, banner, callFor } from "./alerts.js";
import { keepAwake } from "./awake.js";
import { catchBack, onBack } from "./back.js";
import { show } from "./dom.js";
import { Guard } from "./guard.js";
import { forgetIfCopied } from "./memory.js";
import { recall } from "./motion.js";
import { screen } from "./screens.js";
import { canPause } from "./seat.js";
import { allowSound, play, toggleMute } from "./sound.js";
import { askAboutTable, codeInLink, isBoard, speak, table } from "./table.js";
import { micros, timeOf } from "./time.js";
import { followTouches } from "./touches.js";
import { Visit } from "./visit.js";

/** @import { Call } from "./alerts.js" */
/** @import { Shown } from "./dom.js" */
/** @import { AnyGame, Overlay } from "./types.js" */

const ASK_EVERY_MS = 2500;
// A screen that comes this soon after a request is the host's answer to it.
const ANSWER_US = 500_000;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const guard = new Guard();
/** @type {Visit} */
let visit;
/** @type {Overlay} */
let overlay = null;
let askedAt = -Infinity;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let redrawTimer;
/** @type {{shown: Shown[], call: Call, seat?: unknown, state?: unknown, race?: unknown}} What the last frame showed. */
let drawn = { shown: [], call: null };

/** @param {boolean} isAsked The player has just given a command. */
function draw(isAsked = false) {
  const now = micros(), seat = visit.seat, room = seat?.replica.shown, race = seat?.replica.race;
  if (isOutOfDate(overlay)) overlay = null;
  if (overlay !== "menu" && visit.menu.page) visit.menu.open(null);
  recall();
  let expiresAt = Infinity;
  /** @param {number} moment */
  const isBefore = (moment) => {
    if (now < moment) expiresAt = Math.min(expiresAt, moment);
    return now < moment;
  };
  const view = screen(visit, { now, isBefore }, overlay), call = callFor(visit);
  guard.review(
    view,
    { now, isBefore },
    isAsked || now < askedAt + ANSWER_US || !guard.screen || guard.screen === "calling",
  );
  const isInPlay = guard.screen === "play";
  document.documentElement.classList.toggle("in-play", isInPlay);
  const shown = show(app, drawn.shown, [banner(visit, { now, isBefore }, isInPlay ? null : call), view]);
  clearTimeout(redrawTimer);
  if (expiresAt < Infinity) redrawTimer = setTimeout(draw, Math.ceil((expiresAt - now) / 1000));

  if (seat && room?.stage === "playing" && drawn.seat === seat && drawn.state !== room.game) {
    seat.game.animate(drawn.state, room.game, seat.replica.seat);
  }
  if (race && race !== drawn.race && race.verdict.seat === seat?.replica.seat) play("lost");
  if (call !== drawn.call) announce(call);
  if (seat !== drawn.seat || isBoard) keepAwake(Boolean(visit.wants));
  catchBack(Boolean(overlay) || visit.hasPlace);
  drawn = { shown, call, seat, state: room?.game, race };
}

/** @param {Overlay} overlay */
function isOutOfDate(overlay) {
  const seat = visit.seat, stage = seat?.replica.shown.stage;
  if (overlay === "menu" && !(visit.isOrganiser && visit.menu.page)) return true;
  if (overlay === "levels" && !visit.canPractise) return true;
  // A party's next match takes the screen too, as it won't wait.
  if (seat !== drawn.seat && seat?.replica.shown.is_party && !seat.isOnlooker) return true;
  // A race takes the screen back from a reader.
  if (seat?.game.isRealTime && !seat.isOnlooker && (stage === "resuming" || stage === "playing")) {
    return !visit.isCutOff;
  }
  if (overlay === "resign") return stage !== "paused" || visit.isCutOff;
  return (overlay === "leave" || overlay === "watch") && !visit.hasPlace;
}

/** @param {boolean} isAsked */
function drawThenSend(isAsked = false) {
  draw(isAsked);
  visit.flush();
}

/** @param {number} now @param {string} command */
function obey(now, command) {
  const [name, detail] = command.split(" ");
  COMMANDS[name](now, detail);
  drawThenSend(true);
}

/**
 * A game's own intent. Its move is stamped with the touch's time, so it loses no race by waiting for a frame.
 * @param {number} now @param {unknown} intent
 */
function handle(now, intent) {
  const seat = visit.seat, before = seat?.replica.shown.game;
  seat?.handle(now, intent);
  const isLaunched = seat?.game.launch?.(before, seat.replica.shown.game, seat.replica.seat);
  if (isLaunched) requestAnimationFrame(() => setTimeout(drawThenSend));
  else drawThenSend();
}

/** @param {number} now */
function pause(now) {
  if (visit.seat && canPause(visit.seat.replica.shown)) visit.seat.propose(now, { kind: "pause" });
}

/** A race doesn't go on behind it. @param {number} now @param {Overlay} wanted */
function open(now, wanted) {
  overlay = wanted;
  if (visit.seat?.game.isRealTime && !visit.isCutOff) pause(now);
}

function submit() {
  const typed = app.querySelector("input")?.value.trim() ?? "";
  if (overlay === "menu") return visit.menu.answer(typed);
  if (visit.trouble !== "code") return visit.join(typed, false);
  history.replaceState(history.state, "", `#${encodeURIComponent(typed)}`); // or a reload would use the link's code
  visit.useCode(typed);
}

/** @param {object} message */
function ask(message) {
  overlay = null;
  askedAt = micros();
  if (visit.link.isWelcome) visit.link.send(message);
}

/** @type {Record<string, (now: number, detail?: string) => void>} */
const COMMANDS = {
  submit,
  joinToWatch: () => visit.join(app.querySelector("input")?.value.trim() ?? "", true),
  join: () => visit.join(visit.name, visit.isWatching),
  ready: (now) => visit.seat?.propose(now, { kind: "ready" }),
  resume: (now) => visit.seat?.propose(now, { kind: "resume" }),
  pause,
  rules: (now) => open(now, "rules"),
  standings: (now) => open(now, "standings"),
  askToResign: (now) => open(now, "resign"),
  askToWatch: (now) => open(now, "watch"),
  askToLeave: (now) => open(now, "leave"),
  levels: (now) => open(now, "levels"),
  close: () => overlay === "menu" ? visit.menu.back() : overlay = null,
  resign: () => ask({ kind: "resign", match: visit.match.match }),
  watch: () => ask({ kind: "place", wants_seat: false }),
  leave: () => {
    askedAt = micros();
    visit.leave();
  },
  queue: () => ask({ kind: "place", wants_seat: true }),
  practise: (_, level) => ask({ kind: "practise", level: level ? Number(level) : null }),
  lookOn: (_, match) => ask({ kind: "watch", match }),
  organise: () => {
    overlay = "menu";
    visit.menu.open();
  },
  start: () => visit.menu.startParty(),
  choose: (_, line = "") => visit.menu.choose(line),
  next: (_, line = "") => visit.menu.choose(line),
  previous: (_, line = "") => visit.menu.choose(line, -1),
  even: () => visit.send({ kind: "even" }),
  reload: () => location.reload(),
  mute: toggleMute,
  language: () => speak(table.language === "zh" ? "en" : "zh"),
};

/** The command that a key stands for, if its button is on the screen. @param {KeyboardEvent} event */
function commandOf(event) {
  if (event.key === "?") return "rules";
  const commands = { Escape: ["close", "resume", "pause"], Space: ["ready"] }[event.code] ?? [];
  return commands.find((command) => guard.controls.has(command));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const focused = document.activeElement, isInPlay = guard.screen === "play";
  const isForFocused = focused instanceof HTMLInputElement ||
    (focused instanceof HTMLButtonElement && (event.code === "Enter" || (event.code === "Space" && !isInPlay)));
  if (event.ctrlKey || event.metaKey || event.altKey || isForFocused) return;
  const now = timeOf(event), seat = visit.seat, command = commandOf(event), isMeant = guard.press(now);
  const intent = isInPlay && !command && seat?.game.intentOf(event.code, seat.controls);
  if (command || intent) event.preventDefault();
  if (event.repeat) return;
  if (command && (isMeant || command !== "ready")) obey(now, command);
  else if (intent) handle(now, intent);
}

function onShownOrHidden() {
  visit.followVisibility();
  visit.flush();
  visit.link.dialNow();
  keepAwake(Boolean(visit.wants));
  draw();
}

/** @param {Record<string, AnyGame>} games */
export function start(games) {
  forgetIfCopied();
  visit = new Visit(games, () => draw());
  followTouches(app, guard, (now, element) => {
    const command = element.getAttribute("data-command");
    if (command) obey(now, command);
    else handle(now, JSON.parse(element.getAttribute("data-tap") ?? ""));
  });
  app.addEventListener("submit", (event) => {
    event.preventDefault();
    obey(micros(), "submit");
  });
  addEventListener("keydown", onKey);
  onBack(() => obey(micros(), overlay ? "close" : "askToLeave"));
  // A browser allows these only once it has been touched.
  for (const name of ["pointerup", "keyup"]) {
    addEventListener(name, () => {
      allowSound();
      keepAwake(Boolean(visit.wants));
    });
  }
  for (const name of ["visibilitychange", "pageshow"]) addEventListener(name, onShownOrHidden);
  addEventListener("hashchange", () => location.hash && visit.useCode(codeInLink()));
  addEventListener("resize", () => draw());
  setInterval(() => visit.wants || document.hidden || askAboutTable().then(() => draw(), () => {}), ASK_EVERY_MS);
  app.replaceChildren();
  draw();
  visit.link.dialNow();
}
