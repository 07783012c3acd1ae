// What the page keeps between loads. A browser may refuse to store anything, and play must go on.

/** @param {() => Storage} storage */
function memory(storage) {
  /** @type {Record<string, string>} */
  const fallback = {};
  return {
    /** @param {string} key */
    get(key) {
      try {
        return fallback[key] ?? storage().getItem(`spitnet.1.${key}`) ?? "";
      } catch {
        return "";
      }
    },
    /** @param {string} key @param {string} value */
    set(key, value) {
      try {
        storage().setItem(`spitnet.1.${key}`, value);
      } catch {
        fallback[key] = value;
      }
    },
  };
}

/** Shared by this browser's tabs: the name, the mute and the seat tokens. */
export const browserMemory = memory(() => localStorage);
/** This tab's own, which outlasts a reload. */
export const tabMemory = memory(() => sessionStorage);

/** A tab that was duplicated has a copy of another's memory, which is still marked as open. */
export function forgetIfCopied() {
  if (tabMemory.get("open")) ["joined", "token", "unseen"].forEach((key) => tabMemory.set(key, ""));
  addEventListener("pageshow", () => tabMemory.set("open", "yes"));
  addEventListener("pagehide", () => tabMemory.set("open", ""));
}
