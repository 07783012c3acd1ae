"""The host's endpoint. It routes what arrives, has it decided, and then has it published.

Hot-seat and solo are this same class, with every seat local and no link ever opened.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from msgspec.structs import replace

from spitnet.host import admission, line, requests
from spitnet.host.allowance import Allowance
from spitnet.host.broadcast import Broadcast, Place
from spitnet.host.connections import Connection, Connections, refusal
from spitnet.host.entry_code import EntryCode
from spitnet.host.match import Match
from spitnet.host.policy import Policy
from spitnet.host.roster import roster
from spitnet.host.runner import Runner
from spitnet.host.table import Table
from spitnet.netcode.clock import earliest
from spitnet.netcode.messages import Message, Passed, Proposal
from spitnet.protocol import messages as m
from spitnet.protocol import requests as r
from spitnet.protocol import wire
from spitnet.protocol.endpoint import Hosted, LinkHealth, Output, Status
from spitnet.protocol.log import Person
from spitnet.protocol.writes import Debt, Settled, Write
from spitnet.rules import room as room_rules
from spitnet.rules.game import ONLOOKER
from spitnet.rules.room import Presence, RoomAction, Stage

# A guest's requests past these are ignored.
REQUESTS_AT_ONCE, REQUESTS_PER_SECOND = 20, 2


class Host:
    def __init__(
        self,
        table: Table,
        owed: Mapping[Debt, bytes] = {},
        *,
        is_nearby: Callable[[str], bool] = lambda address: True,
        has_web: bool = True,
        policy: Policy = line,
    ) -> None:
        """`owed` are the records that this machine's tables have yet to deliver."""
        self.table, self._policy, self._is_nearby, self._has_web = table, policy, is_nearby, has_web
        self.match: bytes | None = None
        self.own: tuple[int, ...] = ()
        self.connections = Connections()
        self.broadcast = Broadcast(self.connections)
        self._runner = Runner(table, owed)
        self._code = EntryCode(table.gathering.access.code)
        self._allowances = defaultdict[int, Allowance](
            lambda: Allowance(REQUESTS_AT_ONCE, REQUESTS_PER_SECOND)
        )
        self._offered: list[int] = []  # absent players whose seats a newcomer may take
        self._timer_at: int | None = None
        self._has_news = True
        self._told: set[Connection] = set()  # of the roster as it is
        self._status = Status(None)
        self._earlier = table.gathering.results.keys() - table.matches.keys()  # results from before this run

    def _place_of(self, person: int) -> Place | None:
        on_show = self._policy.on_show(self.table)
        return self.table.seats.get(person) or ((on_show, ONLOOKER) if on_show else None)

    # From the links.

    def opened(
        self, now: int, link: int, address: str, encoding: wire.Encoding = wire.Encoding.MSGPACK
    ) -> None:
        self.connections.opened(now, link, address, encoding)

    def closed(self, now: int, link: int) -> None:
        if connection := self.connections.by_link.get(link):
            self.connections.lose(connection)
        self._mark_lost(now)

    def received(self, now: int, link: int, data: bytes) -> Sequence[Output]:
        if connection := self.connections.by_link.get(link):
            try:
                for message in self.connections.read(now, connection, data):
                    self._handle(now, connection, message)
            except wire.Malformed as error:
                self.connections.refuse(connection, "malformed", str(error))
        self._mark_lost(now)
        return ()  # a host says nothing until its decisions have been written

    def _handle(self, now: int, connection: Connection, message: Message) -> None:
        person = connection.person
        match message:
            case m.Hello():
                self._greet(now, connection, message)
            case m.Claim(token) if connection.hello:
                self._admit(now, connection, replace(connection.hello, token=token))
            case _ if person is None:
                pass
            case m.Proposal() | m.Passed():
                match, seat = self.table.seats.get(person, (None, 0))
                if match and match.id == message.match:
                    if isinstance(message, m.Proposal):
                        kind = wire.of(RoomAction, match.game.action_type)
                        message = replace(
                            message, action=wire.convert(message.action, kind, connection.encoding, "action")
                        )
                    self._runner.submit(now, match, seat, message)
            case m.Fetch():
                answer = self._runner.deliveries.fetch(
                    now, connection.link, message, connection.best_round_trip_us or 0
                )
                if isinstance(answer, Settled):
                    self._runner.writes.append(answer)
                    self._has_news = True
                elif answer:
                    self.connections.send(connection, answer)
            case m.Place() | m.Resign() | m.Even() if self._allowances[person].take(now):
                self._carry_out(now, message, self.table.gathering.people[person])
            case m.Bye():
                self.connections.close(connection)
                self.table.apply(now, [replace(self.table.gathering.people[person], has_left=True)])
                self._depart(now, person, Presence.LEFT, now)

    # Coming and going.

    def _greet(self, now: int, connection: Connection, hello: m.Hello) -> None:
        connection.hello, connection.kinds = hello, {}  # nothing more, until it has been answered
        if not set(hello.versions) & set(m.VERSIONS):
            self.connections.refuse(connection, "version")
            self._runner.problems.append(admission.who_should_upgrade(hello, self._has_web))
        elif not self._is_nearby(connection.address):
            self.connections.refuse(connection, "far")
        elif not self._code.delays(now, connection, hello.code):
            self._answer(now, connection, hello)

    def _answer(self, now: int, connection: Connection, hello: m.Hello) -> None:
        if not self._code.is_right(hello.code):
            self.connections.refuse(connection, "code")
        elif hello.games is not None and self.table.gathering.setup.game not in hello.games:
            self.connections.refuse(connection, "game")
        elif hello.may_claim:
            connection.kinds, connection.heard_at = wire.CLAIMS, now
            self.connections.send(connection, admission.held_seats(self.table, self._creditors()))
        else:
            self._admit(now, connection, hello)

    def _creditors(self) -> list[bytes]:
        return [debt.token for debt in self._runner.deliveries.owed]

    def _admit(self, now: int, connection: Connection, hello: m.Hello) -> None:
        table, policy = self.table, self._policy
        offered = [table.gathering.people[each] for each in self._offered]
        vacancies = admission.Vacancies(offered, policy.free_seats(table), policy.MOST_PEOPLE)
        if isinstance(entries := admission.admit(table, hello, self._creditors(), vacancies), str):
            self.connections.refuse(connection, entries)
        else:
            person = cast("Person", entries[-1])
            table.apply(now, [each for each in entries if each != table.gathering.people.get(person.id)])
            self._arrive(now, connection, person, hello.level)

    def _arrive(self, now: int, connection: Connection, person: Person, level: int | None) -> None:
        table = self.table
        self.connections.welcome(
            now, connection, m.Welcome(m.MAGIC, m.VERSIONS[-1], person.token, person.id, person.name)
        )
        table.attendance.arrive(person.id)
        table.levels[person.id], table.has_changed = level, True
        self._offered = [each for each in self._offered if each != person.id]
        if place := table.seats.get(person.id):
            place[0].arrive(now, place[1], person.name, level)

    def _mark_lost(self, now: int) -> None:
        for person, heard_at in self.connections.take_lost():
            self._depart(now, person, Presence.AWAY, heard_at)

    def _depart(self, now: int, person: int, presence: Presence, since: int) -> None:
        self.table.attendance.depart(person, since)
        self.table.has_changed = True
        if place := self.table.seats.get(person):
            place[0].depart(now, place[1], presence, since)

    # Requests.

    def submit(self, now: int, match: bytes, seat: int, message: Proposal[Any] | Passed) -> None:
        if (found := self.table.matches.get(match)) and seat in found.arbiter.local:
            self._runner.submit(now, found, seat, message)

    def request(self, now: int, request: r.Request) -> None:
        self._carry_out(now, request, self.table.gathering.local[0])

    def _carry_out(self, now: int, request: r.Request, person: Person) -> None:
        table = self.table
        match, seat = self._place_of(person.id) or (None, ONLOOKER)
        if isinstance(request, m.Resign | m.Even) and not (match and match.id == request.match):
            return
        awaited = room_rules.awaited(match.game, match.room) if match and match.room.is_in_match else []
        table.apply(now, requests.entries_for(table, request, person, match))
        match request:
            case m.Resign() if match:
                if (
                    which := request.seat if not person.token and request.seat in match.own else seat
                ) != ONLOOKER:
                    self._runner.resign(now, match, which or 0)
            case r.HandOver(level) if match:
                for seat in awaited:
                    match.hand_over(now, seat, table.computer(match, level))
            case r.OfferSeats(is_offered) if match:
                self._offer(now, [table.people_in(match)[each] for each in awaited if is_offered])
            case r.Void(void) if void in table.matches and table.matches[void].room.is_in_match:
                self._runner.void(now, table.matches[void])
            case r.Remove(whom, True) if (
                whom in table.gathering.people and table.gathering.people[whom].is_removed
            ):
                self._remove(now, whom)
            case r.Wake() | r.Hold():
                table.attendance.grant_grace(now)
                self._runner.review(now, is_anybody_waiting=False)
                for each in table.matches.values():
                    each.interrupt(now, is_held=table.gathering.access.is_held)
        table.has_changed = True

    def _offer(self, now: int, absent: list[int]) -> None:
        table, self._offered = self.table, absent
        for person in [table.gathering.people[each] for each in absent]:
            if double := admission.double_of(table, person):
                person = replace(person, token=double.token, device=double.device, has_left=False)
                table.apply(
                    now,
                    [replace(double, token=table.secrets.randbytes(m.TOKEN_BYTES), has_left=True), person],
                )
                self._arrive(now, self.connections.by_person[double.id], person, table.levels[double.id])

    def _remove(self, now: int, person: int) -> None:
        if connection := self.connections.by_person.get(person):
            self.connections.close(connection, refusal("removed"))
        if place := self.table.seats.get(person):
            self._runner.resign(now, *place)
        self._depart(now, person, Presence.LEFT, now)

    # Deciding, writing and telling.

    def decide(self, now: int) -> Sequence[Write]:
        table, runner = self.table, self._runner
        self.connections.keep_time(now)
        self._mark_lost(now)
        for connection in self._code.take_due(now):
            if connection.hello and connection.link in self.connections.by_link:
                self._answer(now, connection, connection.hello)
        table.has_changed |= self._timer_at is not None and now >= self._timer_at
        while True:
            if table.has_changed:
                self._review(now)
            runner.decide(now)
            if table.has_changed:
                continue
            if self._has_news and (plan := self._policy.plan(now, table)):
                table.apply(now, plan)
                continue
            writes, runner.writes = [*runner.writes, *table.take_log()], []
            return writes

    def _review(self, now: int) -> None:
        table, people = self.table, self.table.gathering.people
        expired = [
            people[each]
            for each in table.attendance.expired(now)
            if each in people and each not in table.seats
        ]
        table.apply(now, [replace(person, has_left=True) for person in expired if not person.has_left])
        table.attendance.review(
            now, {each.id for each in people.values() if each.token and each.wants_seat and not each.has_left}
        )
        self._runner.review(now, self._policy.is_anybody_waiting(table))
        self._offered = [
            each
            for each in self._offered
            if each in table.seats and table.seats[each][0].room.stage is Stage.PAUSED
        ]
        table.has_changed, self._has_news = False, True

    def publish(self, now: int) -> Sequence[Output]:
        runner, broadcast, connections = self._runner, self.broadcast, self.connections
        output: list[Output] = [*runner.problems]
        runner.problems.clear()
        if self._has_news:  # an offer comes before its result, so that a guest knows to wait for it
            tokens = {
                each.link: self.table.gathering.people[person].token
                for person, each in connections.by_person.items()
            }
            for link, offer in runner.deliveries.offers(tokens):
                connections.send(connections.by_link[link], offer)
        for match in runner.take_decided():
            output += broadcast.tell(now, match)
        if self._has_news:
            self._has_news = False
            output += self._tell_of_people(now)
        if broadcast.batches_at is not None and now >= broadcast.batches_at:
            broadcast.flush()
        return [*connections.take_output(), *output]

    def _tell_of_people(self, now: int) -> list[Output]:
        table, connections, gathering = self.table, self.connections, self.table.gathering
        match = (self._place_of(gathering.local[0].id) or (None,))[0]
        local = {each: set(each.arbiter.local) for each in table.matches.values()}
        own = [table.seats[each.id][1] for each in gathering.local if each.id in table.seats]
        self.match, self.own = match.id if match else None, tuple(sorted(own)) or (ONLOOKER,)
        if match:
            local[match] = local[match].difference(match.own).union(self.own)
        listed, moves_at = roster(table, self._policy.on_show(table)), self._policy.moves_at(table)
        if (listed, moves_at) != (self._status.roster, self._status.line_moves_at):
            self._told = set()
        places = {connection: self._place_of(person) for person, connection in connections.by_person.items()}
        output = self.broadcast.place(now, places, local)
        timed = replace(listed, due_in_us=None if moves_at is None else max(0, moves_at - now))
        connections.send_to_all([each for each in places if each not in self._told], [timed])
        self._told, self._timer_at = set(places), earliest(moves_at, table.attendance.deadline(now))

        owed, last = self._runner.deliveries.owed, gathering.last_result
        creditors = [
            (debt, gathering.with_token(debt.token)) for debt in owed if debt.match in gathering.results
        ]
        lacking = [(debt, person) for debt, person in creditors if person and not person.has_left]
        is_delivered = last and not any(
            debt.match == last.match and each.id in (last.won, *last.lost) for debt, each in lacking
        )
        hosted = Hosted(
            gathering.setup,
            gathering.access,
            tuple(gathering.people.values()),
            bool(match and match.room.is_in_match),
            tuple(player.name for player in match.room.players) if match else (),
            {place[1]: each.address for each, place in places.items() if place and place[0] is match},
            tuple(table.seats[each][1] for each in self._offered),
            self._policy.free_seats(table),
        )
        self._status = Status(
            None,
            listed,
            gathering.local[0].id,
            moves_at,
            missing_result=tuple({person.name: None for _, person in lacking}),
            winner=last.winner if last and is_delivered and last.match not in self._earlier else None,
            hosted=hosted,
        )
        return output

    def deadline(self) -> int | None:
        if self.table.has_changed:
            return 0
        due = (
            self._runner.deadline(),
            self.connections.deadline(),
            self._code.deadline(),
            self.broadcast.batches_at,
        )
        return earliest(self._timer_at, *due)

    def status(self) -> Status:
        if (match := self.table.matches.get(self.match or b"")) is None:
            return self._status
        figures = self.broadcast.figures(match)
        return replace(self._status, health=self._health(match), overdue=match.overdue, figures=figures)

    def _health(self, match: Match) -> LinkHealth | None:
        """Of the players' links. An onlooker's is nobody else's concern."""
        by_person = self.connections.by_person
        seated = {
            seat: by_person[each] for seat, each in self.table.people_in(match).items() if each in by_person
        }
        if not seated:
            return None
        quietest = min(seated, key=lambda seat: seated[seat].heard_at)
        trips = [each.round_trip_us for each in seated.values() if each.round_trip_us is not None]
        return LinkHealth(
            match.room.players[quietest].name, seated[quietest].heard_at, max(trips, default=None)
        )

    def leave(self, now: int) -> tuple[Sequence[Write], Sequence[Output]]:
        table = self.table
        # Quitting goes through the pause menu, but that is not a pause for `resume` to bring back.
        own_pauses = [
            table.gathering.pairings[each.id]
            for each in table.matches.values()
            if each.room.paused_by in each.own
        ]
        table.apply(now, [replace(pairing, paused_by=None) for pairing in own_pauses])
        self.broadcast.flush()
        for connection in list(self.connections.by_person.values()):
            self.connections.close(connection, m.Bye())
        return [*self._runner.writes, *table.take_log()], self.connections.take_output()
