// The table of Spit: two layouts, with the centre piles between them.

import { fly, h } from "../../../web/page/dom.js";
import { chip, countdown, status, tap } from "../../../web/page/parts.js";
import { ONLOOKER } from "../../../web/page/seat.js";
import { play } from "../../../web/page/sound.js";
import { say } from "../../../web/page/table.js";
import { HIDDEN, isOut, pileWithMove, topOf } from "./rules.js";

/** @import { SpitControls } from "./controls.js" */
/** @import { Move, State } from "./rules.js" */
/** @typedef {import("../../../web/page/types.js").Frame<State, Move, SpitControls>} Frame */

const RACE_US = 2_500_000, RETURNED_US = 1_200_000, HINT_AFTER_US = 3_000_000;
const CARDS_PER_THICKNESS = 6;
// The selector after each keeps a phone from drawing it as an emoji.
/** @type {Record<string, string>} */
const SUITS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };

/** @param {string} card */
const rankOf = (card) => card[0].replace("T", "10");

/** @param {string | null} card */
function spoken(card) {
  if (!card || card === HIDDEN) return say(card ? "web.face_down" : "web.empty");
  const rank = "AJQK".includes(card[0]) ? say(`web.rank.${card[0]}`) : rankOf(card);
  return say("web.playing_card", { rank, suit: say(`web.suit.${card[1]}`) });
}

/** @param {string | null} card @param {string} classes */
function face(card, classes = "") {
  if (!card || card === HIDDEN) return h(`span.card.${card ? "back" : "gap"}`);
  const colour = "HD".includes(card[1]) ? "red" : "";
  return h(`span.card.${colour}.${classes}`, {}, h("span.rank", {}, rankOf(card)), h("span.suit", {}, SUITS[card[1]]));
}

export const lesson = () =>
  h(
    ".lesson",
    {},
    h("p", {}, say("web.spit.goal")),
    h(".example.spit", { "aria-hidden": "true" }, face("5D"), "→", face("4C")),
    h("p", {}, say("web.spit.lesson")),
  );

/** @param {State} state */
export function heading(state) {
  const round = say(state.rounds ? "spit.round_of" : "spit.round", {
    round: state.round || 1,
    rounds: state.rounds ?? 0,
  });
  return `${round} · ${state.sides[0].dealt} : ${state.sides[1].dealt}`;
}

/** @param {Frame} frame */
export function draw(frame) {
  const near = Math.max(0, frame.replica.seat), far = 1 - near;
  return [
    who(frame, far, "far"),
    layout(frame, far),
    centre(frame),
    notice(frame),
    h(".action", {}, action(frame)),
    who(frame, near, "near"),
    layout(frame, near),
  ];
}

/** @param {Frame} frame @param {number} seat @param {string} edge */
function who({ replica }, seat, edge) {
  const side = replica.shown.game.sides[seat];
  const toGo = side.layout.reduce((sum, [down, up]) => sum + down.length + up.length, 0);
  return h(
    `.who.${edge}`,
    {},
    chip(replica.shown.players[seat].name, edge === "near"),
    h("span.to-go", {}, h("b", {}, toGo), " ", say("spit.to_go")),
    h("span.stock", { "data-seat": seat }, say("spit.stock", { count: side.stock.length })),
  );
}

/** The card of mine that has just lost a race. @param {Frame} frame @param {number} lastingUs */
function returnedCard({ replica, isBefore }, lastingUs) {
  const race = replica.race, action = race?.action;
  return action?.kind === "move" && action.move.kind === "play" && race && isBefore(race.at + lastingUs)
    ? action.move.card
    : null;
}

/** A pile that could move, when the opponent has been waiting for it. @param {Frame} frame */
function hintedPile({ replica, controls, isBefore }) {
  const state = replica.shown.game;
  if (replica.seat === ONLOOKER || state.phase !== "race" || isBefore(controls.changedAt + HINT_AFTER_US)) return -1;
  return pileWithMove(state, 1 - replica.seat) < 0 ? pileWithMove(state, replica.seat) : -1;
}

/** @param {Frame} frame @param {number} seat */
function layout(frame, seat) {
  const isMine = seat === frame.replica.seat, isLocked = isMine && frame.isBefore(frame.controls.lockedUntil);
  const returned = returnedCard(frame, RETURNED_US), hinted = isMine ? hintedPile(frame) : -1;
  const piles = frame.replica.shown.game.sides[seat].layout.map(([down, up], pile) => {
    const card = topOf(up), shown = face(card, card === returned ? "returned" : pile === hinted ? "hinted" : "");
    shown.dataset.under = String(down.length);
    if (up.length > 1) shown.append(h("span.count", {}, `×${up.length}`));
    const place = { "data-seat": seat, "data-pile": pile };
    if (!isMine) return h("span.pile", { ...place, role: "img", "aria-label": spoken(card) }, shown);
    const label = say("web.pile", { number: pile + 1, card: spoken(card) });
    const key = h("span.key", {}, "asdfg"[pile]);
    return h("button.pile", { ...place, "aria-label": label, ...tap({ kind: "pile", pile }) }, shown, key);
  });
  return h(
    `.layout.${seat === Math.max(0, frame.replica.seat) ? "near" : "far"}.${isLocked ? "locked" : ""}`,
    {},
    ...piles,
  );
}

