// Screens describe what they want as plain objects, and `show` changes the page by the difference from the last frame.
// It never reads the page, so focus, typed text, animations and a browser's translation all survive the frame.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {{tag: string, attributes: Attributes, children: Child[]}} View */
/** @typedef {View | string | number | false | null | undefined} Child One that is absent still holds its place. */
/** @typedef {{child: Child, node: ChildNode, inner: Shown[]}} Shown */

/**
 * Strings become text nodes, so a player's name can never be markup.
 * @param {string} selector A tag and its classes, as in "button.primary".
 * @param {Attributes} attributes A change of "data-key" makes the element afresh.
 * @param {...Child} children
 * @returns {View}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return { tag: tag || "div", attributes: { class: classes.join(" ").trim() || null, ...attributes }, children };
}

/** @param {Child} child @returns {child is View} */
export const isView = (child) => typeof child === "object" && child !== null;

/** @param {Child} child */
const textOf = (child) => child || child === 0 ? String(child) : "";

/** @param {Element} element @param {Attributes} old @param {Attributes} wanted */
function setAttributes(element, old, wanted) {
  for (const name in { ...old, ...wanted }) {
    const value = wanted[name] ?? false;
    if (value === (old[name] ?? false)) continue;
    if (value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** @param {Child} child @returns {Shown} */
function create(child) {
  if (!isView(child)) return { child, node: document.createTextNode(textOf(child)), inner: [] };
  const node = document.createElement(child.tag);
  setAttributes(node, {}, child.attributes);
  return { child, node, inner: show(node, [], child.children) };
}

/** @param {Child} one @param {Child} other */
const isSameElement = (one, other) =>
  isView(one) && isView(other) && one.tag === other.tag && one.attributes["data-key"] === other.attributes["data-key"];

/** @param {Element} parent @param {Shown[]} shown What this returned last time. @param {Child[]} children */
export function show(parent, shown, children) {
  let isTranslated = false;
  /** @param {Shown} old */
  const nodeOf = ({ node }) => {
    isTranslated ||= node.parentNode !== parent;
    return node;
  };
  /** @type {Shown[]} */
  const updated = children.map((child, index) => {
    const old = shown[index];
    if (old && isView(old.child) && isView(child) && isSameElement(old.child, child)) {
      const node = /** @type {Element} */ (old.node);
      setAttributes(node, old.child.attributes, child.attributes);
      return { child, node, inner: show(node, old.inner, child.children) };
    }
    if (old && !isView(old.child) && !isView(child)) {
      if (textOf(old.child) === textOf(child)) return old;
      nodeOf(old).nodeValue = textOf(child);
      return { ...old, child };
    }
    const fresh = create(child);
    if (old) nodeOf(old).replaceWith(fresh.node);
    else parent.append(fresh.node);
    return fresh;
  });
  for (const old of shown.slice(children.length)) nodeOf(old).remove();
  // A translator has put its own nodes in place of these, and they are now out of date.
  if (isTranslated) parent.replaceChildren(...updated.map(({ node }) => node));
  return updated;
}
