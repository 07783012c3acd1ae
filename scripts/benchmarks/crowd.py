"""A table of 32: what the onlookers cost the two who are playing, and the host."""

import multiprocessing
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from random import Random
from statistics import median
from typing import Any, Final

import psutil

from benchmarks.stage import hosted, spread, verdict
from sim.trials import RACE_DEAL
from spitnet.games.racing.state import Fumble, Phase
from spitnet.games.spit.game import SPIT
from spitnet.netcode.messages import Event, Message, Probe
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.rules.room import Move, Ready

ONLOOKERS: Final = 29  # with the host and the two players, 32
DEAF: Final = 10  # of those, how many never read
MOVES: Final = 150
# Between moves. A steady gap could land every move on the onlookers' batch, or none.
GAP_S: Final = 0.01, 0.07


class Caller:
    def __init__(self, port: int, role: m.Role) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=10)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.messages = self._read()
        self.send(m.Hello(m.MAGIC, m.VERSIONS, "Guest", role=role))

    def send(self, message: Message) -> None:
        self.socket.sendall(wire.frame(message))

    def _read(self) -> Iterator[Any]:
        frames = wire.FrameReader(wire.MAX_HOST_FRAME_BYTES)
        while data := self.socket.recv(65536):
            yield from (wire.unpack(body, wire.from_host(SPIT)) for body in frames.feed(data))

    def wait_for(self, kind: type) -> Any:
        return next(each for each in self.messages if isinstance(each, kind))


def _look_on(port: int) -> None:
    """In a process of its own, for a minute at most. Even the deaf say that they are alive."""
    callers = [Caller(port, "watch") for _ in range(ONLOOKERS)]
    for _ in range(200):
        time.sleep(0.3)
        for number, caller in enumerate(callers):
            caller.send(m.Pong(0))
            with suppress(BlockingIOError):
                caller.socket.setblocking(False)
                if number >= DEAF:
                    caller.socket.recv(2**20)


@contextmanager
def _onlookers(port: int) -> Iterator[None]:
    process = multiprocessing.Process(target=_look_on, args=(port,))
    process.start()
    try:
        time.sleep(1)
        yield
    finally:
        process.kill()


def _play(is_crowded: bool) -> tuple[list[float], int, str]:
    """The times to a confirmed move, the host's memory, and the answer to one more caller."""
    with hosted(RACE_DEAL, 20, more=["--watch"]) as (host, port, _), ExitStack() as crowd:
        if is_crowded:
            crowd.enter_context(_onlookers(port))
        mover = Caller(port, "queue")
        mover.wait_for(Event)
        other = Caller(port, "queue")
        for player in mover, other:
            event = player.wait_for(Event)
            player.send(m.Proposal(event.view.epoch, 1, 0, Ready(), match=event.match))
        while (event := mover.wait_for(Event)).view.state.phase is not Phase.RACE:
            pass
        rng = Random(0)
        times = []  # each waits on both links, as the other player must answer a probe first
        for number in range(2, MOVES + 2):
            time.sleep(rng.uniform(*GAP_S))
            began = time.perf_counter()
            mover.send(m.Proposal(event.view.epoch, number, 2**50, Move(Fumble()), match=event.match))
            probe = other.wait_for(Probe)
            other.send(m.Passed(probe.epoch, probe.stamp, match=probe.match))
            while not ((ruling := mover.wait_for(Event).verdict) and ruling.number == number):
                pass
            times.append(1000 * (time.perf_counter() - began))
        answer = next(Caller(port, "watch").messages)
        return times, psutil.Process(host.process.pid).memory_info().rss, getattr(answer, "reason", "welcome")


def crowded_table() -> bool:
    runs = [_play(is_crowded) for is_crowded in (False, True, True, False)]
    alone, crowded = runs[0][0] + runs[3][0], runs[1][0] + runs[2][0]
    print(
        f"to a confirmed move: with no guest looking on, {spread(alone)}; with {ONLOOKERS}, {spread(crowded)}"
    )
    ratio, megabytes, answer = median(crowded) / median(alone), runs[1][1] / 1e6, runs[1][2]
    return all(
        [
            verdict(f"that is {ratio:.2f} times; target 1.5", ratio <= 1.5),
            verdict(f"the host has {megabytes:.1f} MB; target 80", megabytes < 80),
            verdict(f"the 33rd is told: {answer}", answer == "crowded"),
        ]
    )
