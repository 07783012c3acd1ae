"""The checkout beside the last release, in turns, so that the machine's load falls on both alike."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen
from typing import Final

from benchmarks.footprint import launch_ms
from benchmarks.keys import plays
from benchmarks.stage import verdict
from compatibility import RELEASES, install, source_of
from rig.window import SPITNET

MOST_RATIO: Final = 1.05
_SIMULATE: Final = """
import sys, time; from sim import trials; from sim.links import LINKS
for seed, _ in enumerate(sys.stdin):
    began = time.process_time()
    simulated_us = trials.equals(seed, LINKS[seed % 4]).simulated_us
    print((time.process_time() - began) * 1e9 / simulated_us, flush=True)
"""


@contextmanager
def _simulator(source: Path) -> Iterator[Callable[[], float]]:
    """Plays one match at each call, and gives the milliseconds that a simulated second took."""
    command, env = [sys.executable, "-c", _SIMULATE], {"PYTHONPATH": f"{source}:{source / 'scripts'}"}
    with Popen(command, cwd=source, env=env, stdin=PIPE, stdout=PIPE, text=True) as process:

        def play() -> float:
            assert process.stdout is not None
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield play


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
    host = "host", "--bind", "127.0.0.1", "--port", "0"
    with _simulator(source_of(RELEASES[-1])) as then, _simulator(Path(__file__).parents[2]) as now:
        results = [_compare("a simulated second", 120, lambda old: [then() if old else now()])]
    results += [
        _compare(
            "host's key to frame", 4, lambda old: [each.frame_ms for each in plays(0, 20, commands[old], 2)]
        ),
        _compare("host's first screen", 21, lambda old: [launch_ms([commands[old], *host], "help")]),
    ]
    return all(results)
