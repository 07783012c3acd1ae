// When each control may be used. A touch that comes before the player can have seen a control was meant for another.

import { isView } from "./dom.js";

/** @import { Child, View } from "./dom.js" */
/** @import { Time } from "./types.js" */
/** @typedef {{label: string, isQuick: boolean, usableAt: number}} Control */

// Longer than the gap in a double tap.
const SEEN_US = 350_000;
// In a race, only what is quicker than anybody can react is ignored.
const QUICK_SEEN_US = 100_000, QUICK_AGAIN_US = 220_000;
// A screen that came unasked waits this long, and then until the thumbs have been still for a moment.
const UNASKED_US = 1_200_000, STILL_US = 700_000;
// After this long it has been seen, and steady taps are somebody trying its button. Drumming is still ignored.
const READ_US = 5_000_000;

/** @param {Child} child @returns {string} */
const labelOf = (child) =>
  isView(child) ? String(child.attributes["aria-label"] ?? child.children.map(labelOf).join("")) : String(child);

export class Guard {
  /** @type {Map<string, Control>} Those on the screen, by what they mean. */
  controls = new Map();
  /** @type {unknown} */
  screen = null;
  shownAt = 0;
  settledAt = 0;
  stillUs = 0;
  keyedAt = -Infinity;

  /**
   * Notes a frame's controls, and marks those that can't be used yet.
   * @param {View} view @param {Time} time @param {boolean} isAsked If it is a new screen, the player asked for it.
   */
  review(view, time, isAsked) {
    const screen = view.attributes["data-key"];
    if (screen !== this.screen) {
      const [waitUs, stillUs] = screen === "play" ? [0, 0] : isAsked ? [SEEN_US, SEEN_US] : [UNASKED_US, STILL_US];
      Object.assign(this, { screen, shownAt: time.now, settledAt: time.now + waitUs, stillUs, controls: new Map() });
    }
    const known = this.controls;
    this.controls = new Map();
    /** @param {Child} child */
    const visit = (child) => {
      if (!isView(child)) return;
      const { attributes } = child, meaning = attributes["data-tap"] ?? attributes["data-command"];
      if (typeof meaning !== "string") return child.children.forEach(visit);
      const label = labelOf(child), isQuick = Boolean(attributes["data-quick"]), old = known.get(meaning);
      const control = old?.label === label && old.isQuick === isQuick
        ? old
        : { label, isQuick, usableAt: Math.max(old?.usableAt ?? 0, time.now + (isQuick ? QUICK_SEEN_US : SEEN_US)) };
      this.controls.set(meaning, control);
      if (!isQuick && time.isBefore(Math.max(control.usableAt, this.settledAt))) attributes["aria-disabled"] = "true";
    };
    visit(view);
  }

  /**
   * A finger has come down. Returns the control under it, if that may be used.
   * @param {number} now @param {string} meaning Empty if it is on no control.
   */
  touch(now, meaning) {
    const control = this.controls.get(meaning);
    if (now >= this.settledAt) return control && now >= control.usableAt ? control : null;
    this.settledAt = Math.max(this.settledAt, now + (now < this.shownAt + READ_US ? this.stillUs : SEEN_US));
    return null;
  }

  /** Whether a key may act. It is on no button by accident, so only one in a flurry is in doubt. @param {number} now */
  press(now) {
    const isLone = now - this.keyedAt > STILL_US, isSettled = now >= this.settledAt;
    this.keyedAt = now;
    this.touch(now, "");
    return isLone || isSettled;
  }

  /** Whether the control is still the one that was touched. @param {number} now @param {string} meaning @param {Control} control */
  use(now, meaning, control) {
    control.usableAt = now + (control.isQuick ? QUICK_AGAIN_US : SEEN_US);
    return this.controls.get(meaning) === control;
  }
}
