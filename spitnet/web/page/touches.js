// A touch means what was under the finger when it went down. A card acts then, and a button when the finger lifts.

import { timeOf } from "./time.js";

/** @import { Control, Guard } from "./guard.js" */

// A click this soon after a pointer is the browser's own repeat of it.
const ECHO_US = 500_000;

/** @param {Event} event */
function targetOf(event) {
  const element = event.target instanceof Element ? event.target.closest("[data-tap], [data-command]") : null;
  return { element, meaning: element?.getAttribute("data-tap") ?? element?.getAttribute("data-command") ?? "" };
}

/** @param {PointerEvent} event @param {Element} element */
function isOver({ clientX: x, clientY: y }, element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** @param {HTMLElement} app @param {Guard} guard @param {(now: number, element: Element) => void} act */
export function followTouches(app, guard, act) {
  /** @typedef {{element: Element, meaning: string, control: Control}} Touched */
  /** @type {Map<number, Touched>} The buttons that are held, by pointer. */
  const held = new Map();
  let pointedAt = -Infinity;

  /** @param {Event} event @returns {Touched | null} */
  function touch(event) {
    const { element, meaning } = targetOf(event), control = guard.touch(timeOf(event), meaning);
    return element && control && { element, meaning, control };
  }

  /** @param {Event} event @param {Touched} touched */
  function use(event, { element, meaning, control }) {
    if (guard.use(timeOf(event), meaning, control)) act(timeOf(event), element);
  }

  app.addEventListener("pointerdown", (event) => {
    pointedAt = timeOf(event);
    held.delete(event.pointerId);
    const touched = event.button === 0 && touch(event);
    if (touched && touched.element.hasAttribute("data-tap")) use(event, touched);
    else if (touched) held.set(event.pointerId, touched);
  });
  addEventListener("pointerup", (event) => {
    pointedAt = timeOf(event);
    const touched = held.get(event.pointerId);
    held.delete(event.pointerId);
    if (touched && isOver(event, touched.element)) use(event, touched);
  });
  addEventListener("pointercancel", (event) => held.delete(event.pointerId));

  // A keyboard sends only a click. A screen reader may send a pointerdown before it, and no pointerup.
  app.addEventListener("click", (event) => {
    const { element } = targetOf(event);
    if (!element) return;
    event.preventDefault();
    const isEcho = timeOf(event) - pointedAt < ECHO_US;
    const touched = isEcho ? [...held.values()].find((each) => each.element === element) : touch(event);
    held.clear();
    if (touched) use(event, touched);
  });
  app.addEventListener("contextmenu", (event) => app.querySelector(".play") && event.preventDefault());
}
