// The table of Mud Pig: the other players, the top card, and one's own hand.

import { h } from "../../../web/page/dom.js";
import { fly } from "../../../web/page/motion.js";
import { status, tap } from "../../../web/page/parts.js";
import { ONLOOKER } from "../../../web/page/seat.js";
import { isolated, listed, say } from "../../../web/page/table.js";
import { pigsOfHand, pigsOfMatch } from "./losers.js";
import { COLOURS, HIDDEN, playableSlots, seatsToCome, toGo } from "./rules.js";

/** @import { Room } from "../../../web/page/types.js" */
/** @import { PigControls } from "./controls.js" */
/** @import { LogEntry, Move, State } from "./rules.js" */
/** @typedef {import("../../../web/page/types.js").Frame<State, Move, PigControls>} Frame */

// Each colour has a shape and a word as well, for those who can't tell the colours apart.
/** @type {Record<string, string>} */
const SHAPES = { R: "▲", Y: "●", G: "■", B: "★" };

/** @param {string} card */
const named = (card) => `${SHAPES[card[0]]} ${say(`card.${card}`)}`;

/** @param {string | null | undefined} card @param {string} classes */
function face(card, classes = "") {
  if (!card || card === HIDDEN) return h(`span.card.${card ? "back" : "gap"}`);
  const isPig = !COLOURS.includes(card);
  return h(
    `span.card.pig-card.${classes}`,
    { "data-colour": card[0] },
    h("span.name", {}, `${SHAPES[card[0]]} ${say(isPig ? `heading.${card}` : `colour.${card}`)}`),
    isPig ? h("span.pig") : h("span.shape"),
    h("span.caption", {}, isPig && say(`caption.${card}`)),
  );
}

export const lesson = () =>
  h(
    ".lesson",
    {},
    h("p", {}, say("pig.goal")),
    h(".example.mudpig", { "aria-hidden": "true" }, face("RP"), "→", face("R")),
    h("p", {}, say("web.pig.lesson")),
  );

/** @param {State} opening */
export const terms = ({ mode, order, hands }) => [say(`pig.mode_${mode}`), say(`pig.order_${order}`, { hands })];

/** @param {State} state */
export const reason = ({ hand = 1, holdings, winner }) =>
  hand === 1 ? say("pig.reason_out") : say("pig.reason_hands", { won: holdings[winner ?? 0].won, hands: hand });

/** @param {State} state */
export function heading({ hand = 1, hands }) {
  return say(hand <= hands ? "pig.hand_of" : "pig.decider", { hand, hands });
}

/** @param {Room<State>} room @param {string[]} all The players' names. */
export function mudPig({ game: state, players }, all = players.map((player) => player.name)) {
  const [pigs, ground] = state.phase === "over" ? pigsOfMatch(state) : [pigsOfHand(state), ""];
  const names = listed(pigs.map((seat) => all[seat]), "list.and");
  const sentence = say(`pig.${ground ? "match" : "hand"}_${pigs.length > 1 ? "pigs" : "pig"}`, { names });
  return h(
    ".mud-pig",
    {},
    h("span.muddy"),
    h("p", {}, sentence, ground && h("small", {}, say(`pig.ground_${ground}`))),
  );
}

/** @param {Frame} frame */
export function draw(frame) {
  const { replica, controls } = frame, state = replica.shown.game, card = state.top?.card;
  const lines = (state.log ?? []).slice(-2).map((entry) => h("li", {}, told(frame, entry)));
  const top = h(
    ".top",
    { role: "img", "aria-label": card ? say(`card.${card}`) : say("web.empty") },
    face(card),
    card === "BP" && state.colour && h("span.named", { "data-colour": state.colour }, named(state.colour)),
  );
  return [
    h(".seats", { "data-count": state.holdings.length }, ...state.holdings.map((_, seat) => seatBox(frame, seat))),
    controls.lifted !== null ? choices(frame) : h(
      ".middle",
      {},
      ...state.phase === "won" ? [mudPig(replica.shown, frame.names)] : [top, h("ul.log", {}, ...lines)],
    ),
    prompt(frame),
    replica.seat === ONLOOKER ? handOfTheTurn(state) : hand(frame),
  ];
}

/** @param {Frame} frame @param {number} seat */
function seatBox({ replica, names }, seat) {
  const state = replica.shown.game, player = replica.shown.players[seat], held = state.holdings[seat];
  const hasTurn = (state.turn ?? 0) === seat && Boolean(state.phase);
  const isNext = state.phase === "turn" && !hasTurn && seatsToCome(state)[0] === seat;
  const note = player.presence ? say("pig.away") : isNext ? say("pig.next") : "";
  return h(
    `.seat.${hasTurn ? "turn" : ""}.${seat === replica.seat ? "me" : ""}.${toGo(held) === 1 ? "last" : ""}`,
    { "data-seat": seat },
    h(
      "b",
      { translate: "no" },
      isolated(names[seat]),
    ),
    h(
      "span",
      {},
      held.won > 0 && h("span.won", { title: say("pig.won", { count: held.won }) }, `★${held.won} `),
      say("pig.to_go", { count: toGo(held) }),
    ),
    h("small", {}, note),
  );
}

