import re
import subprocess
import time
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Final

import click
import pyte

from benchmarks.stage import scratch
from rig.pair import Pair
from rig.proxy import Proxy
from rig.window import PATIENCE_S, SPITNET, Window, environment
from windows.install import FOLDER, PYTHON, ROOT, on_windows

WINE: Final = [
    "env",
    f"WINEPREFIX={FOLDER / 'prefix'}",
    f"WINEPATH={on_windows(PYTHON)};{on_windows(PYTHON / 'Library/bin')}",
    "WINEDLLOVERRIDES=mscoree,mshtml=",
    "WINEDEBUG=-all",
]
WINDOWS_PYTHON: Final = [*WINE, "wine", str(PYTHON / "python.exe")]
GAMES: Final = {
    "Spit": "--rounds 3 --slap --handicap 0:1",
    "Mud Pig": "--game mudpig --mode full --hands 4",
}


def play(host: list[str], guest: list[str], game: str) -> bool:
    """A match with a cut, a killed guest and a killed host."""
    pair = Pair(speed=15)
    pair.commands = {"host": host, "guest": guest}
    with pair.running:
        port = pair.host("host", "--bind", "127.0.0.1", "--port", "0", *game.split())
        proxy = pair.running.enter_context(Proxy(port, 4))
        pair.start("guest", "join", proxy.address)
        pair.play_for(1500)
        proxy.cut()
        pair.play_for(1000)
        pair.kill("guest")
        pair.start("guest", "join", proxy.address)
        so_far = pair.play_for(1000)
        pair.kill("host")
        pair.host("resume")
        return so_far is not None and pair.ends_well(so_far)


def tests() -> Iterator[tuple[str, bool]]:
    command = [*WINDOWS_PYTHON, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider"]
    result = subprocess.run(command, stdin=subprocess.PIPE, capture_output=True, text=True, check=False)
    print(result.stdout[-6000:] + result.stderr[-2000:])
    yield "the tests that can run there", result.returncode == 0


def peers() -> Iterator[tuple[str, bool]]:
    """Each match has a cut, a killed guest and a killed host."""
    shell = "sh", "-c", 'exec "$@" 2>&1 </dev/null', "sh"  # wine can inherit a pipe, but not a file
    windows = [*shell, *WINDOWS_PYTHON, "-m", "spitnet"]
    seatings = {"Windows hosts": (windows, [SPITNET]), "Windows joins": ([SPITNET], windows)}
    for (game, options), (seating, (host, guest)) in product(GAMES.items(), seatings.items()):
        yield f"{game}, {seating}", play(host, guest, options)


def _shows(copy: Path, pattern: str) -> bool:
    give_up_at = time.monotonic() + PATIENCE_S
    while time.monotonic() < give_up_at:
        screen = pyte.Screen(80, 24)
        pyte.ByteStream(screen).feed(copy.read_bytes() if copy.exists() else b"")
        rows = ("".join(cell.data for _, cell in sorted(row.items())) for row in screen.buffer.values())
        if re.search(pattern, "\n".join(rows)):
            return True
        time.sleep(0.1)
    return False


def console() -> Iterator[tuple[str, bool]]:
    """On a Chinese Windows, with code page 936, and with TERM and WT_SESSION set."""
    with scratch() as home:
        copy, deal = home / "copy", ROOT / "tests/deals/match-point.txt"
        shell = "sh", "-c", 'stty susp undef; exec "$@"', "sh"  # or Linux would act on Ctrl-Z itself
        command = [*shell, *WINDOWS_PYTHON, str(Path(__file__).with_name("copying.py")), str(copy)]
        subprocess.run(["localedef", "-i", "zh_CN", "-f", "UTF-8", home / "zh_CN.UTF-8"], check=True)
        env = environment(home, LANG="zh_CN.UTF-8", LOCPATH=str(home), WT_SESSION="1")
        with Window([*command, "hotseat", "--deal", str(deal), "--speed", "10"], env) as window:
            yield "it draws, in Chinese", _shows(copy, "准备好了")
            clears = copy.read_bytes().count(b"\x1b[2J")
            window.type("\x12", " ", "\r")
            yield "a resize redraws", _shows(copy, "7♥") and copy.read_bytes().count(b"\x1b[2J") > clears
            window.type("\x1a")
            yield "Ctrl-Z pauses", _shows(copy, "已暂停")
            window.type("\x1b")
            yield "Esc resumes", _shows(copy, "7♥")
            window.type("a")
            time.sleep(1)
            window.type("m", "\x1b[A", "\r", "小明", "\r")
            yield "an arrow, and typed Chinese", _shows(copy, "给小明改名")
            window.type("\x03")
            yield (
                "Ctrl-C gives the console back",
                window.wait_for_exit() == 130 and _shows(copy, "given back"),
            )


TRIALS: Final[dict[str, Callable[[], Iterator[tuple[str, bool]]]]] = {
    "console": console,
    "peers": peers,
    "tests": tests,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TRIALS)))
def main(names: tuple[str, ...]) -> None:
    """Runs the named trials on Windows Python under wine, or all of them."""
    has_failed = False
    if not (FOLDER / "prefix").exists():
        for command in "wineboot -i", "wine winecfg -v win10":
            subprocess.run([*WINE, *command.split()], check=True, capture_output=True)
    try:
        for name in names or TRIALS:
            for title, has_passed in TRIALS[name]():
                print(f"{title}: {'passed' if has_passed else 'FAILED'}", flush=True)
                has_failed |= not has_passed
    finally:
        subprocess.run([*WINE, "wineserver", "-k"], check=False)
    raise SystemExit(has_failed)


main()
