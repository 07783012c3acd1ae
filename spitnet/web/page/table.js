// What the host has said of its table, and its sentences in each language.

/**
 * @type {{host: string, game: string, build: string, language: string,
 *         words: Record<string, Record<string, string>>}}
 */
export const table = JSON.parse(document.getElementById("table")?.textContent ?? "");

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Sets a name apart, if it could otherwise reorder the text round it. @param {string} text */
export const isolated = (text) => RIGHT_TO_LEFT.test(text) ? `\u2066${text}\u2069` : text;

/** A sentence from the host's catalogue. @param {string} key @param {Record<string, string | number>} [facts] */
export function say(key, facts) {
  const sentence = table.words[table.language][key];
  if (!facts) return sentence;
  return sentence.replaceAll("\xa0", " ").replace(/( ?)\{(\w+)\}( ?)/g, (_, before, name, after) => {
    const text = isolated(String(facts[name]));
    // Chinese sets Latin text apart with spaces, but not a Chinese name.
    if (table.language !== "zh") return before + text + after;
    return (/^\p{sc=Han}/u.test(text) ? "" : before) + text + (/\p{sc=Han}…?$/u.test(text) ? "" : after);
  });
}

/** As in "a, s or d". @param {string[]} items @param {string} sentence */
export function listed(items, sentence) {
  const most = items.slice(0, -1).map(isolated).join(say("list.comma")), last = items[items.length - 1];
  return most ? say(sentence, { most, last }) : last;
}

/** The page has every language, so this needs no host. @param {string} language */
export function speak(language) {
  table.language = document.documentElement.lang = language;
  history.replaceState(history.state, "", `${location.pathname}?lang=${language}${location.hash}`);
}

/** For the join screen, which has no link to tell it of another game or another host. */
export async function askAboutTable() {
  const { host, game } = await (await fetch("/table")).json();
  Object.assign(table, { host, game });
}

/** A private table's, from the link. This way of decoding it takes a stray % as it is. */
export const codeInLink = () => new URLSearchParams(`code=${location.hash.slice(1)}`).get("code") ?? "";

/** This page is a screen for the room, and nobody's place. */
export const isBoard = location.pathname === "/board";

/** @param {number} seconds */
export const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
