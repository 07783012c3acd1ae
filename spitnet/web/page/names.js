// Names that must fit a small place, and still tell their players apart.

/** @param {string} name */
const lettersOf = (name) => name.match(/\P{M}\p{M}*/gu) ?? [];

/** In ordinary letters. @param {string} letter */
const widthOf = (letter) => letter >= "\u1100" ? 2 : /[MWmw@]/.test(letter) ? 1.6 : /[A-Z]/.test(letter) ? 1.2 : 1;

/** As many as fit. @param {string[]} letters @param {number} width */
const within = (letters, width) => letters.filter((letter) => (width -= widthOf(letter)) >= 0);

/** @param {string} name @param {number} width */
export const fits = (name, width) => within(lettersOf(name), width).join("") === name;

/** @param {string[]} names @param {number} width */
export function shortNames(names, width) {
  /** @param {string} name @param {number} room */
  const head = (name, room) => within(lettersOf(name), room).join("");
  /** @param {string} name @param {number} room */
  const tail = (name, room) => within(lettersOf(name).reverse(), room).reverse().join("");
  /** @type {((name: string, seat: number) => string)[]} The first that tells a name from the others is used. */
  const cuts = [
    (name) => `${head(name, width - 1).trimEnd()}…`,
    (name) => `${head(name, width / 2)}…${tail(name, width / 2 - 1)}`,
    (name, seat) => `${head(name, width - 3)}…${seat + 1}`,
  ];
  /** @type {string[][] | undefined} */
  let forms;
  return names.map((name, seat) => {
    if (fits(name, width)) return name;
    forms ??= cuts.map((cut) => names.map(cut));
    return (forms.find((cut) => cut.indexOf(cut[seat]) === cut.lastIndexOf(cut[seat])) ?? forms[2])[seat];
  });
}

/** Cuts each of these names one way, wherever it is shown. @param {string[]} names @param {number} width */
export function shortener(names, width) {
  const all = [...new Set(names)], short = shortNames(all, width);
  return (/** @type {string} */ name) => short[all.indexOf(name)];
}
