// Screens build plain elements, and `show` changes the page to match. An element that stays is kept, not
// replaced, so a finger that is already down on it, and its focus and animation, all survive the frame.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Strings become text nodes, so a player's name can never be markup.
 * @param {string} selector A tag and its classes, as in "button.primary".
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {...Child} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.filter(Boolean).join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

/** @param {Node} old @param {Node} wanted */
function isSameKind(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) return old.nodeName === wanted.nodeName;
  return old.nodeName === wanted.nodeName && old.getAttribute("data-key") === wanted.getAttribute("data-key");
}

/** @param {Element} parent @param {Node[]} children */
export function show(parent, children) {
  children.forEach((wanted, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(wanted);
    else if (!isSameKind(old, wanted)) old.replaceWith(wanted);
    else if (old instanceof Element && wanted instanceof Element) patch(old, wanted);
    else if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {Element} old @param {Element} wanted */
function patch(old, wanted) {
  if (old.isEqualNode(wanted)) return;
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  show(old, [...wanted.childNodes]);
}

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
