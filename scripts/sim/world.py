"""A plain event loop in place of trio, the sockets, the disk and the clocks. All else is the product."""

import heapq
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any, Final, cast

from sim.links import LinkModel, Route
from spitnet.games.registry import GAMES, input_of
from spitnet.host.gathering import Gathering, new_log
from spitnet.host.host import Host
from spitnet.host.match import Match
from spitnet.host.policies import policy_of
from spitnet.host.setups import for_party
from spitnet.host.table import Table
from spitnet.player.controls import AnyInput
from spitnet.player.guest import Guest
from spitnet.player.handshake import Handshake
from spitnet.player.keymap import Keymap
from spitnet.player.local_players import LocalPlayers
from spitnet.player.peer import Peer
from spitnet.protocol import log, wire
from spitnet.protocol.endpoint import Endpoint
from spitnet.protocol.log import LogEntry, Party, Setup
from spitnet.protocol.messages import MAGIC, VERSIONS, Hello, Role
from spitnet.protocol.record import Record, read_record
from spitnet.protocol.writes import Append, Debt, Finished, Log, Ranking, Settled, Write
from spitnet.rules.game import AnyGame
from spitnet.rules.room import Room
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


class Machine:
    """One computer. It is its peer's `Io`, as a `Session` is in the program."""

    peer: Peer
    # A guest's.
    name = ""
    role: Role = "play"
    code: str | None = None
    device = ""
    address = "192.0.2.7"

    def __init__(self, world: "World", level: int | None, skew: int = 0) -> None:
        self.world, self.level = world, level
        self.skew = skew  # no two clocks agree
        self.route: Route | None = None  # a guest's
        self.wakes_at = NEVER
        self.is_running = True
        self.backlog: list[Callable[[], None]] = []  # what arrived while it slept
        self.warnings: list[Problem] = []
        self.records: dict[bytes, bytes] = {}  # that it has filed, by match

    @property
    def record(self) -> bytes | None:
        return next(reversed(self.records.values()), None)

    def hello(self) -> Hello:
        return Hello(
            MAGIC, VERSIONS, self.name, None, self.level, role=self.role, code=self.code, device=self.device
        )

    def now(self) -> int:
        return self.world.now + self.skew

    def write(self, writes: Sequence[Write]) -> None:
        self.world.write(self, writes)

    def send(self, link: int, data: bytes | None) -> None:
        self.world.send(self, link, data)

    def warn(self, problem: Problem) -> None:
        self.warnings.append(problem)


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
        inputs: Callable[[str], AnyInput] = input_of,
        is_watching: bool = False,
        code: str | None = None,
        party: Party | None = None,
        options: Mapping[str, Any] = {},
    ) -> None:
        """Each player is given as the level of its bot, or None for a person."""
        self.game, self.now, self.rng, self._inputs = game, 0, Random(seed), inputs
        self.games = {**GAMES, game.name: game}
        # The host's disk.
        self.log: list[bytes] = []
        self.records: dict[bytes, bytearray] = {}
        self.debts: list[Debt] = []
        self.ranking: bytes | None = None
        self.in_flight = 0
        self.after_step: Callable[[Machine], None] = lambda machine: None
        self.tap: Callable[[Machine, bytes], None] = lambda receiver, data: None
        self.connections: dict[int, Connection] = {}
        self._agenda: list[tuple[int, int, Callable[[], object]]] = []
        self._alarms: list[tuple[int, int, Machine]] = []
        self._serial = count()

        setup = Setup(game.name, bots=len(bots), level=bots[0] if bots else 2, opening=opening)
        self.host = Machine(self, own[0], self.rng.randrange(10**9))
        self.guests: list[Machine] = []
        self.machines = [self.host]
        setup = for_party(Setup(game.name, dict(options), opening=opening), game) if party else setup
        entries = new_log(setup, NAMES[: len(own)], is_watching=is_watching or bool(party), code=code)
        self.open_table([*entries, *filter(None, [party])], {}, {})
        self.step(self.host)
        for seat, level in enumerate(guests, start=len(own)):
            self.add_guest(NAMES[seat], level, link_model)

    def open_table(
        self, entries: list[LogEntry], records: Mapping[bytes, Record], owed: Mapping[Debt, bytes]
    ) -> None:
        now, level = self.host.now(), self.host.level
        self.table = Table(
            now,
            self.games,
            entries,
            policy_of,
            rng=self._fork(),
            secrets=self._fork(),
            level=level,
            records=records,
        )
        self.endpoint = Host(self.table, owed, has_guests=len(self.table.gathering.local) == 1)
        self.start(self.host, self.endpoint)

    def add_guest(
        self,
        name: str,
        level: int | None,
        link_model: LinkModel,
        role: Role = "play",
        code: str | None = None,
        device: str | None = None,
    ) -> Machine:
        guest = Machine(self, level)
        guest.name, guest.role, guest.code, guest.device = name, role, code, device or name
        self.start(guest, self.new_guest(guest, None))
        guest.skew, guest.route = self.rng.randrange(10**9), Route(link_model, self._fork())
        self.guests.append(guest)
        self.machines.append(guest)
        self.dial(guest)
        return guest

    def new_guest(self, machine: Machine, token: bytes | None) -> Guest:
        return PersistentGuest(self.games, "host", Handshake(machine.hello(), token))

    def start(self, machine: Machine, endpoint: Endpoint) -> None:
        players = LocalPlayers(endpoint, self._inputs, None if machine.level else KEYMAP, self._fork())
        machine.peer = Peer(endpoint, players, machine)

    def _fork(self) -> Random:
        return Random(self.rng.getrandbits(64))

    @property
    def match(self) -> Match:
        """The latest."""
        return next(reversed(self.table.matches.values()))

    @property
    def room(self) -> Room[Any]:
        return self.match.room

    @property
    def journal(self) -> bytearray:
        """The record of the latest match to begin, as the host's disk has it."""
        return next(reversed(self.records.values()), bytearray())

    def at(self, time: int, action: Callable[[], object]) -> None:
        heapq.heappush(self._agenda, (time, next(self._serial), action))

    def run(self, until: int, done: Callable[[], bool] = lambda: False) -> None:
        agenda, alarms = self._agenda, self._alarms
        while not done():
            while alarms and alarms[0][0] != alarms[0][2].wakes_at:  # it has been set again since
                heapq.heappop(alarms)
            wakes_at = alarms[0][0] if alarms else NEVER
            is_errand = bool(agenda) and agenda[0][0] <= wakes_at
            time = agenda[0][0] if is_errand else wakes_at
            if time > until:
                self.now = max(self.now, until)
                return
            self.now = max(self.now, time)
            if is_errand:
                heapq.heappop(agenda)[2]()
            else:
                self.step(alarms[0][2])

    def step(self, machine: Machine) -> None:
        machine.peer.step()
        deadline = machine.peer.deadline()
        if (wakes_at := NEVER if deadline is None else deadline - machine.skew) != machine.wakes_at:
            machine.wakes_at = wakes_at
            heapq.heappush(self._alarms, (wakes_at, next(self._serial), machine))
        self.after_step(machine)

    def write(self, machine: Machine, writes: Sequence[Write]) -> None:
        for each in writes:
            match each:
                case Append(match, data):
                    self.records.setdefault(match, bytearray()).extend(data)
                case Log(entries, is_whole):
                    self.log = self.log * (not is_whole) + [wire.pack(entry) for entry in entries]
                case Finished(record):
                    machine.records[record.start.match_id] = record.data
                case Ranking(_, data):
                    self.ranking = data
                case Debt():
                    self.debts.append(each)
                case Settled(debt):
                    self.debts = [other for other in self.debts if other != debt]

    def quit(self, machine: Machine) -> None:
        machine.peer.leave()
        self.stop(machine)

    def dial(self, guest: Machine) -> None:
        assert guest.route is not None
        is_calling = guest.is_running and cast("Guest", guest.peer.endpoint).wants_link
        if not (is_calling and self.host.is_running and self.now >= guest.route.down_until):
            self.at(self.now + REDIAL_US, lambda: self.dial(guest))
            return
        connection = Connection(next(self._serial), guest)
        self.connections[connection.number] = connection
        for machine in self.host, guest:
            machine.peer.endpoint.opened(machine.now(), connection.number, guest.address)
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
                peer.endpoint.closed(receiver.now(), link)
            else:
                self.tap(receiver, data)
                peer.received(receiver.now(), link, data)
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
        if machine is self.host:
            entries = [wire.unpack(entry, log.KINDS) for entry in self.log]
            begun = Gathering(entries).pairings.keys() & self.records.keys()
            records = {
                match: read_record(bytes(self.records[match]), self.games, "journal") for match in begun
            }
            for match, record in records.items():
                self.records[match][:] = record.data
            self.open_table(entries, records, {debt: machine.records[debt.match] for debt in self.debts})
        else:
            self.start(machine, self.new_guest(machine, cast("Guest", old).handshake.token))
        self.carry_on(machine)
