"""One machine's whole pure core: its endpoint, its players, and the step that joins them.

The program and the simulator both run this class. Each gives it an `Io`, and tells it what has happened.
"""

from collections.abc import Sequence
from typing import Protocol

from spitnet.netcode.clock import earliest
from spitnet.player.local_players import LocalPlayers
from spitnet.protocol.endpoint import Endpoint, Output, SeatGone, Send, ToSeat
from spitnet.protocol.writes import Write
from spitnet.text.problem import Problem


class Io(Protocol):
    def now(self) -> int: ...
    def write(self, writes: Sequence[Write], /) -> None: ...
    def send(self, link: int, data: bytes | None, /) -> None: ...
    def warn(self, problem: Problem, /) -> None: ...


class Peer:
    def __init__(self, endpoint: Endpoint, players: LocalPlayers, io: Io) -> None:
        self.endpoint, self.players, self._io = endpoint, players, io

    def received(self, now: int, link: int, data: bytes) -> None:
        if output := self.endpoint.received(now, link, data):
            self._route(now, output)

    def step(self) -> None:
        """Propose, decide, write, publish. In this order, a killed host loses nothing that was seen."""
        endpoint, io, now = self.endpoint, self._io, self._io.now()
        for (match, _), seat in self.players.seats.items():
            seat.observe(now)
            seat.keep_time(now)
            for message in seat.replica.outgoing(now):
                endpoint.submit(now, match, seat.number, message)
        if writes := endpoint.decide(now):
            io.write(writes)
            now = io.now()
        if output := endpoint.publish(now):
            self._route(now, output)
        self.players.observe(now)

    def deadline(self) -> int | None:
        deadline = self.endpoint.deadline()
        for seat in self.players.seats.values():
            deadline = earliest(deadline, seat.deadline())
        return deadline

    def warn(self, problem: Problem) -> None:
        self._io.warn(problem)

    def leave(self) -> None:
        writes, output = self.endpoint.leave(self._io.now())
        self._io.write(writes)
        self._route(self._io.now(), output)

    def _route(self, now: int, output: Sequence[Output]) -> None:
        for each in output:
            if isinstance(each, Send):
                self._io.send(each.link, each.data)
            elif isinstance(each, ToSeat):
                self.players.deliver(now, each)
            elif isinstance(each, SeatGone):
                self.players.seats.pop((each.match, each.seat), None)
            else:
                self._io.warn(each)
