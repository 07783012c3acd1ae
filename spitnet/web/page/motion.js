// Cards in flight.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const FLIGHT = { duration: 170, easing: "cubic-bezier(.2, .8, .3, 1)" };
// A flight starts this far along, so that its very first frame shows it moving.
const HEAD_START = 0.15;

/** @type {WeakMap<Element, DOMRect>} Measuring makes the browser lay the page out, so each place is measured once. */
let places = new WeakMap();
addEventListener("resize", () => places = new WeakMap());

/** @param {Element} element */
function placeOf(element) {
  const place = places.get(element) ?? element.getBoundingClientRect();
  places.set(element, place);
  return place;
}

/** The transform that takes a card from one place to another. @param {Element} from @param {Element} to @param {number} share */
function toward(from, to, share) {
  const start = placeOf(from), end = placeOf(to);
  const x = end.x + end.width / 2 - start.x - start.width / 2, y = end.y + end.height / 2 - start.y - start.height / 2;
  return `translate(${x * share}px, ${y * share}px) scale(${1 + (Math.min(2, end.width / start.width) - 1) * share})`;
}

/** @type {{animation: Animation, undo: () => void} | null} */
let launched = null;
/** How far the launched card had got when its frame was drawn. */
let flownMs = 0;

/**
 * Starts a touched card moving, just as it is. That needs no layout and no painting, so a slow phone shows it a frame
 * sooner than it could the whole move. Returns whether it did.
 * @param {string} card A selector. @param {string} to A selector. @param {string} label What that place is now called.
 */
export function launch(card, to, label) {
  const flyer = document.querySelector(card), target = document.querySelector(to);
  if (launched || !flyer?.parentElement || !target || reducedMotion.matches) return false;
  const transform = [HEAD_START, 1].map((share) => toward(/** @type {Element} */ (flyer.parentElement), target, share));
  const was = target.getAttribute("aria-label") ?? "";
  target.setAttribute("aria-label", label);
  launched = { animation: flyer.animate({ transform }, FLIGHT), undo: () => target.setAttribute("aria-label", was) };
  return true;
}

/** Puts the page back as the last frame left it, for the next to take the flight over. */
export function recall() {
  flownMs = Number(launched?.animation.currentTime ?? 0);
  launched?.animation.cancel();
  launched?.undo();
  launched = null;
}

/**
 * Flies a card, which is already in its place and playable, from where it was.
 * @param {string} card A selector. @param {string} from A selector.
 */
export function fly(card, from) {
  const flyer = document.querySelector(card), source = document.querySelector(from);
  if (!flyer?.parentElement || !source || reducedMotion.matches) return;
  const transform = [toward(flyer.parentElement, source, 1 - HEAD_START), "none"];
  flyer.animate({ transform }, { ...FLIGHT, delay: -flownMs });
}
