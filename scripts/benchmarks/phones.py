"""The page in Chromium: how soon it loads, how soon a tap shows, and whether its races are fair."""

import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import product
from statistics import mean, median
from typing import Final

from playwright.sync_api import Browser, Page

from benchmarks.baseline import BASELINE, baseline
from benchmarks.keys import RUN_HAND, RUN_KEYS
from benchmarks.stage import deal_for, hosted, spread, verdict
from rig.browser import chromium, join, phone, without_websockets
from rig.proxy import Proxy
from rig.thumbs import Finger, middle_of
from rig.window import SPITNET, Window
from sim.trials import RACE_DEAL

RACES: Final = 10
REACTION_S, LEAD_S = 0.4, 0.020
PHONES, REAL_PHONES = 100, 10
MOST_TAP_RATIO: Final = 0.55
TAP_HELD_S: Final = 0.08

# For each tap: whether the first frame after it had the card in the air, and when that frame was done.
_WATCH_TAPS: Final = """() => {
  window.taps = [];
  addEventListener("pointerdown", (tap) => {
    const before = document.querySelector(".heap")?.ariaLabel;
    if (tap.target.closest(".pile")) requestAnimationFrame(() => {
      const heap = document.querySelector(".heap");
      const cards = [heap.querySelector(".top"), tap.target.closest(".pile")?.querySelector(".card")];
      const isMoving = heap.ariaLabel !== before && cards.some((card) => card?.getAnimations().length);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => taps.push([isMoving, performance.now() - tap.timeStamp]);
      port2.postMessage(0);
    });
  }, true);
}"""
# The same for a page with nothing on it, which is as quick as this browser can be.
_WATCH_BLANK: Final = """() => {
  window.taps = [];
  addEventListener("pointerdown", (tap) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => taps.push(performance.now() - tap.timeStamp);
    port2.postMessage(0);
  }));
}"""
_WATCH_SPIT: Final = """() => new MutationObserver(() => {
  if (document.querySelector(".heap")) window.seenAt ??= (performance.timeOrigin + performance.now()) / 1000;
}).observe(document.body, { childList: true, subtree: true })"""


@contextmanager
def _table(page: Page, deal: str, round_trip_ms: float, command: str = SPITNET) -> Iterator[Window]:
    # The proxy accepts at once, so it is told to add the round trip that a real connection takes to open.
    with (
        hosted(deal, 20, command) as (host, port, _),
        Proxy(port, round_trip_ms, opening_trips=1) as proxy,
        page.context,
    ):
        join(page, proxy.address).wait_for_selector(".lobby")
        yield host


def _taps(browser: Browser, command: str, round_trip_ms: float) -> list[tuple[bool, float]]:
    with _table(page := phone(browser), deal_for(1, RUN_HAND, "KC"), round_trip_ms, command) as host:
        finger = Finger(page)
        page.evaluate(_WATCH_TAPS)
        finger.cdp.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for _ in range(2):
            page.locator("[data-command=ready]").tap()
            host.type(" ")
            page.wait_for_selector(".heap")
            points = [middle_of(page.locator("button.pile").nth(pile)) for pile in range(5)]
            for key in RUN_KEYS:
                time.sleep(0.3)
                finger.tap(*points["asdfg".index(key)], TAP_HELD_S)
            host.wait_for("wins")
        return list(page.evaluate("taps"))


def _blank_taps(browser: Browser) -> list[float]:
    with (page := phone(browser)).context:
        finger = Finger(page)
        page.evaluate(_WATCH_BLANK)
        finger.cdp.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for _ in RUN_KEYS * 2:
            time.sleep(0.3)
            finger.tap(100, 100, TAP_HELD_S)
        return list(page.evaluate("taps"))


def tap_to_frame() -> bool:
    """In turns with the baseline, so that the machine's load falls on both alike."""
    now, then, blank_ms = [], [], []
    with chromium() as browser, baseline() as old:
        for round_trip_ms in 0, 100, 0, 100:
            now += _taps(browser, SPITNET, round_trip_ms)
            then += _taps(browser, old, round_trip_ms)
            blank_ms += _blank_taps(browser)
    now_ms, then_ms = ([ms for _, ms in taps] for taps in (now, then))
    print(f"from the touch until its frame was made: {spread(now_ms)}; {BASELINE}: {spread(then_ms)}")
    print(f"on a blank page: {spread(blank_ms)}, {median(blank_ms) / median(then_ms):.2f} of the baseline's")
    ratio, on_time = median(now_ms) / median(then_ms), sum(is_moving for is_moving, _ in now)
    is_quick = verdict(f"{ratio:.2f} of the baseline's; target {MOST_TAP_RATIO}", ratio <= MOST_TAP_RATIO)
    line = f"{on_time} of {len(now)} taps moved in the next frame; target 95%"
    return verdict(line, on_time >= 0.95 * len(now)) and is_quick


