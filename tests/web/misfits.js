// What is wrong with the page's layout: text over text, anything out of reach, and buttons too small for a finger.

// deno-lint-ignore no-unused-vars
const misfits = () => {
  const faults = [], lines = [];
  const scrolls = (element, axis) => /auto|scroll/.test(getComputedStyle(element)[`overflow${axis}`]);

  /** Its box as far as it shows now. It notes a fault if no scrolling could show the rest. */
  function showing(what, box, parent) {
    const shown = { left: box.left, right: box.right, top: box.top, bottom: box.bottom };
    for (const [axis, start, end, size] of [["X", "left", "right", "Width"], ["Y", "top", "bottom", "Height"]]) {
      let isReachable = false;
      for (let each = parent; each !== document.body; each = each.parentElement) {
        if (each.id !== "app" && getComputedStyle(each)[`overflow${axis}`] === "visible") continue;
        const frame = each.getBoundingClientRect(),
          from = frame[start] - each[axis === "X" ? "scrollLeft" : "scrollTop"];
        // A sheet that scrolled sideways would be a fault in itself.
        const canScroll = scrolls(each, axis) && (axis === "Y" || each.matches(".wide"));
        const to = canScroll ? from + each[`scroll${size}`] : frame[end];
        if (!isReachable && (box[start] < from - 2 || box[end] > to + 2)) faults.push(`cut off: ${what}`);
        isReachable ||= canScroll;
        shown[start] = Math.max(shown[start], frame[start]);
        shown[end] = Math.min(shown[end], frame[end]);
      }
    }
    return shown;
  }

  const texts = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode());) {
    const parent = node.parentElement, range = document.createRange();
    if (!node.data.trim() || parent.closest(".unseen, .card") || !parent.checkVisibility()) continue;
    range.selectNode(node);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      const ink = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
      lines.push({ node, what: node.data, box: showing(node.data, ink, parent) });
    }
  }
  for (const each of document.querySelectorAll("button, input, .card:not(.beneath)")) {
    if (!each.checkVisibility()) continue;
    const box = each.getBoundingClientRect(), what = `<${each.className}> ${each.textContent}`;
    const shown = showing(what, box, each.parentElement), finger = Math.min(innerWidth, innerHeight) > 300 ? 44 : 24;
    if (each.matches("button") && Math.min(box.width, box.height) < finger - 0.5) faults.push(`too small: ${what}`);
    if (!each.matches(".pile, .slot, .heap")) lines.push({ node: each, what, box: shown });
  }
  for (const [index, one] of lines.entries()) {
    for (const other of lines.slice(0, index)) {
      const across = Math.min(one.box.right, other.box.right) - Math.max(one.box.left, other.box.left);
      const down = Math.min(one.box.bottom, other.box.bottom) - Math.max(one.box.top, other.box.top);
      const isMeant = one.node.contains(other.node) || other.node.parentElement.matches(".named");
      if (across > 2 && down > 2 && !isMeant) faults.push(`overlap: ${one.what} / ${other.what}`);
    }
  }
  const lists = [".players .chip", ".who .chip", ".seat b", ".choices button", ".figures .chip", ".lane .name"];
  for (const selector of [...lists, ".ranks th"]) {
    const names = [...document.querySelectorAll(selector)].map((each) => each.textContent);
    if (new Set(names).size < names.length) faults.push(`alike: ${names}`);
  }
  return [...new Set(faults)];
};
