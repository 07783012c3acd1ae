"""Plays on the page as a person would: by reading the names of its buttons, and tapping them."""

import time
from typing import Final

from playwright.sync_api import Page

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
  const under = piles.map((each) => +each.firstChild.dataset.under);
  const plays = (at) => tops.some((top) => [1, 12].includes(Math.abs(top - ranks[at])));
  const merges = (at) => under.some(Boolean) && ranks.some((other, to) => to !== at && other === ranks[at]);
  const fillsGap = (at) => under[at] && document.querySelector(".near .gap");
  return piles.find((_, at) => ranks[at] >= 0 && (plays(at) || merges(at) || fillsGap(at))) ?? null;
}"""
_NEXT_POINT: Final = f"""() => {{
  const box = ({NEXT_TAP})()?.getBoundingClientRect();
  return document.querySelector(".result") ? "over" : box && [box.x + box.width / 2, box.y + box.height / 2];
}}"""


def take_turn(page: Page) -> bool | None:
    """Whether there was anything to tap. None once the match is over."""
    if (point := page.evaluate(_NEXT_POINT)) == "over":
        return None
    if point:
        page.touchscreen.tap(*point)
    return bool(point)


def play_to_the_end(page: Page, patience_s: float = 120) -> int:
    """Returns the number of taps."""
    taps, give_up_at = 0, time.monotonic() + patience_s
    while (has_tapped := take_turn(page)) is not None:
        if time.monotonic() > give_up_at:
            raise TimeoutError(page.inner_text("body"))
        taps += has_tapped
        page.wait_for_timeout(30)
    return taps