def _race(page: Page, quicker: int, round_trip_ms: float) -> tuple[bool, float]:
    """Whether the quicker player won, and by how much the margin shown flattered the terminal."""
    with _table(page, RACE_DEAL, round_trip_ms) as host:
        finger = Finger(page)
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
        point = middle_of(page.locator("button.pile").first)
        due = [seen[seat] + REACTION_S + LEAD_S * (seat != quicker) for seat in (0, 1)]

        def press() -> float:
            time.sleep(max(0, due[0] - time.time()))
            return host.send("a") + to_wall_clock

        with ThreadPoolExecutor(1) as pool:
            pressing = pool.submit(press)
            time.sleep(max(0, due[1] - time.time()))
            browser_s, terminal_s = finger.tap(*point) - seen[1], pressing.result() - seen[0]
        shown = host.wait_for(r"(Ann|Bo) was (\d+) ms quicker|Dead heat")
    terminal_lead_ms = int(shown[2] or 0) * (1 if shown[1] == "Ann" else -1)
    return shown[1] == ("Ann", "Bo")[quicker], terminal_lead_ms - 1000 * (browser_s - terminal_s)


def staged_races() -> bool:
    results = []
    errors: list[float] = []
    with chromium() as browser:
        for link, prepare in ("WebSocket", lambda page: page), ("plain HTTP", without_websockets):
            won = []
            for round_trip_ms, quicker, _ in product((20, 100), (0, 1), range(RACES)):
                has_won, error = _race(prepare(phone(browser)), quicker, round_trip_ms)
                won.append(has_won)
                errors.append(error)
            line = f"{link}, a 20 ms lead either way: the quicker won {sum(won)} of {len(won)}; target 95%"
            results.append(verdict(line, mean(won) >= 0.95))
    line = f"the terminal's bias {mean(errors):+.1f} ms, worst {max(map(abs, errors)):.1f} ms; target 5"
    return verdict(line, abs(mean(errors)) < 5) and all(results)


def _load(browser: Browser, port: int) -> tuple[float, int]:
    with Proxy(port, 50, opening_trips=1) as proxy, (page := phone(browser)).context:
        began = time.perf_counter()
        page.goto(f"http://{proxy.address}", wait_until="commit")
        page.wait_for_function("() => document.querySelector('#name')", polling=5)
        return time.perf_counter() - began, proxy.bytes_carried


def _load_together(browser: Browser, port: int) -> int:
    """How many get there. A few are real pages, and the rest make the one request that a page needs."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(_: int) -> bool:
        with opener.open(f"http://127.0.0.1:{port}", timeout=10) as response:
            return bool(response.read().endswith(b"</html>\n"))

    pages = [phone(browser) for _ in range(REAL_PHONES)]
    with ThreadPoolExecutor(PHONES) as pool:
        for page in pages:
            page.evaluate("(link) => void setTimeout(() => location = link)", f"http://127.0.0.1:{port}")
        whole = sum(pool.map(fetch, range(PHONES - REAL_PHONES)))
    return whole + sum(bool(page.wait_for_selector("#name")) for page in pages)


def loading() -> bool:
    with hosted(RACE_DEAL) as (_, port, _), chromium() as browser:
        seconds, sizes = zip(*(_load(browser, port) for _ in range(5)), strict=True)
        line = f"join screen: {median(seconds):.2f} s, {max(sizes) / 1000:.0f} kB; target 1 and 120"
        is_quick = verdict(line, median(seconds) < 1 and max(sizes) < 120_000)
        began = time.perf_counter()
        served = _load_together(browser, port)
        line = f"{served} of {PHONES} phones at once got the page, in {time.perf_counter() - began:.1f} s"
        return verdict(line, served == PHONES) and is_quick