/** @param {Frame} frame @param {LogEntry} entry */
function told({ names }, { what, seat, card, colour, target }) {
  const isKnown = card && card !== HIDDEN && what !== "discard";
  return [
    say(what === "snatched" && isKnown ? "log.snatched_known" : `log.${what}`, { name: names[seat] }),
    isKnown && named(card),
    colour && `${say("log.named").trim()} ${named(colour)}`,
    target != null && say("log.aimed", { name: names[target] }).trim(),
  ].filter(Boolean).join(" ");
}

/** The colours for a black pig, or the victims for a green one. @param {Frame} frame */
function choices({ replica, controls, names }) {
  const buttons = controls.liftedCard === "BP"
    ? COLOURS.map((colour, place) =>
      h(
        "button",
        { "data-colour": colour, "aria-label": named(colour), ...tap({ kind: "colour", colour }) },
        h("span.key", {}, place + 1),
        named(colour),
      )
    )
    : replica.shown.players.map(({ name }, seat) =>
      seat !== replica.seat &&
      h(
        "button",
        { "aria-label": name, ...tap({ kind: "target", seat }) },
        h("span.key", {}, seat + 1),
        isolated(names[seat]),
      )
    );
  return h(".choices", {}, ...buttons, h("button.back", tap({ kind: "back" }), say("web.pig.take_back")));
}

/** @param {Frame} frame */
function prompt({ replica, controls, names }) {
  const state = replica.shown.game, name = names[state.turn ?? 0], colour = state.colour ? named(state.colour) : "";
  const afresh = state.top && !state.colour && say("pig.afresh", { name });
  if (state.phase === "won" || state.phase === "over") return status(say("pig.takes_hand", { name }));
  if (state.phase === "snatch") return status(null, say("pig.snatching", { name: names[state.top?.target ?? 0] }));
  if (!controls.isMyTurn) {
    const waiting = state.phase && say("pig.waiting_for", { name });
    return controls.mistake ? status(say("slip.not_your_turn"), waiting) : status(null, afresh || waiting);
  }
  if (controls.lifted !== null) return status(say(controls.liftedCard === "BP" ? "web.pig.colour" : "web.pig.target"));
  if (!playableSlots(state, replica.seat).length) {
    return status(say("web.pig.cannot", { colour }), say(`web.pig.${state.mode}`));
  }
  const twice = state.doubled_by != null && say("web.pig.twice", { number: 3 - (state.owed ?? 1) });
  const mistake = controls.mistake === "wrong_colour" && say("slip.wrong_colour", { colour });
  return status(say(colour ? "web.pig.follow" : "web.pig.lead", { colour }), mistake || twice || afresh);
}

/** As an onlooker sees it. @param {State} state */
const handOfTheTurn = (state) =>
  h(".hand", {}, ...state.holdings[state.turn ?? 0].hand.map((card) => h("span.slot", {}, face(card))));

/** @param {Frame} frame */
function hand({ replica, controls }) {
  const state = replica.shown.game, playable = playableSlots(state, replica.seat);
  const cards = state.holdings[replica.seat].hand.map((card, slot) => {
    const isOffered = controls.lifted === null ? playable.includes(slot) || !playable.length : controls.lifted === slot;
    const look = !controls.isMyTurn ? "" : isOffered ? "offered" : "barred";
    const spoken = !card ? say("web.empty") : card === HIDDEN ? say("web.face_down") : say(`card.${card}`);
    const attributes = {
      "aria-label": say("web.pig.card", { number: slot + 1, card: spoken }),
      "data-slot": slot,
      ...tap(controls.lifted === null ? { kind: "card", slot } : { kind: "back", slot }),
    };
    return h("button.slot", attributes, face(card, look), h("span.key", {}, "asdf"[slot]));
  });
  return h(".hand", {}, ...cards);
}

/** @param {State} before @param {State} after @param {number} me */
export function animate(before, after, me) {
  const fresh = after.hand === before.hand ? (after.logged ?? 0) - (before.logged ?? 0) : 0;
  const played = fresh > 0 && after.log?.slice(-fresh).find((entry) => entry.what === "play");
  if (!played) return;
  const slot = before.holdings[me]?.hand.findIndex((card, each) => card !== after.holdings[me].hand[each]);
  fly(".top .card", played.seat === me ? `[data-slot="${slot}"]` : `.seat[data-seat="${played.seat}"]`);
}
