"""Plays on the page as a person would: by reading its cards, and touching them."""

import time
from random import Random
from typing import Final

from playwright.sync_api import Locator, Page

# Gives the element to tap next, or null. It needs nothing of the page's code, and works in either language.
NEXT_TAP: Final = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const ORDER = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
  const rank = (card) => ORDER.indexOf(card.querySelector(".rank")?.textContent);
  const offered = all(".lobby .primary, .action .primary, .choosing .heap, .signal .heap, .choices button");
  if (offered.length) return offered.find((each) => each.matches(".primary")) ?? offered[0];
  const slot = all(".slot").find((each) => each.querySelector(".offered"));
  if (slot || !document.querySelector(".heap") || document.querySelector(".locked")) return slot ?? null;
  const tops = all(".heap .top").map(rank);
  const piles = all("button.pile"), ranks = piles.map(rank);
  const under = piles.map((each) => +each.firstElementChild.dataset.under);
  const plays = (at) => tops.some((top) => [1, 12].includes(Math.abs(top - ranks[at])));
  const merges = (at) => under.some(Boolean) && ranks.some((other, to) => to !== at && other === ranks[at]);
  const fillsGap = (at) => under[at] && document.querySelector(".near .gap");
  return piles.find((_, at) => ranks[at] >= 0 && (plays(at) || merges(at) || fillsGap(at))) ?? null;
}"""
NEXT_POINT: Final = f"""() => {{
  const next = ({NEXT_TAP})(), box = next?.matches("[aria-disabled]") ? null : next?.getBoundingClientRect();
  return document.querySelector(".result") ? "over" : box && [box.x + box.width / 2, box.y + box.height / 2];
}}"""
MONKEY_GAP_S: Final = 1 / 8
# A busy machine can hold the monkey up, and the page would rightly take that for thumbs at rest.
SKIP_STALLS: Final = """() => {
  const real = performance.now.bind(performance), LONGEST_GAP_MS = 300;
  let skipped = 0, touchedAt = Infinity;
  performance.now = () => Math.min(real() - skipped, touchedAt + LONGEST_GAP_MS);
  addEventListener("pointerdown", () => skipped = real() - (touchedAt = performance.now()), true);
}"""


class Finger:
    """Unlike Playwright's `tap`, it can be held down while the screen changes."""

    def __init__(self, page: Page) -> None:
        self.cdp = page.context.new_cdp_session(page)

    def down(self, x: float, y: float) -> float:
        """Returns the touch's time."""
        touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}], "timestamp": (at := time.time())}
        self.cdp.send("Input.dispatchTouchEvent", touch)
        return at

    def up(self) -> None:
        self.cdp.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def tap(self, x: float, y: float, held_s: float = 0) -> float:
        at = self.down(x, y)
        time.sleep(held_s)
        self.up()
        return at


def middle_of(element: Locator) -> tuple[float, float]:
    box = element.bounding_box()
    assert box is not None
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def play_to_the_end(page: Page, monkey: Random | None = None, patience_s: float = 240) -> int:
    """Returns the number of aimed taps. Between them, and at the result, a monkey drums on the card area."""
    taps, finger, size = 0, Finger(page), page.viewport_size
    assert size is not None
    if monkey:
        page.evaluate(SKIP_STALLS)
    stop_at, is_over = time.monotonic() + patience_s, False
    while (began := time.monotonic()) < stop_at:
        point = None if is_over else page.evaluate(NEXT_POINT)
        if point == "over":
            stop_at, is_over, point = began + 3 * bool(monkey), True, None
        taps += bool(point)
        if monkey and not point and (taps or is_over):
            point = monkey.uniform(0, size["width"]), monkey.uniform(0.3, 1) * size["height"]
        if point:
            finger.tap(point[0], point[1], monkey.uniform(0, 0.1) if monkey else 0.13)
        time.sleep(max(0, began + MONKEY_GAP_S - time.monotonic()))
    if not is_over:
        raise TimeoutError(page.inner_text("body"))
    return taps
