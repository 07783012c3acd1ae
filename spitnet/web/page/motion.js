// Cards in flight.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const FLIGHT_MS = 170;

/** @type {WeakMap<Element, DOMRect>} Measuring makes the browser lay the page out, so each place is measured once. */
let places = new WeakMap();
addEventListener("resize", () => places = new WeakMap());

/** @param {Element} element */
function placeOf(element) {
  const place = places.get(element) ?? element.getBoundingClientRect();
  places.set(element, place);
  return place;
}

/**
 * Flies a card, which is already in its place and playable, from where it was.
 * @param {string} card A selector. @param {string} from A selector.
 */
export function fly(card, from) {
  const flyer = document.querySelector(card), source = document.querySelector(from);
  if (!flyer?.parentElement || !source || reducedMotion.matches) return;
  const end = placeOf(flyer.parentElement), start = placeOf(source);
  const x = start.x + start.width / 2 - end.x - end.width / 2;
  const y = start.y + start.height / 2 - end.y - end.height / 2;
  const scale = Math.min(1, start.width / end.width);
  // It starts a little way along, so that the very first frame shows it moving.
  const transform = [`translate(${x * 0.85}px, ${y * 0.85}px) scale(${scale})`, "none"];
  flyer.animate({ transform }, { duration: FLIGHT_MS, easing: "cubic-bezier(.2, .8, .3, 1)" });
}
