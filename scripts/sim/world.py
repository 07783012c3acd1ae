"""A plain event loop in place of trio, the sockets, the disk and the clocks. All else is the product."""

import heapq
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any, Final

from sim.links import LinkModel, Route
from spitnet.games.catalogue import GAMES
from spitnet.host.seating import new_seating, resumed_seating
from spitnet.host.table import Table
from spitnet.player.catalogue import KITS
from spitnet.player.controls import Kit
from spitnet.player.guest import Guest
from spitnet.player.keymap import Keymap
from spitnet.player.peer import Peer
from spitnet.protocol.record import read_record
from spitnet.protocol.writes import Append, Checkpoint, Write
from spitnet.rules.game import AnyGame
from spitnet.rules.room import Player, Room
from spitnet.text.problem import Problem

NEVER: Final = 2**62
REDIAL_US: Final = 500_000
NAMES: Final = ("Ann", "Bo", "Cy", "Dee", "Eve", "Fay")
KEYMAP: Final = Keymap()


class PersistentGuest(Guest):
    """A join whose first handshake is cut says so and exits. Its player then runs it again."""

    def closed(self, now: int, link: int) -> None:
        with suppress(Problem):
            super().closed(now, link)


@dataclass(eq=False)
class Machine:
    peer: Peer
    skew: int  # no two clocks agree
    level: int | None
    route: Route | None = None
    wakes_at: int = NEVER
    is_running: bool = True
    backlog: list[Callable[[], None]] = field(default_factory=list)  # what arrived while it slept


@dataclass(eq=False)
class Connection:
    number: int
    guest: Machine
    is_open: bool = True
    last_arrival: list[int] = field(default_factory=lambda: [0, 0])  # at the guest, at the host


