"""Makes the pictures in the docs: screens from the real program, and a plot from the simulator."""

import base64
import io
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, Final

import click
import pyte
from matplotlib.figure import Figure
from PIL import Image

from benchmarks.stage import hosted, scratch
from rig.browser import chromium, join, phone
from rig.camera import photograph
from rig.proxy import Proxy
from rig.window import SPITNET, Window, environment
from sim import trials
from sim.batches import outcomes_of, share
from sim.links import LinkModel

FOLDER: Final = Path("docs/pictures")
FRAME_S: Final = 0.05
PHONE_SIZE: Final = 340, 608  # as tall as the terminal's picture
# Both want the 7H. Bo runs on with 5 and 4; Ann answers with 3 and 2, and then the queen.
DEAL: Final = """
8S 9C 3H AH KS 2H 4H AC 3C JH TD JD 9S AD QH 7H QS 7S KH AS 9H TH 4D QD QC 4C
6D 8C 5D 3D 6C 4S 6H 8D KD TS 7D JC 2S 7C JS KC 2C 2D 5H 3S 5C TC 5S 8H 6S 9D
"""
# Seconds after each player's own sight of the spit, the seat, and the key.
KEYS: Final = (
    (0.85, 1, "a"),
    (0.93, 0, "a"),
    (2.6, 1, "s"),
    (3.1, 1, "d"),
    (3.9, 0, "s"),
    (4.4, 0, "d"),
    (5.0, 0, "g"),
)


def _frames(window: Window, moments: list[float]) -> list[Image.Image]:
    """Plays the window's output back, so that taking pictures can't disturb the race."""
    screen = pyte.Screen(80, 24)
    stream, chunks, frames = pyte.ByteStream(screen), list(window.chunks), []
    for moment in moments:
        while chunks and chunks[0][0] <= moment:
            stream.feed(chunks.pop(0)[1])
        frames.append(photograph(screen))
    return frames


def race() -> None:
    """Ann at a terminal, and Bo on a phone."""
    with hosted(DEAL, speed=1) as (host, port, _), Proxy(port, 200) as proxy, chromium() as browser:
        page = join(phone(browser, PHONE_SIZE), proxy.address)
        filmed: list[tuple[float, str]] = []
        cdp, to_counter = page.context.new_cdp_session(page), time.perf_counter() - time.time()

        def keep(frame: dict[str, Any]) -> None:
            filmed.append((frame["metadata"]["timestamp"] + to_counter, frame["data"]))
            cdp.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

        cdp.on("Page.screencastFrame", keep)
        cdp.send("Page.startScreencast", {"format": "jpeg", "quality": 95})
        page.locator("[data-command=ready]").tap()
        host.type(" ")
        page.wait_for_selector(".heap")
        spat_at = host.first_read_of("K♣") or 0
        for due, seat, key in sorted(
            (spat_at + 0.1 * seat + after_s, seat, key) for after_s, seat, key in KEYS
        ):
            page.wait_for_timeout(1000 * max(0, due - time.perf_counter()))
            page.keyboard.press(key) if seat else host.send(key)
        page.wait_for_timeout(1500)
        cdp.remove_listener("Page.screencastFrame", keep)
        page.wait_for_timeout(100)
        moments = [spat_at - 1.5 + FRAME_S * frame for frame in range(round(7.8 / FRAME_S))]
        terminal = _frames(host, moments)
    terminal[round(2.8 / FRAME_S)].save(FOLDER / "spit.png", optimize=True)
    frames = []
    for moment, left in zip(moments, terminal, strict=True):
        data = next(data for at, data in reversed(filmed) if at <= moment)
        frames.append(Image.new("RGB", (left.width + 8 + PHONE_SIZE[0], left.height), "#555555"))
        frames[-1].paste(left)
        frames[-1].paste(Image.open(io.BytesIO(base64.b64decode(data))), (left.width + 8, 0))
    palette = frames[round(2.8 / FRAME_S)].quantize()
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "race.gif", save_all=True, append_images=rest, duration=1000 * FRAME_S, loop=0)


def mudpig() -> None:
    options = "--game mudpig --players 4 --mode full --seed 5 --level 3 --speed 10"
    with scratch() as home, Window([SPITNET, "solo", *options.split()], environment(home)) as window:
        window.wait_for("press Space")
        window.type(" ")
        window.wait_for("Your turn|You can't")
        photograph(window.screen).save(FOLDER / "mudpig.png", optimize=True)


def board() -> None:
    names = ["Mia", "小明", "Bo", "Eve", "Omar", "Cy", "Dee", "Ines", "Kofi", "Lena", "Tom", "Zoe"]
    options = f"--bind 127.0.0.1 --port 0 --people {len(names)} --speed 8"
    with scratch() as home, ExitStack() as running, chromium() as browser:
        host = running.enter_context(Window([SPITNET, "party", *options.split()], environment(home)))
        address = host.wait_for(r"join (127\.0\.0\.1:\d+)")[1]
        for number, name in enumerate(names):
            bot = f"join {address} --headless --speed 8 --bot {3 + number % 3} --name {name}"
            running.enter_context(Window([SPITNET, *bot.split()], environment(home)))
        page = phone(browser, (1280, 720), is_touch=False)
        page.goto(f"http://{address}/board")
        page.get_by_role("timer").filter(has_text="5:").wait_for(timeout=90_000)
        page.wait_for_selector(".match:nth-of-type(6)")
        page.screenshot(path=FOLDER / "board.png")


def fairness() -> None:
    round_trips_ms, matches = (0, 20, 50, 100, 200, 300), 2000
    figure = Figure(figsize=(7, 3.6), dpi=130, layout="tight")
    axes = figure.subplots()
    for label, trial in ("in order of arrival", trials.equals_by_arrival), ("spitnet", trials.equals):
        links = [LinkModel(ms, min(20, ms / 2)) for ms in round_trips_ms]
        shares = [
            share(outcomes_of(f"{label}, {link}", partial(trial, link_model=link), range(matches)))
            for link in links
        ]
        errors = [1.96 * (each * (100 - each) / matches) ** 0.5 for each in shares]
        axes.errorbar(round_trips_ms, shares, errors, marker="o", capsize=3, label=label)
    axes.axhline(50, color="grey", linewidth=0.8, linestyle=":")
    axes.set(
        xlabel="round trip, ms (mean jitter: half of it, up to 20 ms)",
        ylabel="host's share, %",
        ylim=(40, 100),
    )
    axes.set_title(f"Equal bots, {matches:,} simulated matches a point, 95% intervals", fontsize=10)
    axes.legend(frameon=False)
    figure.savefig(FOLDER / "fairness.png")


PICTURES: Final = {"race": race, "mudpig": mudpig, "board": board, "fairness": fairness}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(PICTURES)))
def main(names: tuple[str, ...]) -> None:
    """Makes the named pictures, or all of them. The plot takes about 40 minutes."""
    for name in names or PICTURES:
        PICTURES[name]()


if __name__ == "__main__":
    main()
