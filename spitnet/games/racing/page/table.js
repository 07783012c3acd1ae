// A racing game's table: two rows of five cards, with the centre piles between them. Each game puts it together.

import { h } from "../../../web/page/dom.js";
import * as motion from "../../../web/page/motion.js";
import { chip, countdown, status, tap } from "../../../web/page/parts.js";
import { ONLOOKER } from "../../../web/page/seat.js";
import { play } from "../../../web/page/sound.js";
import { say } from "../../../web/page/table.js";
import { face, label, spoken } from "./faces.js";
import { HIDDEN, isPlayable, owesReady, reachOf, topOf } from "./rules.js";

/** @import { Child } from "../../../web/page/dom.js" */
/** @import { RacingControls } from "./controls.js" */
/** @import { CardsOf, RacingState } from "./rules.js" */
/** @import { Frame as AnyFrame, RoomReplica } from "../../../web/page/types.js" */
/**
 * @typedef {Pick<RoomReplica<RacingState, any>, "seat" | "shown" | "confirmed" | "race" | "dueAt">} Shown
 * @typedef {Omit<AnyFrame<any, any, RacingControls<any, any>>, "replica"> & {replica: Shown}} Frame
 */

const RACE_US = 2_500_000, RETURNED_US = 1_200_000, HINT_AFTER_US = 3_000_000;
// A first lock is too short to read why it came.
const FUMBLE_LINGERS_US = 1_500_000;
const CARDS_PER_THICKNESS = 6, LOCK_STEPS = 15, COACHED_PLAYS = 3;

/** @param {RacingState | null} opening @param {number} seat @param {string} goal @param {...string} more */
export const lesson = (opening, seat, goal, ...more) =>
  h(
    ".lesson",
    {},
    h("p", {}, say(goal)),
    h(".example.racing", { "aria-hidden": "true" }, face("5D"), "→", face("4C")),
    h("p", {}, say("web.racing.lesson", { fits: say(`fits.${opening ? reachOf(opening, seat) : "usual"}`) })),
    ...more.map((key) => h("p", {}, say(key))),
  );

/** @param {Frame} frame @param {number} seat */
export const isNear = ({ replica }, seat) => seat === Math.max(0, replica.seat);

/** @param {Frame} frame @param {number} seat @param {number} toGo @param {string} unit @param {...string} more */
export function who(frame, seat, toGo, unit, ...more) {
  const state = frame.replica.shown.game, hasHandicap = state.handicap?.steps?.some(Boolean);
  const piles = [...more, say("racing.stock", { count: state.sides[seat].stock.length })];
  return h(
    `.who.${isNear(frame, seat) ? "near" : "far"}`,
    {},
    chip(frame.names[seat], isNear(frame, seat)),
    h("span.to-go", {}, h("b", {}, toGo), " ", say(unit)),
    h("span.stock", { "data-seat": seat }, piles.map((each) => each.replace(" ", "\xa0")).join(" · ")),
    hasHandicap && h("span.reach", {}, say(`reach.${reachOf(state, seat)}`)),
  );
}

/** The card of mine that has just lost a race. @param {Frame} frame @param {number} lastingUs */
function returnedCard({ replica, isBefore }, lastingUs) {
  const race = replica.race, action = race?.action;
  return action?.kind === "move" && action.move.kind === "play" && race && isBefore(race.at + lastingUs)
    ? action.move.card
    : null;
}

/** Whether this player has been looking at one table for long enough to be shown a move. @param {Frame} frame */
export const isHintDue = ({ replica, controls, isBefore }) =>
  replica.seat !== ONLOOKER && replica.shown.game.phase === "race" && !isBefore(controls.changedAt + HINT_AFTER_US);

/** In practice, or with a handicap's help, a player is shown what can be played. @param {Shown} replica */
const isGuided = ({ shown, seat }) => Boolean(shown.practice || shown.game.handicap?.steps?.[seat]);

/** @param {Frame} frame */
export const isLesson = ({ replica: { shown } }) => shown.practice === "lesson" && shown.game.phase === "race";

/** It points out the first few plays, and every other kind of move. @param {Frame} frame @param {number} pile One that has a move. */
function coach({ replica: { shown: { game: state }, seat }, controls }, pile) {
  const cards = controls.cardsOf(state.sides[seat]), playable = cards.find((card) => isPlayable(state, seat, card));
  if (pile < 0) return status(null, say("coach.wait"));
  if (playable && controls.plays >= COACHED_PLAYS) {
    return controls.plays < 2 * COACHED_PLAYS ? status(say("coach.race"), say("coach.race_why")) : status(null);
  }
  return status(
    say("coach.tap", { card: label(playable ?? cards[pile] ?? "") }),
    say(playable ? "coach.play" : "coach.shift"),
  );
}