/** @param {Frame} frame */
function centre(frame) {
  const { replica, controls } = frame, state = replica.shown.game;
  if (state.phase === "new" || state.phase === "ready") {
    const dueAt = replica.confirmed.game.phase === "ready" ? replica.dueAt : null;
    const round = h("p.round", {}, say("spit.round", { round: state.round || 1 }));
    return h(".centre.before", { "data-key": "before" }, round, dueAt !== null && countdown(frame, dueAt));
  }
  const isChoosing = state.phase === "choose" && state.first === replica.seat;
  const hasChoice = replica.seat !== ONLOOKER && state.sides.every((side) => side.centre.length);
  const piles = state.sides.map((side, pile) => {
    const card = topOf(side.centre);
    if (!card) return null;
    const player = state.sides.findIndex(({ last }) => last?.kind === "play" && last.card === card);
    const by = player < 0 || state.phase === "choose" ? "" : player === Math.max(0, replica.seat) ? "by-me" : "by-them";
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

/** @param {Frame} frame */
function notice(frame) {
  const { replica, isBefore } = frame, race = replica.race, state = replica.shown.game;
  /** @param {number} seat */
  const name = (seat) => replica.shown.players[seat].name;
  if (race && isBefore(race.at + RACE_US) && state.phase !== "choose") {
    const { seat, margin_us } = race.verdict, card = returnedCard(frame, RACE_US);
    const key = margin_us == null ? "race.stalled" : margin_us ? "race.margin" : "race.tie";
    const headline = say(key, { name: name(1 - seat), ms: Math.max(1, Math.round((margin_us ?? 0) / 1000)) });
    if (card) return status(headline, say("race.your_card", { card: rankOf(card) + SUITS[card[1]] }));
    return status(headline, say("race.lost_by", { name: name(seat) }));
  }
  const other = 1 - replica.seat, first = state.first ?? null;
  const waiting = state.sides[replica.seat]?.ready &&
    (state.sides[other].ready ? say("spit.here_it_comes") : say("spit.waiting_for", { name: name(other) }));
  switch (state.phase) {
    case "stuck":
      return status(say("spit.stuck"), waiting);
    case "ready": {
      const short = state.sides.findIndex((side) => !side.stock.length);
      if (!state.sides.every((side) => side.ready)) return status(say("spit.new_round"), waiting);
      return short < 0 ? status(null) : status(say("spit.one_pile"), say("spit.match_point", { name: name(short) }));
    }
    case "ended":
      if (first !== null && isOut(state.sides[first])) return status(say("spit.out", { name: name(first) }));
      return status(say("spit.blocked"), say("spit.blocked_why"));
    case "choose":
      return status(first === replica.seat ? say("web.spit.choose") : say("spit.chooses", { name: name(first ?? 0) }));
  }
  if (isBefore(frame.controls.lockedUntil)) return status(null, say("spit.fumble"));
  return status(hintedPile(frame) >= 0 && say("web.spit.can_move"));
}

/** @param {Frame} frame */
function action({ replica, controls }) {
  const state = replica.shown.game;
  /** @param {string} key */
  const stock = (key) => h("button.primary", tap({ kind: "stock" }), say(key));
  if (state.phase === "choose") {
    return state.first === replica.seat && controls.marked !== null && stock("web.spit.take");
  }
  if (replica.seat === ONLOOKER || state.sides[replica.seat].ready) return null;
  return state.phase === "stuck" ? stock("web.spit.spit") : state.phase === "ready" && stock("web.ready");
}

/** @param {State} before @param {State} after @param {number} me */
export function animate(before, after, me) {
  if (after.round !== before.round) return;
  /** @param {number} seat @param {number} pile */
  const place = (seat, pile) => `.pile[data-seat="${seat}"][data-pile="${pile}"]`;
  /** @param {number} pile */
  const heap = (pile) => `[data-centre="${pile}"]`;
  if (after.spits !== before.spits) {
    play("spit");
    before.sides.forEach((side, seat) => side.stock.length && fly(`${heap(seat)} .top`, `.stock[data-seat="${seat}"]`));
    return;
  }
  after.sides.forEach(({ last, layout }, seat) => {
    const was = before.sides[seat].last;
    if (seat === me && was?.kind === "play" && topOf(layout[was.pile][1]) === was.card) {
      fly(`${place(seat, was.pile)} .card`, heap(was.to)); // a rollback
    } else if (last && (last.card !== was?.card || last.kind !== was.kind || last.to !== was.to)) {
      fly(last.kind === "play" ? `${heap(last.to)} .top` : `${place(seat, last.to)} .card`, place(seat, last.pile));
    }
  });
}
