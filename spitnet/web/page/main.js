// The page's edge: it turns touches, clicks and keys into intents, and draws a frame after every change.

import { show } from "./dom.js";
import { forgetIfCopied } from "./memory.js";
import { screen } from "./screens.js";
import { canPause } from "./seat.js";
import { allowSound, play, toggleMute } from "./sound.js";
import { askAboutTable, speak, table } from "./table.js";
import { micros, timeOf } from "./time.js";
import { Visit } from "./visit.js";

/** @import { AnyGame } from "./types.js" */

const ASK_EVERY_MS = 2500;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {Visit} */
let visit;
/** @type {import("./screens.js").Overlay} */
let overlay = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let redrawTimer;
/** @type {{seat: unknown, state: unknown, race: unknown}} What the last frame showed. */
let drawn = { seat: null, state: null, race: null };

function draw() {
  const now = micros(), seat = visit.seat, room = seat?.replica.shown;
  // A race takes the screen back from a reader.
  const isRacing = room?.stage === "resuming" || (room?.stage === "playing" && seat?.game.isRealTime);
  if ((isRacing && !seat?.isOnlooker) || (overlay === "resign" && room?.stage !== "paused")) overlay = null;
  let expiresAt = Infinity;
  /** @param {number} moment */
  const isBefore = (moment) => {
    if (now < moment) expiresAt = Math.min(expiresAt, moment);
    return now < moment;
  };
  show(app, [screen(visit, { now, isBefore }, overlay)]);
  clearTimeout(redrawTimer);
  if (expiresAt < Infinity) redrawTimer = setTimeout(draw, Math.ceil((expiresAt - now) / 1000));

  const race = seat?.replica.race;
  if (seat && room?.stage === "playing" && drawn.seat === seat && drawn.state !== room.game) {
    seat.game.animate(drawn.state, room.game, seat.replica.seat);
  }
  if (race && race !== drawn.race && race.verdict.seat === seat?.replica.seat) play("lost");
  drawn = { seat, state: room?.game, race };
}

/** Acts as of the input's own time, however late the page got to it. Draws first, and then sends. */
function act(/** @type {Event} */ event, /** @type {(now: number) => void} */ action) {
  event.preventDefault();
  action(timeOf(event));
  draw();
  visit.flush();
}

const typed = () => app.querySelector("input")?.value.trim() ?? "";

/** @type {Record<string, (now: number) => void>} */
const COMMANDS = {
  ready: (now) => visit.seat?.propose(now, { kind: "ready" }),
  resume: (now) => visit.seat?.propose(now, { kind: "resume" }),
  pause: (now) => {
    if (visit.seat && canPause(visit.seat.replica.shown)) visit.seat.propose(now, { kind: "pause" });
  },
  rules: (now) => {
    overlay = "rules";
    if (visit.seat?.game.isRealTime) COMMANDS.pause(now);
  },
  standings: () => overlay = "standings",
  askToResign: () => overlay = "resign",
  resign: () => visit.link.send({ kind: "resign" }),
  even: () => visit.link.send({ kind: "even" }),
  place: () => visit.link.send({ kind: "place", wants_seat: visit.isWatching }),
  watch: () => visit.join(typed(), true),
  close: () => overlay = null,
  join: () => visit.join(visit.name, visit.isWatching),
  leave: () => visit.leave(),
  reload: () => location.reload(),
  mute: toggleMute,
  language: () => speak(table.language === "zh" ? "en" : "zh"),
};

/** @param {Event} event @param {string} attribute */
const meaningOf = (event, attribute) =>
  event.target instanceof Element ? event.target.closest(`[${attribute}]`)?.getAttribute(attribute) : null;

/** @param {Event} event */
function onTap(event) {
  const intent = meaningOf(event, "data-tap");
  if (intent) act(event, (now) => visit.seat?.handle(now, JSON.parse(intent)));
}

app.addEventListener("pointerdown", (event) => event.button === 0 && onTap(event));
app.addEventListener("click", (event) => {
  const command = meaningOf(event, "data-command");
  if (command) act(event, COMMANDS[command]);
  else if (event.detail === 0) onTap(event); // from a keyboard or a screen reader, so it had no pointerdown
  allowSound();
});
app.addEventListener("submit", (event) => {
  act(event, () => visit.trouble === "code" ? visit.useCode(typed()) : visit.join(typed(), false));
});
app.addEventListener("contextmenu", (event) => app.querySelector(".play") && event.preventDefault());

/** The command that a key stands for, if its button is on the screen. @param {KeyboardEvent} event */
function commandOf(event) {
  if (event.key === "?") return "rules";
  const commands = { Escape: ["close", "resume", "pause"], Space: ["ready"] }[event.code] ?? [];
  return commands.find((command) => app.querySelector(`[data-command=${command}]`));
}

addEventListener("keydown", (event) => {
  const focused = document.activeElement, isInPlay = Boolean(app.querySelector(".play"));
  const isForFocused = focused instanceof HTMLInputElement ||
    (focused instanceof HTMLButtonElement && (event.code === "Enter" || (event.code === "Space" && !isInPlay)));
  if (event.ctrlKey || event.metaKey || event.altKey || isForFocused) return;
  const seat = visit.seat, command = commandOf(event);
  const intent = isInPlay && !command && seat?.game.intentOf(event.code, seat.controls);
  if (event.repeat && (command || intent)) event.preventDefault();
  else if (command) act(event, COMMANDS[command]);
  else if (intent) act(event, (now) => seat?.handle(now, intent));
  allowSound();
});

for (const name of ["visibilitychange", "pageshow"]) {
  addEventListener(name, () => {
    visit.followVisibility();
    visit.flush();
    visit.link.dialNow();
    draw();
  });
}

addEventListener("hashchange", () => visit.useCode(location.hash.slice(1)));

/** @param {Record<string, AnyGame>} games */
export function start(games) {
  forgetIfCopied();
  visit = new Visit(games, draw);
  app.replaceChildren();
  draw();
  visit.link.dialNow();
  setInterval(() => visit.wants || document.hidden || askAboutTable().then(draw, () => {}), ASK_EVERY_MS);
}
