// This browser's claims to seats. A token is shown only to a table that lists it, and only for its own player.

import { browserMemory, tabMemory } from "./memory.js";

const MOST_TOKENS = 10;

/** @typedef {{prefix: string, is_here?: boolean}} Held */
/** @typedef {{token: string, name: string, hasLeft: boolean}} Saved */

/** @returns {Saved[]} The latest first. */
export const savedTokens = () =>
  browserMemory.get("tokens").split(" ").filter(Boolean).map((entry) => {
    const [token, name, hasLeft] = entry.split(":");
    return {
      token,
      name: name === undefined ? browserMemory.get("name") : decodeURIComponent(name),
      hasLeft: Boolean(hasLeft),
    };
  });

/** @param {string} token @param {string} name As it was typed. @param {boolean} hasLeft */
export function saveToken(token, name, hasLeft = false) {
  const others = browserMemory.get("tokens").split(" ").filter((entry) => !entry.startsWith(token));
  const entry = [token, encodeURIComponent(name.replace(/\p{Cs}/gu, "")), hasLeft ? "left" : ""].join(":");
  browserMemory.set("tokens", [entry, ...others].slice(0, MOST_TOKENS).join(" "));
  tabMemory.set("token", hasLeft ? "" : token);
}

/** @param {Held[]} held @param {string} token */
export const seatOf = (held, token) => held.find((seat) => atob(token).startsWith(atob(seat.prefix)));

/** The seats at this table that this browser has a token for. @param {Held[]} held */
export const ownSeats = (held) =>
  savedTokens().flatMap((saved) => {
    const seat = seatOf(held, saved.token);
    return seat ? [{ ...saved, isHere: Boolean(seat.is_here) }] : [];
  });

/** The same in all of this browser's tabs, so that a host who removes somebody can keep them out. */
export function deviceId() {
  if (!browserMemory.get("device")) browserMemory.set("device", crypto.getRandomValues(new Uint32Array(4)).join(""));
  return browserMemory.get("device");
}
