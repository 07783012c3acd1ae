"""The host's endpoint. It routes what arrives, has it decided, and then has it published.

Hot-seat and solo are this same class, with every seat local and no link ever opened.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from spitnet.host import admission, board, requests, status
from spitnet.host.allowance import Allowance
from spitnet.host.broadcast import Broadcast
from spitnet.host.connections import Connection, Connections
from spitnet.host.door import Door
from spitnet.host.match import Match
from spitnet.host.menu import Controls
from spitnet.host.news import News
from spitnet.host.runner import Runner
from spitnet.host.table import Table
from spitnet.netcode.clock import earliest
from spitnet.netcode.messages import Message, Passed, Proposal
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.board import Invite
from spitnet.protocol.endpoint import Output, Status
from spitnet.protocol.log import Person
from spitnet.protocol.menu import Menu, OpenMenu, Pick
from spitnet.protocol.requests import Request, ShowBoard
from spitnet.protocol.wire import Encoding
from spitnet.protocol.writes import Debt, Ranking, Settled, Write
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
        has_guests: bool = True,
    ) -> None:
        """`owed` are the records that this machine's tables have yet to deliver."""
        self.table, self._has_web, self._has_guests = table, has_web, has_guests
        self.match: bytes | None = None
        self.own: tuple[int, ...] = ()
        self._shown: Match | None = None
        self.connections = Connections()
        self.broadcast = Broadcast(self.connections)
        self._news = News(table, self.connections)
        self._runner = Runner(table, owed)
        self._door = Door(table, self.connections, self._runner.deliveries, is_nearby)
        self._allowances = defaultdict[int, Allowance](
            lambda: Allowance(REQUESTS_PER_SECOND, REQUESTS_AT_ONCE)
        )
        self._old_results = table.gathering.results.keys() - table.matches.keys()
        self._review_at: int | None = None
        self._ranking: Ranking | None = None
        self._open_menu: tuple[Connection, str, Menu | None] | None = None  # the organiser's, as last sent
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
            case m.Proposal() | m.Passed() if place := table.place_of(person):
                match, seat = place
                if match.id == message.match and seat != ONLOOKER:
                    runner.submit(now, match, seat, _decoded(message, match.game.action_type, connection))
            case m.Fetch():
                answer = runner.deliveries.fetch(now, connection, message)
                if isinstance(answer, Settled):
                    runner.writes.append(answer)
                    self._is_status_stale |= not table.is_party_on  # a party changes often enough
                elif answer:
                    self.connections.send(connection, answer)
            case m.Bye():
                self._door.show_out(now, person)
            case m.Proposal() | m.Passed():
                pass
            case _ if not self._allowances[person].take(now):
                pass
            case m.Place() | m.Resign() | m.Even() | m.Practise() | m.Watch():
                self._carry_out(now, message, table.gathering.people[person])
            case OpenMenu(page) if person == table.gathering.access.organiser:
                self._open_menu, self._is_status_stale = (connection, page, None) if page else None, True
            case Pick() if person == table.gathering.access.organiser:
                self._carry_out(now, message, table.gathering.people[person])

    def submit(self, now: int, match: bytes, seat: int, message: Proposal[Any] | Passed) -> None:
        practices = (each for each in self.table.practice.matches.values() if each.id == match)
        if (found := self.table.matches.get(match) or next(practices, None)) and seat in found.arbiter.local:
            self._runner.submit(now, found, seat, message)

    def request(self, now: int, request: Request) -> None:
        """Raises `Remark` for a line of the menu that can't be carried out."""
        if isinstance(request, Invite):
            self._news.invite = request
        elif isinstance(request, ShowBoard):
            self._news.is_board_wanted = self._is_status_stale = True
        else:
            self._carry_out(now, request, self.table.gathering.local[0])

    def _carry_out(self, now: int, request: Request, person: Person) -> None:
        meant = self.controls(now, person).request_for(request) if isinstance(request, Pick) else request
        if meant is not None:
            requests.carry_out(now, meant, person, self.table, self._runner, self._door)

    def controls(self, now: int, user: Person) -> Controls:
        linked = self.connections.by_person
        on_page = [person for person in linked if linked[person].encoding is Encoding.JSON]
        return Controls(now, self.table, user, on_page, has_guests=self._has_guests)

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
        if self._is_status_stale and (ranking := board.ranking(table)) and ranking != self._ranking:
            self._ranking = ranking
            runner.writes.append(ranking)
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
        self._news.keep_time(now)
        return [*connections.take_output(), *output]

    def _tell_of_people(self, now: int) -> list[Output]:
        table, linked, local = self.table, self.connections.by_person, self.table.gathering.local
        match, _ = table.place_of(local[0].id) or (None, None)
        own = sorted(table.seats[each.id][1] for each in local if each.id in table.seats)
        own = sorted(match.own) if match and match.room.practice else own
        self._shown, self.match, self.own = match, match.id if match else None, tuple(own) or (ONLOOKER,)
        seats = {each: each.arbiter.local - each.own for each in table.every_match}
        if match:
            seats[match].update(self.own)
        output = self.broadcast.place(
            now, {each: table.place_of(person) for person, each in linked.items()}, seats
        )
        self._status = status.status(
            now, table, match, linked, self._runner.deliveries.owed, self._old_results
        )
        self._news.note_change(now, self._status)
        self._tell_organiser(now)
        self._review_at = earliest(table.policy.moves_at(table), table.attendance.deadline(now))
        return output

    def _tell_organiser(self, now: int) -> None:
        if self._open_menu and (organiser := self.table.gathering.access.organiser) is not None:
            connection, page, was = self._open_menu
            if self.connections.by_person.get(organiser) is connection:
                menu = self.controls(now, self.table.gathering.people[organiser]).menu(page)
                self._open_menu = connection, menu.page, menu
                self.connections.send(connection, *[menu] * (menu != was))

    def deadline(self) -> int | None:
        if self.table.has_changed:
            return 0
        due = self._runner.deadline(), self.connections.deadline(), self._door.code.deadline()
        return earliest(self._review_at, self.broadcast.batches_at, self._news.due_at, *due)

    def status(self) -> Status:
        shown, match = replace(self._status, board=self._news.board), self._shown
        if match is None or not self.table.has(match):
            return shown
        health = status.health(self.table, match, self.connections.by_person)
        return replace(shown, health=health, overdue=match.overdue, figures=self.broadcast.figures(match))

    def leave(self, now: int) -> tuple[Sequence[Write], Sequence[Output]]:
        table = self.table
        # Quitting goes through the pause menu, but that is not a pause for `resume` to bring back.
        paused = [match.id for match in table.matches.values() if match.room.paused_by in match.own]
        table.apply(now, [replace(table.gathering.pairings[match], paused_by=None) for match in paused])
        self.broadcast.flush()
        self._news.flush(now)
        for connection in [*self.connections.by_person.values(), *self.connections.boards.values()]:
            self.connections.close(connection, m.Bye())
        return [*self._runner.writes, *table.take_log()], self.connections.take_output()


def _decoded(message: m.Proposal | m.Passed, move_type: Any, connection: Connection) -> m.Proposal | m.Passed:
    if isinstance(message, m.Passed):
        return message
    action = wire.convert(message.action, wire.of(RoomAction, move_type), connection.encoding, "action")
    return replace(message, action=action)
