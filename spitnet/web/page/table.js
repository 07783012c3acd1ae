// What the host put in the page as it served it, and the sentences that came with that.

/**
 * @type {{host: string, game: string, games: string[], build: string, language: string,
 *         words: Record<string, string>}}
 */
export const table = JSON.parse(document.getElementById("table")?.textContent ?? "");

/** A sentence from the host's catalogue. @param {string} key @param {Record<string, string | number>} facts */
export function say(key, facts = {}) {
  return table.words[key].replaceAll("\xa0", " ").replace(/( ?)\{(\w+)\}( ?)/g, (_, before, name, after) => {
    const text = String(facts[name]);
    // Chinese sets Latin text apart with spaces, but not a Chinese name.
    if (table.language !== "zh") return before + text + after;
    return (/^\p{sc=Han}/u.test(text) ? "" : before) + text + (/\p{sc=Han}$/u.test(text) ? "" : after);
  });
}

/** As in "a, s or d". @param {string[]} items @param {string} sentence */
export function listed(items, sentence) {
  const last = items[items.length - 1];
  return items.length > 1 ? say(sentence, { most: items.slice(0, -1).join(say("list.comma")), last }) : last;
}
