"""Installs each released commit, and plays it against the checkout over loopback."""

import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from typing import Final

import click

from benchmarks.stage import hosted, scratch
from rig.pair import Pair
from rig.proxy import Proxy
from rig.window import SPITNET, Window, environment
from sim.trials import RACE_DEAL

RELEASES: Final = ("33d7e8c",)
DOWN, ESCAPE = "\x1b[B", "\x1b"
GAMES: Final = {"Spit": "--rounds 3", "Mud Pig": "--game mudpig --mode full --hands 4"}


def source_of(commit: str) -> Path:
    return Path(__file__).parents[1] / f".venv-release-{commit}" / "source"


def install(commit: str) -> str:
    """Returns its command."""
    source = source_of(commit)
    if not (command := source.parent / "bin/spitnet").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", source.parent], check=True)
        source.mkdir()
        tree = subprocess.check_output(["git", "archive", commit], cwd=source.parents[1])
        subprocess.run(["tar", "-x", "-C", source], input=tree, check=True)
        subprocess.run([command.with_name("pip"), "install", "-qq", "--editable", source], check=True)
    return str(command)


def play(host: list[str], guest: list[str], game: str, *, upgrade: bool) -> bool:
    """A match with a cut, a killed guest and a killed host. An upgrade restarts both as the checkout."""
    pair = Pair(speed=15)
    pair.commands = {"host": host, "guest": guest}
    with pair.running:
        port = pair.host("host", "--bind", "127.0.0.1", "--port", "0", *game.split())
        proxy = pair.running.enter_context(Proxy(port, 4))
        pair.start("guest", "join", proxy.address)
        if upgrade:
            pair.commands = {"host": [SPITNET], "guest": [SPITNET]}
        pair.play_for(1500)
        proxy.cut()
        pair.play_for(1000)
        pair.kill("guest")
        pair.start("guest", "join", proxy.address)
        so_far = pair.play_for(1000)
        pair.kill("host")
        pair.host("resume")
        return so_far is not None and pair.ends_well(so_far)


def sits_in_a_roomful(old: str) -> bool:
    """It plays through a change of game and a resignation, and is refused only what it can't do."""
    with scratch() as home, ExitStack() as running:

        def start(*command: str) -> Window:
            return running.enter_context(Window(list(command), environment(home / secrets.token_hex(4))))

        def hosting(*options: str) -> tuple[Window, str]:
            window = start(SPITNET, "host", "--bind", "127.0.0.1", "--port", "0", "--speed", "10", *options)
            return window, window.wait_for(r"join (127\.0\.0\.1:\d+)")[1]

        host, address = hosting()
        guest = start(old, "join", address, "--name", "Old")
        host.wait_for("Old +from")
        start(old, "join", address).wait_for("full")
        host.type("h")
        for _ in "handicap", "slap", "computer players":
            host.type("\r")
            host.wait_for("Old's spitnet can't")
            host.type(DOWN)
        host.type(DOWN, DOWN, "\r", ESCAPE)
        for game, sign in ("Mud Pig", "hand 1"), ("Spit", "Round 1"):
            guest.wait_for(f"spitnet +{game}(?s:.*)press Space")
            host.wait_for("Old +from")
            for window in guest, host:
                window.type(" ")
            host.wait_for(sign)
            host.type(ESCAPE)
            host.wait_for("resign")
            host.type("r", "y")
            guest.wait_for("Old wins(?s:.*)(pigs|races)")
            host.type("m", "\r", ESCAPE)
        start(old, "join", hosting("--private")[1]).wait_for("(?i)upgrade")
        for rules in "--handicap auto", "--slap", "--game speed":
            start(old, "join", hosting(*rules.split())[1]).wait_for("(?i)upgrade")
        _, address = hosting("--watch", "--rounds", "2")
        play = "join", address, "--headless", "--bot", "4", "--speed", "15"
        for window in [start(old, *play), start(SPITNET, *play)]:
            window.wait_for("winner: ")
        return guest.process.poll() is None


def cannot_be_watched(old: str) -> bool:
    with hosted(RACE_DEAL, command=old) as (host, port, home):
        command = [SPITNET, "watch", f"127.0.0.1:{port}", "--headless", "--name", "Zed"]
        watch = subprocess.run(command, env=environment(home), capture_output=True, text=True, check=False)
        return watch.returncode == 1 and "must upgrade" in watch.stderr and "Zed" not in host.text


def trials(commit: str) -> Iterator[tuple[str, bool]]:
    old = install(commit)
    yield f"{commit} joins a roomful", sits_in_a_roomful(old)
    yield f"{commit} is watched", cannot_be_watched(old)
    seatings = {
        f"{commit} hosts": (old, SPITNET, False),
        f"{commit} joins": (SPITNET, old, False),
        f"both upgrade from {commit} in mid-match": (old, old, True),
    }
    for (game, options), (seating, (host, guest, upgrade)) in product(GAMES.items(), seatings.items()):
        yield f"{game}, {seating}", play([host], [guest], options, upgrade=upgrade)


@click.command()
@click.argument("commits", nargs=-1)
def main(commits: tuple[str, ...]) -> None:
    """Plays the given commits, or every release, in either seat and both games."""
    has_failed = False
    for commit in commits or RELEASES:
        for title, has_passed in trials(commit):
            print(f"{title}: {'passed' if has_passed else 'FAILED'}", flush=True)
            has_failed |= not has_passed
    raise SystemExit(has_failed)


if __name__ == "__main__":
    main()
