// A racing game's table: two rows of five cards, with the centre piles between them. Each game puts it together.

import { fly, h } from "../../../web/page/dom.js";
import { chip, countdown, status, tap } from "../../../web/page/parts.js";
import { ONLOOKER } from "../../../web/page/seat.js";
import { play } from "../../../web/page/sound.js";
import { say } from "../../../web/page/table.js";
import { face, label, spoken } from "./faces.js";
import { HIDDEN, owesReady, reachOf, topOf } from "./rules.js";

/** @import { Child } from "../../../web/page/dom.js" */
/** @import { RacingControls } from "./controls.js" */
/** @import { CardsOf, RacingState } from "./rules.js" */
/** @import { Frame as AnyFrame, RoomReplica } from "../../../web/page/types.js" */
/**
 * @typedef {Pick<RoomReplica<RacingState, any>, "seat" | "shown" | "confirmed" | "race" | "dueAt">} Shown
 * @typedef {Omit<AnyFrame<any, any, RacingControls<any, any>>, "replica"> & {replica: Shown}} Frame
 */

const RACE_US = 2_500_000, RETURNED_US = 1_200_000, HINT_AFTER_US = 3_000_000;
const CARDS_PER_THICKNESS = 6, LOCK_STEPS = 15;
/** @param {string} goal */
export const example = (goal) =>
  h(
    ".lesson",
    {},
    h("p", {}, goal),
    h(".example.racing", { "aria-hidden": "true" }, face("5D"), "→", face("4C")),
    h("p", {}, say("web.racing.lesson")),
  );

/** @param {Frame} frame @param {number} seat */
export const isNear = ({ replica }, seat) => seat === Math.max(0, replica.seat);

/** @param {Frame} frame @param {number} seat @param {number} toGo @param {string} more */
export function who(frame, seat, toGo, more = "") {
  const room = frame.replica.shown, stock = say("racing.stock", { count: room.game.sides[seat].stock.length });
  return h(
    `.who.${isNear(frame, seat) ? "near" : "far"}`,
    {},
    chip(room.players[seat].name, isNear(frame, seat)),
    h("span.to-go", {}, h("b", {}, toGo), " ", say("spit.left")),
    room.game.handicap?.steps?.some(Boolean) && h("span.reach", {}, say(`reach.${reachOf(room.game, seat)}`)),
    h(
      "span.stock",
      { "data-seat": seat },
      [more, stock].filter(Boolean).map((each) => each.replace(" ", "\xa0")).join(" · "),
    ),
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

/** In steps. @param {Frame} frame */
function lockLeft({ controls: { lockedAt, lockedUntil }, isBefore }) {
  const stepUs = (lockedUntil - lockedAt) / LOCK_STEPS;
  return Array.from(Array(LOCK_STEPS).keys()).filter((step) => isBefore(lockedUntil - step * stepUs)).length;
}

/**
 * @param {Frame} frame @param {number} seat @param {number} hinted This player's pile to point out, or -1.
 * @param {(card: HTMLElement, pile: number) => void} adorn
 */
export function layout(frame, seat, hinted, adorn) {
  const isMine = seat === frame.replica.seat, isLocked = isMine && frame.isBefore(frame.controls.lockedUntil);
  const returned = returnedCard(frame, RETURNED_US);
  const piles = frame.controls.cardsOf(frame.replica.shown.game.sides[seat]).map((card, pile) => {
    const shown = face(card, card === returned ? "returned" : isMine && pile === hinted ? "hinted" : "");
    adorn(shown, pile);
    if (isLocked) shown.append(h("progress", { max: LOCK_STEPS, value: lockLeft(frame), "aria-hidden": "true" }));
    const place = { "data-seat": seat, "data-pile": pile };
    if (!isMine) return h("span.pile", { ...place, role: "img", "aria-label": spoken(card) }, shown);
    const name = say("web.pile", { number: pile + 1, card: spoken(card) });
    const key = h("span.key", {}, "asdfg"[pile]);
    return h("button.pile", { ...place, "aria-label": name, ...tap({ kind: "pile", pile }) }, shown, key);
  });
  return h(`.layout.${isNear(frame, seat) ? "near" : "far"}.${isLocked ? "locked" : ""}`, {}, ...piles);
}

/** @param {Frame} frame @param {...Child} beforeTheSpit */
export function centre(frame, ...beforeTheSpit) {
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
    const by = player < 0 || ["choose", "wait", "slap"].includes(state.phase)
      ? ""
      : player === Math.max(0, replica.seat)
      ? "by-me"
      : "by-them";
    const isMarked = isChoosing ? controls.marked === pile : hasChoice && controls.preferred === pile;
    const attributes = {
      "aria-label": say(pile ? "web.right_centre" : "web.left_centre", { card: spoken(card) }),
      "aria-pressed": String(isMarked),
      "data-centre": pile,
      ...tap({ kind: "centre", pile, mayTake: true }),
    };
    // The card that was on top stays on show while the next one is in the air.
    const under = face(player < 0 ? HIDDEN : state.sides[player].last?.onto ?? HIDDEN);
    under.classList.add("beneath");
    under.dataset.under = String(Math.floor((side.centre.length - 1) / CARDS_PER_THICKNESS));
    return h("button.heap", attributes, under, face(card, `top.${by}`));
  });
  return h(`.centre.${isChoosing ? "choosing" : ""}`, {}, ...piles);
}

