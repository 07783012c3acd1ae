"""The host's endpoint. It routes what arrives, has it decided, and then has it published.

Hot-seat and solo are this same class, with every seat local and no link ever opened.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from spitnet.host import admission, requests, status
from spitnet.host.allowance import Allowance
from spitnet.host.broadcast import Broadcast
from spitnet.host.connections import Connection, Connections
from spitnet.host.door import Door
from spitnet.host.runner import Runner
from spitnet.host.table import Table
from spitnet.netcode.clock import earliest
from spitnet.netcode.messages import Message, Passed, Proposal
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.endpoint import Output, Status
from spitnet.protocol.requests import Request
from spitnet.protocol.wire import Encoding
from spitnet.protocol.writes import Debt, Settled, Write
from spitnet.rules.game import ONLOOKER
from spitnet.rules.room import RoomAction

# A guest's requests past these are ignored.
REQUESTS_PER_SECOND, REQUESTS_AT_ONCE = 2, 20


class Host:
    def __init__(
        self,
        table: Table,
        owed: Mapping[Debt, bytes] = {},
        is_nearby: Callable[[str], bool] = lambda address: True,
        has_web: bool = True,
    ) -> None:
        """`owed` are the records that this machine's tables have yet to deliver."""
        self.table, self._has_web = table, has_web
        self.match: bytes | None = None
        self.own: tuple[int, ...] = ()
        self.connections = Connections()
        self.broadcast = Broadcast(self.connections)
        self._runner = Runner(table, owed)
        self._door = Door(table, self.connections, self._runner.deliveries, is_nearby)
        self._allowances = defaultdict[int, Allowance](
            lambda: Allowance(REQUESTS_PER_SECOND, REQUESTS_AT_ONCE)
        )
        self._old_results = table.gathering.results.keys() - table.matches.keys()
        self._review_at: int | None = None
        self._is_status_stale, self._status = True, Status(None)

    def opened(self, now: int, link: int, address: str, encoding: Encoding = Encoding.MSGPACK) -> None:
        self.connections.opened(now, link, address, encoding)

    def closed(self, now: int, link: int) -> None:
        if connection := self.connections.by_link.get(link):
            self.connections.lose(connection)
        self._door.keep_time(now)

    def received(self, now: int, link: int, data: bytes) -> Sequence[Output]:
        if connection := self.connections.by_link.get(link):
            try:
                for message in self.connections.read(now, connection, data):
                    self._handle(now, connection, message)
            except wire.Malformed as error:
                self.connections.refuse(connection, "malformed", str(error))
        self._door.keep_time(now)
        return ()  # a host says nothing until its decisions have been written

    def _handle(self, now: int, connection: Connection, message: Message) -> None:
        table, runner, person = self.table, self._runner, connection.person
        match message:
            case m.Hello(versions=versions):
                self._door.greet(now, connection, message)
                if not set(versions) & set(m.VERSIONS):
                    runner.problems.append(admission.who_should_upgrade(message, self._has_web))
            case m.Claim(token) if connection.hello:
                self._door.admit(now, connection, replace(connection.hello, token=token))
            case _ if person is None:
                pass
            case m.Proposal() | m.Passed() if person in table.seats:
                match, seat = table.seats[person]
                if match.id == message.match:
                    runner.submit(now, match, seat, _decoded(message, match.game.action_type, connection))
            case m.Fetch():
                answer = runner.deliveries.fetch(now, connection, message)
                if isinstance(answer, Settled):
                    runner.writes.append(answer)
                    self._is_status_stale = True
                elif answer:
                    self.connections.send(connection, answer)
            case m.Place() | m.Resign() | m.Even() if self._allowances[person].take(now):
                requests.carry_out(now, message, table.gathering.people[person], table, runner, self._door)
            case m.Bye():
                self._door.show_out(now, person)

    def submit(self, now: int, match: bytes, seat: int, message: Proposal[Any] | Passed) -> None:
        if (found := self.table.matches.get(match)) and seat in found.arbiter.local:
            self._runner.submit(now, found, seat, message)

    def request(self, now: int, request: Request) -> None:
        requests.carry_out(now, request, self.table.gathering.local[0], self.table, self._runner, self._door)

    def decide(self, now: int) -> Sequence[Write]:
        table, runner = self.table, self._runner
        self.connections.keep_time(now)
        self._door.keep_time(now)
        if not table.has_changed:
            runner.decide(now)
        table.has_changed |= self._review_at is not None and now >= self._review_at
        while table.has_changed:
            self._is_status_stale = True
            table.review(now)
            runner.review(now)
            runner.decide(now)
            if not table.has_changed:
                table.apply(now, table.policy.plan(now, table))
        writes, runner.writes = [*runner.writes, *table.take_log()], []
        return writes

    def publish(self, now: int) -> Sequence[Output]:
        runner, connections = self._runner, self.connections
        output: list[Output] = [*runner.problems]
        runner.problems.clear()
        if self._is_status_stale:  # an offer comes before its result, so that a guest knows to wait for it
            people = self.table.gathering.people
            tokens = {each: people[person].token for person, each in connections.by_person.items()}
            for connection, offer in runner.deliveries.offers(tokens):
                connections.send(connection, offer)
        for match in runner.take_decided():
            output += self.broadcast.tell(now, match)
        if self._is_status_stale:
            self._is_status_stale = False
            output += self._tell_of_people(now)
        self.broadcast.keep_time(now)
        return [*connections.take_output(), *output]

    def _tell_of_people(self, now: int) -> list[Output]:
        table, linked, local = self.table, self.connections.by_person, self.table.gathering.local
        match, _ = table.place_of(local[0].id) or (None, None)
        own = sorted(table.seats[each.id][1] for each in local if each.id in table.seats)
        self.match, self.own = match.id if match else None, tuple(own) or (ONLOOKER,)
        seats = {each: each.arbiter.local - each.own for each in table.matches.values()}
        if match:
            seats[match].update(self.own)
        output = self.broadcast.place(
            now, {each: table.place_of(person) for person, each in linked.items()}, seats
        )
        self._status = new = status.status(
            table, match, linked, self._runner.deliveries.owed, self._old_results
        )
        self.broadcast.list_people(now, new.roster, new.line_moves_at)
        self._review_at = earliest(new.line_moves_at, table.attendance.deadline(now))
        return output

    def deadline(self) -> int | None:
        if self.table.has_changed:
            return 0
        due = self._runner.deadline(), self.connections.deadline(), self._door.code.deadline()
        return earliest(self._review_at, self.broadcast.batches_at, *due)

    def status(self) -> Status:
        if (match := self.table.matches.get(self.match or b"")) is None:
            return self._status
        health = status.health(self.table, match, self.connections.by_person)
        return replace(
            self._status, health=health, overdue=match.overdue, figures=self.broadcast.figures(match)
        )

    def leave(self, now: int) -> tuple[Sequence[Write], Sequence[Output]]:
        table = self.table
        # Quitting goes through the pause menu, but that is not a pause for `resume` to bring back.
        paused = [match.id for match in table.matches.values() if match.room.paused_by in match.own]
        table.apply(now, [replace(table.gathering.pairings[match], paused_by=None) for match in paused])
        self.broadcast.flush()
        for connection in list(self.connections.by_person.values()):
            self.connections.close(connection, m.Bye())
        return [*self._runner.writes, *table.take_log()], self.connections.take_output()


def _decoded(message: m.Proposal | m.Passed, move_type: Any, connection: Connection) -> m.Proposal | m.Passed:
    if isinstance(message, m.Passed):
        return message
    action = wire.convert(message.action, wire.of(RoomAction, move_type), connection.encoding, "action")
    return replace(message, action=action)