/** In steps. @param {Frame} frame */
function lockLeft({ controls: { lockedAt, lockedUntil }, isBefore }) {
  const stepUs = (lockedUntil - lockedAt) / LOCK_STEPS;
  return Array.from(Array(LOCK_STEPS).keys()).filter((step) => isBefore(lockedUntil - step * stepUs)).length;
}

/**
 * @param {Frame} frame @param {number} seat @param {number} hinted This player's pile to point out, or -1.
 * @param {number[][]} depths For each pile, its cards that are face down and face up.
 */
export function layout(frame, seat, hinted, depths = []) {
  const isMine = seat === frame.replica.seat, isLocked = isMine && frame.isBefore(frame.controls.lockedUntil);
  const returned = returnedCard(frame, RETURNED_US), state = frame.replica.shown.game;
  const isShown = isMine && !isLocked && state.phase === "race" && isGuided(frame.replica);
  const piles = frame.controls.cardsOf(state.sides[seat]).map((card, pile) => {
    const [down, up] = depths[pile] ?? [0, 1];
    const isOffered = isShown && isPlayable(state, seat, card) || isMine && pile === hinted;
    const shown = face(
      card,
      card && card === returned ? "returned" : isOffered ? "hinted" : "",
      down,
      up > 1 && h("span.count", {}, `×${up}`),
      isLocked && h("progress", { max: LOCK_STEPS, value: lockLeft(frame), "aria-hidden": "true" }),
    );
    const place = { "data-seat": seat, "data-pile": pile };
    if (!isMine) return h("span.pile", { ...place, role: "img", "aria-label": spoken(card) }, shown);
    const name = say("web.pile", { number: pile + 1, card: spoken(card) });
    const key = h("span.key", { translate: "no" }, "asdfg"[pile]);
    return h("button.pile", { ...place, "aria-label": name, ...tap({ kind: "pile", pile }, true) }, shown, key);
  });
  return h(`.layout.${isNear(frame, seat) ? "near" : "far"}.${isLocked ? "locked" : ""}`, {}, ...piles);
}

/** @param {number} pile @param {string} card */
const centreLabel = (pile, card) => say(pile ? "web.right_centre" : "web.left_centre", { card: spoken(card) });

/**
 * @param {Frame} frame
 * @param {{beforeTheSpit?: Child[], isSignal?: boolean, taken?: number | null}} more
 */
export function centre(frame, { beforeTheSpit = [], isSignal = false, taken = null } = {}) {
  const { replica, controls } = frame, state = replica.shown.game;
  if (state.phase === "new" || state.phase === "ready") {
    const dueAt = replica.confirmed.game.phase === "ready" ? replica.dueAt : null;
    return h(".centre.before", { "data-key": "before" }, ...beforeTheSpit, dueAt !== null && countdown(frame, dueAt));
  }
  const isChoosing = state.phase === "choose" && state.first === replica.seat;
  const hasChoice = replica.seat !== ONLOOKER && state.sides.every((side) => side.centre.length);
  const piles = state.sides.map((side, pile) => {
    const card = topOf(side.centre);
    if (!card) return null;
    const player = state.sides.findIndex(({ last }) => last?.kind === "play" && last.card === card);
    const isPlain = player < 0 || ["choose", "wait", "slap"].includes(state.phase);
    const by = isPlain ? "" : isNear(frame, player) ? "by-me" : "by-them";
    const isMarked = isChoosing ? controls.marked === pile : hasChoice && controls.preferred === pile;
    const attributes = {
      "aria-label": centreLabel(pile, card),
      "aria-pressed": String(isMarked),
      "data-centre": pile,
      ...tap({ kind: "centre", pile, mayTake: true }, !isChoosing),
    };
    // The card that was on top stays on show while the next one is in the air.
    const covered = player < 0 ? HIDDEN : state.sides[player].last?.onto ?? HIDDEN;
    const under = face(covered, "beneath", Math.floor((side.centre.length - 1) / CARDS_PER_THICKNESS));
    return h(`button.heap.${pile === taken ? "taken" : ""}`, attributes, under, face(card, `top.${by}`));
  });
  return h(`.centre.${isChoosing ? "choosing" : ""}.${isSignal ? "signal" : ""}`, {}, ...piles);
}

