"""The page in Chromium: how soon it loads, how soon a tap shows, and whether its races are fair."""

import re
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import mean, median
from typing import Final

from playwright.sync_api import Browser, CDPSession, Page

from benchmarks.keys import RUN_HAND, RUN_KEYS
from benchmarks.stage import deal_for, hosted, spread, verdict
from rig.browser import chromium, join, phone
from rig.proxy import Proxy
from rig.window import Window
from sim.trials import RACE_DEAL

RACES: Final = 15
REACTION_S, LEAD_S = 0.4, 0.020
PHONES: Final = 20

# For each tap: whether the first frame after it had the card in the air, and when that frame was done.
_WATCH_TAPS: Final = """() => {
  window.taps = [];
  addEventListener("pointerdown", (tap) => {
    const before = document.querySelector(".heap")?.ariaLabel;
    if (tap.target.closest(".pile")) requestAnimationFrame(() => {
      const heap = document.querySelector(".heap");
      const isMoving = heap.ariaLabel !== before && heap.querySelector(".top").getAnimations().length > 0;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => taps.push([isMoving, performance.now() - tap.timeStamp]);
      port2.postMessage(0);
    });
  }, true);
}"""
_WATCH_SPIT: Final = """() => new MutationObserver(() => {
  if (document.querySelector(".heap")) window.seenAt ??= (performance.timeOrigin + performance.now()) / 1000;
}).observe(document.body, { childList: true, subtree: true })"""


@contextmanager
def _table(browser: Browser, deal: str, round_trip_ms: float) -> Iterator[tuple[Window, Page, CDPSession]]:
    with hosted(deal, speed=20) as (host, port, _), Proxy(port, round_trip_ms) as proxy:
        page = join(phone(browser), proxy.address)
        page.wait_for_selector(".lobby")
        with page.context:
            yield host, page, page.context.new_cdp_session(page)


def _middle_of(page: Page, pile: int) -> dict[str, float]:
    box = page.locator("button.pile").nth(pile).bounding_box()
    assert box is not None
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def _touch(cdp: CDPSession, point: dict[str, float]) -> float:
    at = time.time()
    cdp.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point], "timestamp": at})
    cdp.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return at


def tap_to_frame() -> bool:
    results = []
    with chromium() as browser:
        for round_trip_ms in 0, 100:
            with _table(browser, deal_for(1, RUN_HAND, "KC"), round_trip_ms) as (host, page, cdp):
                page.evaluate(_WATCH_TAPS)
                cdp.send("Emulation.setCPUThrottlingRate", {"rate": 4})
                for _ in range(4):
                    page.locator("[data-command=ready]").tap()
                    host.type(" ")
                    page.wait_for_selector(".heap")
                    points = [_middle_of(page, pile) for pile in range(5)]
                    for key in RUN_KEYS:
                        time.sleep(0.25)
                        _touch(cdp, points["asdfg".index(key)])
                    host.wait_for("wins")
                taps = page.evaluate("taps")
            on_time = sum(is_moving for is_moving, _ in taps)
            line = f"{round_trip_ms} ms: {on_time} of {len(taps)} taps moved in the next frame; target 95%"
            print(f"from the touch until that frame was made: {spread([ms for _, ms in taps])}")
            results.append(verdict(line, on_time >= 0.95 * len(taps)))
    return all(results)


def _race(browser: Browser, quicker: int, round_trip_ms: float) -> tuple[bool, float]:
    """Whether the quicker player won, and by how much the margin shown flattered the terminal."""
    with _table(browser, RACE_DEAL, round_trip_ms) as (host, page, cdp):
        page.evaluate(_WATCH_SPIT)
        page.locator("[data-command=ready]").tap()
        host.send(" ")
        host.wait_until(lambda: host.first_read_of("K♣"))
        to_wall_clock = time.time() - time.perf_counter()
        time.sleep(0.15)
        seen = [
            (host.first_read_of("K♣") or 0) + to_wall_clock,
            page.evaluate("seenAt"),
        ]
        point, due = (
            _middle_of(page, 0),
            [seen[seat] + REACTION_S + LEAD_S * (seat != quicker) for seat in (0, 1)],
        )

        def press() -> float:
            time.sleep(max(0, due[0] - time.time()))
            return host.send("a") + to_wall_clock

        with ThreadPoolExecutor(1) as pool:
            pressing = pool.submit(press)
            time.sleep(max(0, due[1] - time.time()))
            browser_s, terminal_s = _touch(cdp, point) - seen[1], pressing.result() - seen[0]
        shown = host.wait_for(r"(Ann|Bo) was (\d+) ms quicker|Dead heat")
    terminal_lead_ms = int(shown[2] or 0) * (1 if shown[1] == "Ann" else -1)
    return shown[1] == ("Ann", "Bo")[quicker], terminal_lead_ms - 1000 * (browser_s - terminal_s)


def staged_races() -> bool:
    results = []
    errors: list[float] = []
    with chromium() as browser:
        for round_trip_ms in 20, 100:
            for quicker, who in enumerate(("terminal", "browser")):
                races = [_race(browser, quicker, round_trip_ms) for _ in range(RACES)]
                wins, errors = sum(has_won for has_won, _ in races), errors + [error for _, error in races]
                line = f"{who} 20 ms quicker, {round_trip_ms} ms: won {wins} of {RACES}; target 95%"
                results.append(verdict(line, wins >= 0.95 * RACES))
    line = f"the terminal's bias {mean(errors):+.1f} ms, worst {max(map(abs, errors)):.1f} ms; target 5"
    return verdict(line, abs(mean(errors)) < 5) and all(results)


def _load(browser: Browser, port: int) -> tuple[float, int]:
    # The proxy accepts at once, so it is told to add the round trip that a real connection takes to open.
    with Proxy(port, 50, opening_trips=1) as proxy, (page := phone(browser)).context:
        began = time.perf_counter()
        page.goto(f"http://{proxy.address}", wait_until="commit")
        page.wait_for_function("() => document.querySelector('#name')", polling=5)
        return time.perf_counter() - began, proxy.bytes_carried


def _fetch_page(port: int) -> bool:
    """As a browser does: the page, and then its files on six connections."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(path: str) -> str:
        with opener.open(f"http://127.0.0.1:{port}{path}", timeout=10) as response:
            return str(response.read().decode())

    with ThreadPoolExecutor(6) as pool:
        return all(pool.map(fetch, re.findall(r'href="([^"]+)"', fetch("/"))))


def loading() -> bool:
    with hosted(RACE_DEAL) as (_, port, _), chromium() as browser:
        seconds, sizes = zip(*(_load(browser, port) for _ in range(5)), strict=True)
        line = f"join screen: {median(seconds):.2f} s, {max(sizes) / 1000:.0f} kB; target 1 and 120"
        is_quick = verdict(line, median(seconds) < 1 and max(sizes) < 120_000)
        began = time.perf_counter()
        with ThreadPoolExecutor(PHONES) as pool:
            served = sum(pool.map(_fetch_page, [port] * PHONES))
        line = f"{served} of {PHONES} phones at once got every file, in {time.perf_counter() - began:.1f} s"
        return verdict(line, served == PHONES) and is_quick