class World:
    def __init__(
        self,
        game: AnyGame,
        opening: object,
        *,
        seed: int,
        own: Sequence[int | None],
        guests: Sequence[int | None] = (),
        bots: Sequence[int] = (),
        link_model: LinkModel = LinkModel(0),  # noqa: B008 - frozen
        kits: Mapping[str, Kit] = KITS,
    ) -> None:
        """Each seat is given as the level of its bot, or None for a person."""
        self.game, self.now, self.rng, self._kits = game, 0, Random(seed), kits
        self.journal = bytearray()
        self._checkpoints: dict[bytes, Checkpoint] = {}
        self.in_flight = 0
        self.after_step: Callable[[Machine], None] = lambda machine: None
        self.tap: Callable[[Machine, bytes], None] = lambda receiver, data: None
        self.connections: dict[int, Connection] = {}
        self._agenda: list[tuple[int, int, Callable[[], None]]] = []
        self._serial = count()

        people = [Player(NAMES[seat], level=level) for seat, level in enumerate(own)]
        seating = new_seating(people, len(guests), [Player("Computer", level=level) for level in bots])
        skew = self.rng.randrange(10**9)
        end = Table(game, opening, seating, now=skew, rng=self._fork(), secrets=self._fork())
        self.host = Machine(self._peer(end, own[0]), skew, own[0])
        self.guests = [
            Machine(self._guest(NAMES[len(own) + n], level, None), self.rng.randrange(10**9), level)
            for n, level in enumerate(guests)
        ]
        self.machines = [self.host, *self.guests]
        self.step(self.host)
        for guest in self.guests:
            guest.route = Route(link_model, self._fork())
            self.dial(guest)

    def add_guest(self, name: str, level: int | None, link_model: LinkModel) -> Machine:
        guest = Machine(self._guest(name, level, None), self.rng.randrange(10**9), level)
        guest.route = Route(link_model, self._fork())
        self.guests.append(guest)
        self.machines.append(guest)
        self.dial(guest)
        return guest

    def _fork(self) -> Random:
        return Random(self.rng.getrandbits(64))

    def _peer(self, end: Table | Guest, level: int | None) -> Peer:
        return Peer(end, None if level else KEYMAP, self._fork(), kits=self._kits)

    def _guest(self, name: str, level: int | None, token: bytes | None) -> Peer:
        return self._peer(
            PersistentGuest({**GAMES, self.game.name: self.game}, "host", name, level, token), level
        )

    @property
    def table(self) -> Table:
        assert isinstance(self.host.peer.endpoint, Table)
        return self.host.peer.endpoint

    @property
    def room(self) -> Room[Any]:
        return self.table.arbiter.state

    def at(self, time: int, action: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (time, next(self._serial), action))

    def run(self, until: int, done: Callable[[], bool] = lambda: False) -> None:
        agenda, machines = self._agenda, self.machines
        while not done():
            machine = machines[0]
            for other in machines:
                if other.wakes_at < machine.wakes_at:
                    machine = other
            is_errand = bool(agenda) and agenda[0][0] <= machine.wakes_at
            time = agenda[0][0] if is_errand else machine.wakes_at
            if time > until:
                self.now = max(self.now, until)
                return
            self.now = max(self.now, time)
            if is_errand:
                heapq.heappop(agenda)[2]()
            else:
                self.step(machine)

    def step(self, machine: Machine) -> None:
        peer, now = machine.peer, self.now + machine.skew
        self.keep(machine, peer.decide(now))
        for link, data in peer.publish(now):
            self.send(machine, link, data)
        deadline = peer.deadline()
        machine.wakes_at = NEVER if deadline is None else deadline - machine.skew
        self.after_step(machine)

    def keep(self, machine: Machine, writes: Sequence[Write]) -> None:
        for each in writes:
            if isinstance(each, Append):
                if each.starts_match:
                    self.journal.clear()
                self.journal += each.data
            elif isinstance(each, Checkpoint):
                self._checkpoints[each.match_id] = each

    def quit(self, machine: Machine) -> None:
        writes, outgoing = machine.peer.endpoint.leave()
        self.keep(machine, writes)
        for link, data in outgoing:
            self.send(machine, link, data)
        self.stop(machine)

    def dial(self, guest: Machine) -> None:
        assert guest.route is not None
        assert isinstance(guest.peer.endpoint, Guest)
        is_calling = guest.is_running and guest.peer.endpoint.wants_link
        if not (is_calling and self.host.is_running and self.now >= guest.route.down_until):
            self.at(self.now + REDIAL_US, lambda: self.dial(guest))
            return
        connection = Connection(next(self._serial), guest)
        self.connections[connection.number] = connection
        for machine in self.host, guest:
            machine.peer.endpoint.opened(self.now + machine.skew, connection.number, "192.0.2.7")
            self.step(machine)

    def send(self, sender: Machine, link: int, data: bytes | None) -> None:
        if (connection := self.connections.get(link)) is None:
            return
        guest, to_host = connection.guest, sender is not self.host
        if data is None and to_host:
            del self.connections[link]
            self.at(self.now + REDIAL_US, lambda: self.dial(guest))
        if not connection.is_open:
            return
        assert guest.route is not None
        # TCP keeps order, so one slow packet holds up those behind it.
        at = connection.last_arrival[to_host] = max(
            guest.route.arrival(self.now, data, to_host=to_host),
            connection.last_arrival[to_host],
        )
        receiver = self.host if to_host else guest
        peer = receiver.peer
        self.in_flight += 1

        def arrive() -> None:
            if peer is receiver.peer and not receiver.is_running:
                receiver.backlog.append(arrive)
                return
            self.in_flight -= 1
            if peer is not receiver.peer or not connection.is_open:
                return
            if data is None:
                peer.endpoint.closed(self.now + receiver.skew, link)
            else:
                self.tap(receiver, data)
                peer.endpoint.received(self.now + receiver.skew, link, data)
            self.step(receiver)

        self.at(at, arrive)

    def stop(self, machine: Machine) -> None:
        machine.is_running, machine.wakes_at = False, NEVER

    def carry_on(self, machine: Machine) -> None:
        machine.is_running = True
        backlog, machine.backlog = machine.backlog, []
        self.step(machine)
        for arrive in backlog:
            arrive()

    def restart(self, machine: Machine) -> None:
        """A new process, with nothing but what the old one had put on disk."""
        old, machine.skew = machine.peer.endpoint, self.rng.randrange(10**9)
        if isinstance(old, Table):
            now = self.now + machine.skew
            record = read_record(bytes(self.journal), GAMES, "journal")
            self.journal[:] = record.data
            seating = resumed_seating(
                record, old.own, self._checkpoints[record.start.match_id], machine.level, now
            )
            rng, secrets = self._fork(), self._fork()
            end = Table(
                self.game, record.start.opening, seating, now=now, rng=rng, secrets=secrets, resuming=record
            )
            machine.peer = self._peer(end, machine.level)
        else:
            assert isinstance(old, Guest)
            machine.peer = self._guest("Again", machine.level, old.handshake.token)
        self.carry_on(machine)