/** The words under the centre piles, and the button that they may call for. @param {Child} words @param {Child} button */
export const notice = (words, button) => h(".notice", {}, words, h(".action", {}, button));

/** Who has just won a race, if anybody has. @param {Frame} frame */
export function raceNotice(frame) {
  const { replica, isBefore, names } = frame, race = replica.race;
  if (!race || !isBefore(race.at + RACE_US)) return null;
  const { seat, margin_us } = race.verdict, card = returnedCard(frame, RACE_US);
  const key = margin_us == null ? "race.stalled" : margin_us ? "race.margin" : "race.tie";
  const headline = say(key, { name: names[1 - seat], ms: Math.max(1, Math.round((margin_us ?? 0) / 1000)) });
  if (card) return status(headline, say("race.your_card", { card: label(card) }));
  return status(headline, say("race.lost_by", { name: names[seat] }));
}

/** What the table is waiting for, if it is waiting. @param {Frame} frame @param {number} hinted */
export function prompt(frame, hinted) {
  const { replica, controls, isBefore, names } = frame;
  const state = replica.shown.game, other = 1 - replica.seat, first = state.first ?? null;
  const waiting = state.sides[replica.seat]?.ready &&
    (state.sides[other].ready ? say("racing.here_it_comes") : say("racing.waiting_for", { name: names[other] }));
  if (state.phase === "stuck") return status(say("racing.stuck"), waiting);
  if (state.phase === "ready" && !state.sides.every((side) => side.ready)) {
    return status(say("racing.new_round"), waiting);
  }
  if (state.phase === "ended" && first !== null && !controls.cardsOf(state.sides[first]).some(Boolean)) {
    return status(say("racing.out", { name: names[first] }));
  }
  if (state.phase !== "race") return null;
  const fumbled = controls.fumbled;
  if (fumbled && isBefore(controls.lockedUntil + FUMBLE_LINGERS_US)) {
    const why = !fumbled.card ? "no_card" : fumbled.triedCentre ? "no_fit" : "no_merge";
    const isLocked = isBefore(controls.lockedUntil), card = fumbled.card ? label(fumbled.card) : "";
    const rule = why === "no_fit" && isGuided(replica) &&
      say("coach.rule", { rule: say(`reach.${reachOf(state, replica.seat)}`) });
    return status(isLocked && !rule && say("racing.fumble"), say(`fumble.${why}`, { card }), rule);
  }
  if (isLesson(frame)) return coach(frame, hinted);
  return status(hinted >= 0 && say("web.racing.can_move"));
}

/** @param {string} sentence */
export const stockButton = (sentence) => h("button.primary", tap({ kind: "stock" }), say(sentence));

/** @param {Frame} frame */
export function readyButton({ replica }) {
  const state = replica.shown.game;
  if (replica.seat === ONLOOKER || !owesReady(state, replica.seat)) return null;
  return stockButton(state.phase === "stuck" ? "web.racing.spit" : "web.ready");
}

/** @param {number} seat @param {number} pile */
const place = (seat, pile) => `.pile[data-seat="${seat}"][data-pile="${pile}"]`;
/** @param {number} pile */
const heap = (pile) => `[data-centre="${pile}"]`;

/** @param {RacingState} before @param {RacingState} after @param {number} me */
export function launch(before, after, me) {
  const last = after.sides[me]?.last;
  if (last?.kind !== "play" || last === before.sides[me].last) return false;
  return motion.launch(`${place(me, last.pile)} .card`, heap(last.to), centreLabel(last.to, last.card));
}

/** @param {RacingState} before @param {RacingState} after @param {number} me @param {CardsOf} cardsOf */
export function animate(before, after, me, cardsOf) {
  if (after.round !== before.round) return;
  if (after.phase === "slap" && before.phase === "wait") play("spit");
  if (after.spits !== before.spits) {
    play("spit");
    before.sides.forEach((side, seat) =>
      side.stock.length && motion.fly(`${heap(seat)} .top`, `.stock[data-seat="${seat}"]`)
    );
    return;
  }
  after.sides.forEach((side, seat) => {
    const last = side.last, was = before.sides[seat].last;
    if (seat === me && was?.kind === "play" && cardsOf(side)[was.pile] === was.card) {
      motion.fly(`${place(seat, was.pile)} .card`, heap(was.to)); // a rollback
    } else if (last && (last.card !== was?.card || last.kind !== was.kind || last.to !== was.to)) {
      motion.fly(
        last.kind === "play" ? `${heap(last.to)} .top` : `${place(seat, last.to)} .card`,
        place(seat, last.pile),
      );
    }
  });
}
