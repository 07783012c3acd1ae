// The playing cards: how each looks, and how a screen reader says it.

import { h } from "../../../web/page/dom.js";
import { say } from "../../../web/page/table.js";
import { HIDDEN } from "./rules.js";

/** @import { Child } from "../../../web/page/dom.js" */

// The selector after each keeps a phone from drawing it as an emoji.
/** @type {Record<string, string>} */
const SUITS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };

/** @param {string} card */
const rankOf = (card) => card[0].replace("T", "10");

/** @param {string | null} card */
export function spoken(card) {
  if (!card || card === HIDDEN) return say(card ? "web.face_down" : "web.empty");
  const rank = "AJQK".includes(card[0]) ? say(`web.rank.${card[0]}`) : rankOf(card);
  return say("web.playing_card", { rank, suit: say(`web.suit.${card[1]}`) });
}

/**
 * @param {string | null} card @param {string} classes
 * @param {number} under How many edges show beneath it. @param {...Child} badges
 */
export function face(card, classes = "", under = 0, ...badges) {
  const attributes = { "data-under": under, translate: "no" }, isUp = card && card !== HIDDEN;
  const look = !isUp ? (card ? "back" : "gap") : "HD".includes(card[1]) ? "red" : "";
  const pips = [h("span.rank", {}, isUp && rankOf(card)), h("span.suit", {}, isUp && SUITS[card[1]])];
  return h(`span.card.${look}.${classes}`, attributes, ...pips, ...badges);
}

/** @param {string} card */
export const label = (card) => rankOf(card) + SUITS[card[1]];
