"""The host's endpoint. It routes between the connections, the people, the match and this machine's seats.

Hot-seat and solo are this same class, with every seat local and no link ever opened.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from spitnet.host import admission
from spitnet.host.clerk import Clerk
from spitnet.host.connections import Connection, Connections
from spitnet.host.deliveries import Deliveries
from spitnet.host.ledger import Ledger
from spitnet.host.lobby import Lobby
from spitnet.host.match import Match
from spitnet.host.people import People, Person
from spitnet.host.publisher import Publisher
from spitnet.host.reception import Reception
from spitnet.host.results import Result
from spitnet.host.seating import Seating
from spitnet.host.usher import Usher
from spitnet.netcode.clock import earliest
from spitnet.netcode.messages import Passed, Proposal
from spitnet.protocol import endpoint as asks
from spitnet.protocol import messages as m
from spitnet.protocol.endpoint import Output, Request, Status
from spitnet.protocol.setup import SavedTable
from spitnet.protocol.wire import Encoding
from spitnet.protocol.writes import Write
from spitnet.rules import room as room_rules
from spitnet.rules.game import ONLOOKER
from spitnet.rules.room import Presence, Room, Stage


class Table:
    def __init__(
        self,
        match: Match[Any, Any],
        seating: Seating,
        now: int,
        secrets: Random,
        inherited: Sequence[Result] = (),
    ) -> None:
        """`inherited` are the results that this machine's earlier tables still owe."""
        self.match, saved = match, seating.table
        self.people = people = People(saved.people, now)
        self.ledger = ledger = Ledger(inherited)
        self.lobby = Lobby(people, replace(saved.setup, game=match.game.name))
        self._connections = connections = Connections()
        self._deliveries = Deliveries(ledger, connections)
        self.publisher = Publisher(match, people, connections)
        self._clerk = Clerk(match, people, ledger, self.publisher)
        self._usher = Usher(match, people, self.lobby, ledger, connections, self.publisher, self._clerk)
        self.reception = Reception(
            match, people, ledger, connections, self._deliveries, saved.code, secrets, self._warn
        )
        self._timer_at: int | None = (
            None  # for the line to move, a place in it to be lost, or a slowed answer
        )
        for person, level in zip(people.local, seating.own_levels, strict=True):
            person.level = level
        if (checkpoint := seating.checkpoint) is None:
            self._usher.open_lobby(now)
            return
        ledger.own = seating.own_names
        ledger.guests = {seat: token for seat, token in checkpoint.tokens if seat in checkpoint.owed}
        if match.room.stage is Stage.OVER:
            self._clerk.finish(match.room, is_in_standings=checkpoint.is_over)
        self._clerk.impose(now, room_rules.interrupted(match.game, match.room))  # every seat's first event

    @property
    def own(self) -> tuple[int, ...]:
        return tuple([person.seat for person in self.people.local if person.seat is not None]) or (ONLOOKER,)

    def _warn(self, warning: Output) -> None:
        self._usher.output.append(warning)

    # From the links.

    def opened(self, now: int, link: int, address: str, encoding: Encoding = Encoding.MSGPACK) -> None:
        self._connections.opened(now, link, address, encoding)

    def closed(self, now: int, link: int) -> None:
        self._connections.closed(link)
        self._mark_lost(now)

    def received(self, now: int, link: int, data: bytes) -> Sequence[Output]:
        for connection, message in self._connections.read(now, link, data):
            match message, connection.seat, connection.person:
                case Proposal() | Passed() as from_seat, int(seat), _:
                    self.submit(now, seat, from_seat)
                case m.Hello() as hello, _, _:
                    self._let_in(now, connection, self.reception.greet(now, connection, hello))
                    self._set_timer()
                case m.Claim(), _, _ if connection.hello:
                    self._let_in(now, connection, self.reception.admit(now, connection, connection.hello))
                case m.Fetch(offset), _, _:
                    self._fetch(now, connection, offset)
                case m.Place(wants_seat), _, Person() as person if person.can_wait:
                    self._usher.place(now, person, wants_seat)
                case m.Resign(), int(seat), _:
                    self._usher.resign(now, seat)
                case m.Even(), int(), _:
                    self._usher.even_up(now)
                case m.Bye(), _, leaver:
                    self._connections.dismiss(connection)
                    if leaver:
                        self._usher.depart(now, leaver, Presence.LEFT, now)
        self._mark_lost(now)
        return ()  # a host says nothing until its decisions have been written

    def _let_in(self, now: int, connection: Connection, person: Person | None) -> None:
        if person:
            self._usher.arrive(now, connection, person)
            self.reception.review_offers()

    def _fetch(self, now: int, connection: Connection, offset: int) -> None:
        if not self._deliveries.fetch(now, connection, offset):
            return
        self._clerk.has_news = True
        if connection.person is None and connection.hello:
            # It came only for a result. With no refusal, it reconnects for its place or its next result.
            person = self.people.with_token(token := connection.hello.token)
            has_more = (person and person.has_place) or self.ledger.owed_to(token)
            self._connections.dismiss(connection, None if has_more else admission.refusal("no_seat"))

    def _mark_lost(self, now: int) -> None:
        for person, heard_at in self._connections.take_lost():
            self._usher.depart(now, person, Presence.AWAY, heard_at)

    # From this machine.

    def submit(self, now: int, seat: int, message: Proposal[Any] | Passed) -> None:
        if isinstance(message, Proposal):
            self.match.arbiter.submit(now, seat, message)
        else:
            self.match.arbiter.note_passed(now, seat, message)

    def request(self, now: int, request: Request) -> None:
        game, room, usher = self.match.game, self.match.room, self._usher
        named = {person.name: person for person in self.people if not person.has_left}
        match request:
            case asks.HandOver(level):
                for seat in room_rules.awaited(game, room):
                    usher.hand_over(now, seat, level)
            case asks.OfferSeats(is_offered):
                for connection, person in self.reception.offer(
                    room_rules.awaited(game, room) if is_offered else []
                ):
                    self._let_in(now, connection, person)
            case asks.Wake():
                self._clerk.impose(now, room_rules.interrupted(game, room))
            case asks.ResignSeat(seat):
                usher.resign(now, seat)
            case asks.WantSeat(is_wanted):
                usher.place(now, self.people.local[0], is_wanted)
            case _ if room.is_in_match:
                pass
            case asks.Reopen():
                usher.give_up_on_absent(now)
            case asks.Change():
                usher.change(now, request)
            case asks.EvenUp():
                usher.even_up(now)
            case asks.NextLevel():
                usher.next_level(now)
            case asks.Remove(name) if name in named:
                self.reception.removed.add(named[name].token)
                usher.remove(now, named[name])
            case asks.Rename(name, new_name) if name in named:
                usher.rename(now, named[name], new_name)

    # Deciding, writing and telling.

    def decide(self, now: int) -> Sequence[Write]:
        match, clerk = self.match, self._clerk
        self._connections.keep_time(now)
        self._mark_lost(now)
        if self._timer_at is not None and now >= self._timer_at:
            self._keep_time(now)
        for connection, length in self._deliveries.not_fetching() if self._connections.catching_up else ():
            self._fetch(now, connection, length)
        while True:
            if clerk.has_news and self.lobby.is_ready_to_move(match.game, match.room):
                self._usher.move_line(now)
            if (decision := match.arbiter.decide(now)) is None:
                break
            clerk.accept(now, decision)
            if decision.before.stage is Stage.OVER and decision.after.stage is Stage.LOBBY:
                self._usher.open_lobby(now)  # those who stayed want a rematch, and somebody has left
        if clerk.has_news:
            self.reception.review_offers()
            self.lobby.set_timer(now, match.room)
            self._checkpoint(match.room)
        return clerk.take_writes()

    def _checkpoint(self, room: Room[Any], *, is_open: bool = True) -> None:
        code, is_in_lobby = self.reception.entry.code, room.stage is Stage.LOBBY
        saved = SavedTable(
            self.lobby.setup,
            self.people.saved(),
            code,
            is_in_lobby,
            room.fixed == "deal",
            self.match.pairings.saved(),
        )
        self._clerk.writes += self.ledger.checkpoints(
            self.match.recorder.match_id, room, saved, is_open=is_open
        )

    def _set_timer(self) -> None:
        self._timer_at = earliest(self.lobby.due_at, self.people.expiry(), self.reception.entry.deadline())

    def _keep_time(self, now: int) -> None:
        for connection in self.reception.entry.take_due(now):
            if connection.hello and self._connections.is_open(connection):
                self._let_in(now, connection, self.reception.answer(now, connection, connection.hello))
        self.people.expire(now)
        self._clerk.has_news = True
        if self.lobby.due_at is not None and now >= self.lobby.due_at:
            self._usher.move_line(now)

    def publish(self, now: int) -> Sequence[Output]:
        output, self._usher.output = self._usher.output, []
        output += self.publisher.publish(now)
        if self._clerk.has_news:
            self._clerk.has_news = False
            self._set_timer()
            self.publisher.tell_of_people(
                now, self.lobby.due_at, self.ledger.latest, bool(self._usher.evened())
            )
        if self.ledger.latest:
            self._deliveries.offer_latest(now, self.match.room)
        return output + self._connections.take_output()

    def deadline(self) -> int | None:
        audience_at = self.publisher.audience.due_at
        return earliest(
            self.match.arbiter.deadline(), self._connections.deadline(), audience_at, self._timer_at
        )

    def status(self) -> Status:
        return Status(
            is_host=True,
            health=self._connections.health(),
            is_result_delivered=self._is_result_delivered(),
            missing_result=self.ledger.names_awaiting_result(),
            offered=tuple(self.reception.offered),
            roster=self.publisher.roster,
            line_moves_at=self.lobby.due_at,
        )

    def _is_result_delivered(self) -> bool:
        latest = self.ledger.latest
        return latest is not None and not any(
            person.token in latest.owed.values()
            and not person.has_left
            and person.seat not in self.match.arbiter.local
            for person in self.people
        )

    def leave(self) -> tuple[Sequence[Write], Sequence[Output]]:
        room = self.match.room
        # Quitting goes through the pause menu, but that is not a pause for `resume` to bring back.
        self._checkpoint(replace(room, paused_by=None) if room.paused_by in self.own else room, is_open=False)
        self.publisher.audience.flush()
        for connection in self._connections.present:
            self._connections.dismiss(connection, m.Bye())
        return self._clerk.take_writes(), self._connections.take_output()
