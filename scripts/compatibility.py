"""Installs each released commit, and plays it against the checkout over loopback."""

import subprocess
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Final

import click

from rig.pair import Pair
from rig.proxy import Proxy
from rig.window import SPITNET

RELEASES: Final = ("33d7e8c",)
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


def play(host: str, guest: str, game: str, *, upgrade: bool) -> bool:
    """A match with a cut, a killed guest and a killed host. An upgrade restarts both as the checkout."""
    pair = Pair(speed=15)
    pair.commands = {"host": [host], "guest": [guest]}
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


def trials(commit: str) -> Iterator[tuple[str, bool]]:
    old = install(commit)
    seatings = {
        f"{commit} hosts": (old, SPITNET, False),
        f"{commit} joins": (SPITNET, old, False),
        f"both upgrade from {commit} in mid-match": (old, old, True),
    }
    for (game, options), (seating, (host, guest, upgrade)) in product(GAMES.items(), seatings.items()):
        yield f"{game}, {seating}", play(host, guest, options, upgrade=upgrade)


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
