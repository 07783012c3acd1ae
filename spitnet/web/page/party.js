// A party in words and small parts: its clock, a player's own place, each match's bars, and the podium.

import { h } from "./dom.js";
import { fits, shortener } from "./names.js";
import { named } from "./parts.js";
import { listed, minutesAndSeconds, say } from "./table.js";

/** @import { Attributes } from "./dom.js" */
/** @import { Highlight, Member, Party, Progress, Time } from "./types.js" */
/** @import { Visit } from "./visit.js" */
/** @typedef {(name: string) => string} Shorten */

// Between two names of this width there is room for a sentence with one of them.
const SHORT_NAME = 6;

/** @param {Party | null} party @param {Time} time */
export function timer(party, time) {
  if (!party || party.stage === "over") return null;
  const seconds = Math.max(0, Math.ceil((party.left_us - (time.now - party.at) * party.rate) / 1e6));
  const changesAt = party.at + (party.left_us - (seconds - 1) * 1e6) / party.rate;
  // A hurried clock is still drawn only a few times a second.
  if (seconds && party.rate) time.isBefore(Math.max(changesAt, time.now + (party.rate > 1 ? 200_000 : 1)));
  const clock = minutesAndSeconds(seconds);
  const attributes = { role: "timer", "aria-label": say("web.time_left"), translate: "no" };
  return h(`b.timer.${party.stage}`, attributes, party.stage === "finishing" ? `+${clock}` : clock);
}

/** @param {Party | null} party @param {string} sentence */
export function ownPlace(party, sentence = "party.place") {
  if (!party?.me?.rank || (party.me.rank === 1 && !party.me.standing.wins)) return "";
  const { rank, standing: { wins = 0, losses = 0 } } = party.me;
  return say(sentence, { rank, count: party.players, wins, losses });
}

/** @param {Member[]} members */
export const ranked = (members) =>
  [...members].sort((one, other) => (one.rank ?? 1e3) - (other.rank ?? 1e3) || one.id - other.id);

/** No two in the room are cut alike. @param {Visit} visit @param {number} width @returns {Shorten} */
export const roomShortener = ({ members, board: { matches = [] } }, width) =>
  shortener([...members.map(({ name }) => name), ...matches.flatMap(({ names }) => names)], width);

/**
 * Two seats run at each other, and more run side by side.
 * @param {Progress} match @param {Shorten} shorten @param {string} tag @param {Attributes} attributes
 */
export function progress(match, shorten, tag, attributes) {
  const { names, to_go, whole, winner } = match;
  const short = names.map((name) => shorten(name) || say("name.guest"));
  const said = news(match, short);
  const lanes = short.map((name, seat) =>
    h(
      `span.lane.${seat === winner ? "won" : ""}`,
      {},
      named("span.name", name),
      h("b", {}, to_go[seat]),
      h("progress", { max: whole, value: Math.max(0, whole - to_go[seat]), "aria-hidden": "true" }),
    )
  );
  const pill = said && h("span.pill", {}, said);
  return h(`${tag}.match.${names.length === 2 ? "duel" : "lanes"}`, attributes, ...lanes, pill);
}

/** @param {Progress} match @param {string[]} names As they are shown. */
function news({ winner, race, times_out_in_s: seconds }, names) {
  if (seconds) return say("board.times_out", { seconds });
  if (names.length > 2) return null;
  if (winner != null) return say("result.wins", { name: names[winner] });
  const hasRoom = names.every((name) => fits(name, SHORT_NAME));
  return race && say(hasRoom ? "race.margin" : `board.quicker_${race[0]}`, { name: names[race[0]], ms: race[1] });
}

/** @param {Highlight[] | undefined} all */
export const highlights = (all = []) =>
  h(
    ".highlights",
    {},
    ...all.map(({ what, names, value }) =>
      h("p", {}, say(`board.${what}`, { names: listed(names, "list.and"), value }))
    ),
  );

/** @param {Member[]} members */
export function podium(members) {
  const placed = ranked(members).filter((each) => each.rank && each.standing.wins);
  const first = placed.filter((each) => each.rank === 1).map((each) => each.name);
  const title = first.length > 3 || !first.length
    ? say(first.length ? "party.many_champions" : "party.no_champion", { count: first.length })
    : say(first.length > 1 ? "party.champions" : "party.champion", { name: listed(first, "list.and") });
  const steps = placed.slice(0, 3).map(({ name, rank, standing }) =>
    h(
      `li.rank${rank}`,
      {},
      named("span", name),
      h("p", {}, h("b", {}, rank), say("board.won", { count: standing.wins ?? 0 })),
    )
  );
  return h(".podium", {}, h("div", { role: "status", "aria-label": title }, h("h1", {}, title)), h("ol", {}, ...steps));
}
