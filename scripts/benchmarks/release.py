"""The checkout beside the last release, in turns, so that the machine's load falls on both alike."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Final

from benchmarks.footprint import launch_ms
from benchmarks.keys import plays
from benchmarks.stage import verdict
from compatibility import RELEASES, install, source_of
from rig.window import SPITNET

MOST_RATIO: Final = 1.05
_SIMULATE: Final = """
import time; from sim import trials; from sim.links import LINKS
began = time.process_time()
simulated_us = sum(trials.equals(seed, LINKS[seed % 4]).simulated_us for seed in range(16))
print((time.process_time() - began) * 1e9 / simulated_us)
"""


def _simulation_ms(source: Path) -> list[float]:
    env = {**os.environ, "PYTHONPATH": f"{source}:{source / 'scripts'}"}
    return [float(subprocess.check_output([sys.executable, "-c", _SIMULATE], cwd=source, env=env))]


def _compare(title: str, turns: int, measure: Callable[[bool], list[float]]) -> bool:
    samples: dict[bool, list[float]] = {True: [], False: []}
    for turn in range(turns):
        for is_release in (True, False)[:: 1 if turn % 2 else -1]:
            samples[is_release] += measure(is_release)
    then, now = median(samples[True]), median(samples[False])
    line = f"{title}: {now:.2f} ms, {now / then:.2f} of the release's {then:.2f}; target {MOST_RATIO}"
    return verdict(line, now <= MOST_RATIO * then)


def against_release() -> bool:
    commands = {True: install(RELEASES[-1]), False: SPITNET}
    sources = {True: source_of(RELEASES[-1]), False: Path(__file__).parents[2]}
    host = "host", "--bind", "127.0.0.1", "--port", "0"
    results = [
        _compare(
            "host's key to frame", 4, lambda old: [ms for ms, _ in plays(0, 20, commands[old], matches=2)]
        ),
        _compare("host's first screen", 21, lambda old: [launch_ms([commands[old], *host], "help")]),
        _compare("a simulated second", 5, lambda old: _simulation_ms(sources[old])),
    ]
    return all(results)