/** Who has just won a race, if anybody has. @param {Frame} frame */
export function raceNotice(frame) {
  const { replica, isBefore } = frame, race = replica.race;
  /** @param {number} seat */
  const name = (seat) => replica.shown.players[seat].name;
  if (!race || !isBefore(race.at + RACE_US)) return null;
  const { seat, margin_us } = race.verdict, card = returnedCard(frame, RACE_US);
  const key = margin_us == null ? "race.stalled" : margin_us ? "race.margin" : "race.tie";
  const headline = say(key, { name: name(1 - seat), ms: Math.max(1, Math.round((margin_us ?? 0) / 1000)) });
  if (card) return status(headline, say("race.your_card", { card: label(card) }));
  return status(headline, say("race.lost_by", { name: name(seat) }));
}

/** What the table is waiting for, if it is waiting. @param {Frame} frame @param {number} hinted */
export function prompt({ replica, controls, isBefore }, hinted) {
  const state = replica.shown.game, other = 1 - replica.seat, first = state.first ?? null;
  /** @param {number} seat */
  const name = (seat) => replica.shown.players[seat].name;
  const waiting = state.sides[replica.seat]?.ready &&
    (state.sides[other].ready ? say("racing.here_it_comes") : say("racing.waiting_for", { name: name(other) }));
  if (state.phase === "stuck") return status(say("racing.stuck"), waiting);
  if (state.phase === "ready" && !state.sides.every((side) => side.ready)) {
    return status(say("racing.new_round"), waiting);
  }
  if (state.phase === "ended" && first !== null && !controls.cardsOf(state.sides[first]).some(Boolean)) {
    return status(say("racing.out", { name: name(first) }));
  }
  if (state.phase !== "race") return null;
  return isBefore(controls.lockedUntil)
    ? status(say("racing.fumble"))
    : status(hinted >= 0 && say("web.racing.can_move"));
}

/** @param {string} sentence */
export const stockButton = (sentence) => h("button.primary", tap({ kind: "stock" }), say(sentence));

/** @param {Frame} frame */
export function readyButton({ replica }) {
  const state = replica.shown.game;
  if (replica.seat === ONLOOKER || !owesReady(state, replica.seat)) return null;
  return stockButton(state.phase === "stuck" ? "web.racing.spit" : "web.ready");
}

/** @param {RacingState} before @param {RacingState} after @param {number} me @param {CardsOf} cardsOf */
export function animate(before, after, me, cardsOf) {
  if (after.round !== before.round) return;
  if (after.phase === "slap" && before.phase === "wait") play("spit");
  /** @param {number} seat @param {number} pile */
  const place = (seat, pile) => `.pile[data-seat="${seat}"][data-pile="${pile}"]`;
  /** @param {number} pile */
  const heap = (pile) => `[data-centre="${pile}"]`;
  if (after.spits !== before.spits) {
    play("spit");
    before.sides.forEach((side, seat) => side.stock.length && fly(`${heap(seat)} .top`, `.stock[data-seat="${seat}"]`));
    return;
  }
  after.sides.forEach((side, seat) => {
    const last = side.last, was = before.sides[seat].last;
    if (seat === me && was?.kind === "play" && cardsOf(side)[was.pile] === was.card) {
      fly(`${place(seat, was.pile)} .card`, heap(was.to)); // a rollback
    } else if (last && (last.card !== was?.card || last.kind !== was.kind || last.to !== was.to)) {
      fly(last.kind === "play" ? `${heap(last.to)} .top` : `${place(seat, last.to)} .card`, place(seat, last.pile));
    }
  });
}
