"""A party of a hundred between real processes, with the board in the host's terminal and on a page."""

import asyncio
import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any, Final, NamedTuple

import psutil

from benchmarks.stage import scratch, spread, verdict
from rig.guests import Tally, invite
from rig.window import SPITNET, Window, environment

WARM_UP_S: Final = 8
# Fifty matches at once, at a minute each.
HOURS_MATCHES: Final = 3000


class Run(NamedTuple):
    confirmed_ms: list[float]
    cpu: float  # as a share of a core
    megabytes: float
    bytes_per_second: float  # to each phone


@contextmanager
def _party(*options: object) -> Iterator[tuple[psutil.Process, int]]:
    command = [SPITNET, "party", "--bind", "127.0.0.1", "--port", "0", "--minutes", "600", *map(str, options)]
    with scratch() as home, Window(command, environment(home), (120, 36)) as host:
        yield psutil.Process(host.process.pid), int(host.wait_for(r"join 127\.0\.0\.1:(\d+)")[1])


async def _wait(guests: list[asyncio.Task[None]], seconds: float, is_done: Callable[[], bool] = bool) -> None:
    stop_at = time.monotonic() + seconds
    while time.monotonic() < stop_at and not is_done():
        if any(guest.done() for guest in guests):
            raise RuntimeError(
                f"a guest was lost: {next(each for each in guests if each.done()).exception()!r}"
            )
        await asyncio.sleep(0.25)


async def _measure(people: int, seconds: float, **options: Any) -> Run:
    with _party(*() if options.get("practises") else ("--people", people)) as (host, port):
        guests = invite(port, people, tally := Tally(), **options)
        await _wait(guests, WARM_UP_S)
        gc.disable()  # a pause here would delay a hundred guests at once, as nothing does to real ones
        tally.confirmed_ms, tally.bytes_to_phones, used = [], 0, sum(host.cpu_times()[:2])
        await _wait(guests, seconds)
        gc.enable()
        cpu, megabytes = (sum(host.cpu_times()[:2]) - used) / seconds, host.memory_info().rss / 1e6
        return Run(tally.confirmed_ms, cpu, megabytes, tally.bytes_to_phones / seconds / (people // 2))


def hundred() -> bool:
    two, ten, many = (asyncio.run(_measure(*each)) for each in [(2, 90), (10, 20), (100, 90)])
    practice = asyncio.run(_measure(100, 15, practises=True))
    print(f"to a confirmed move: alone, {spread(two.confirmed_ms)}; with 100, {spread(many.confirmed_ms)}")
    ratio = median(many.confirmed_ms) / median(two.confirmed_ms)
    slowest, slowest_alone = (
        sorted(each.confirmed_ms)[len(each.confirmed_ms) * 99 // 100] for each in (many, two)
    )
    traffic, megabytes = many.bytes_per_second / two.bytes_per_second, max(many.megabytes, practice.megabytes)
    return all(
        [
            verdict(f"the median is {ratio:.2f} times; target 1.5", ratio <= 1.5),
            verdict(f"p99 is {slowest / slowest_alone:.2f} times; target 3", slowest <= 3 * slowest_alone),
            verdict(
                f"CPU: {many.cpu:.1%}, {many.cpu / ten.cpu:.1f} times that of 10; target 10",
                many.cpu <= 10 * ten.cpu,
            ),
            verdict(
                f"{many.megabytes:.0f} MB, or {practice.megabytes:.0f} in practice; target 120",
                megabytes < 120,
            ),
            verdict(
                f"{many.bytes_per_second:.0f} B/s to a phone, {traffic:.2f} times that of 2; target 1.5",
                traffic <= 1.5,
            ),
        ]
    )


async def _hour() -> bool:
    with _party("--people", 100, "--speed", 20) as (host, port):
        guests, sizes = invite(port, 100, tally := Tally(), speed=20), []
        for matches in HOURS_MATCHES // 10, HOURS_MATCHES:
            await _wait(guests, 900, lambda: tally.results >= 2 * matches)  # noqa: B023
            sizes.append((tally.results // 2, host.memory_info().rss / 1000))
    (first, first_kb), (last, last_kb) = sizes
    each_kb = (last_kb - first_kb) / (last - first)
    line = f"after {last} matches: {last_kb / 1000:.0f} MB, and {each_kb:.1f} kB a match; targets 120 and 5"
    return verdict(line, last >= HOURS_MATCHES and last_kb < 120_000 and each_kb < 5)


def hour() -> bool:
    return asyncio.run(_hour())
