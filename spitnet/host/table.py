"""The host's endpoint. It routes between the connections, the match and the seats on this machine.

Hot-seat and solo are this same class, with every seat local and no link ever opened.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, Generic

from msgspec.structs import replace

from spitnet.host import admission
from spitnet.host.connections import Connection, Connections
from spitnet.host.deliveries import Deliveries
from spitnet.host.ledger import Ledger
from spitnet.host.match import Match
from spitnet.host.results import Result
from spitnet.host.seating import Seating
from spitnet.netcode.clock import earliest
from spitnet.netcode.interface import Action, State
from spitnet.netcode.messages import Passed, Proposal
from spitnet.protocol import messages as m
from spitnet.protocol.endpoint import (
    HandOver,
    OfferSeats,
    Output,
    Reopen,
    Request,
    SeatGone,
    Status,
    ToSeat,
    Wake,
)
from spitnet.protocol.wire import Encoding
from spitnet.protocol.writes import Finished, Write
from spitnet.rules import room as room_rules
from spitnet.rules.room import Move, Presence, Room, RoomDecision, Stage
from spitnet.text.problem import Remark


class Table(Generic[State, Action]):
    def __init__(
        self,
        match: Match[State, Action],
        seating: Seating,
        now: int,
        secrets: Random,
        inherited: Sequence[Result] = (),
    ) -> None:
        """`inherited` are the results that this machine's earlier tables still owe."""
        self.match, self.own, self.tokens = match, seating.own, dict(seating.tokens)
        self.ledger = Ledger(inherited, seating.owed)
        self._secrets = secrets
        self._offered: list[int] = []
        self._connections = Connections(match.game)
        self._deliveries = Deliveries(self.ledger, self._connections)
        # Decided, but not yet written and so not yet told. Each has the guests who were seated at the time.
        self._unpublished: list[tuple[RoomDecision[State, Action], dict[int, Connection]]] = []
        self._writes: list[Write] = []
        self._output: list[Output] = []
        if match.room.stage is Stage.OVER:
            self._finish(match.room)
        self._impose(now, room_rules.interrupted(match.game, match.room))  # every seat's first event

    # From the links.

    def opened(self, now: int, link: int, address: str, encoding: Encoding = Encoding.MSGPACK) -> None:
        self._connections.opened(now, link, address, encoding)

    def closed(self, now: int, link: int) -> None:
        self._connections.closed(link)
        self._mark_lost_seats(now)

    def received(self, now: int, link: int, data: bytes) -> Sequence[Output]:
        for connection, message in self._connections.read(now, link, data):
            match message, connection.seat:
                case Proposal() | Passed() as from_seat, int(seat):
                    self.submit(now, seat, from_seat)
                case m.Hello() as hello, None:
                    self._greet(now, connection, hello)
                case m.Claim(), None if connection.hello:
                    self._admit(now, connection, connection.hello)
                case m.Fetch(offset), _:
                    self._fetch(now, connection, offset)
                case m.Bye(), seat:
                    self._connections.dismiss(connection)
                    if seat is not None:
                        self.ledger.guests.discard(seat)
                        self._impose(
                            now,
                            room_rules.unseated(self.match.game, self.match.room, seat, Presence.LEFT, now),
                        )
        self._mark_lost_seats(now)
        return ()  # a host says nothing until its decisions have been written

    def _greet(self, now: int, connection: Connection, hello: m.Hello) -> None:
        if refusal := admission.mismatch(hello, self.match.game.name):
            self._connections.dismiss(connection, refusal)
            self._output.append(admission.who_should_upgrade(hello, refusal))
        elif connection.has(m.CLAIMS):
            names = {token: name for _, name, token in self.ledger.undelivered()}
            names |= {token: self.match.room.players[seat].name for seat, token in self.tokens.items()}
            present = [self.tokens[seat] for seat in self._connections.seated]
            self._connections.send(connection, admission.held_seats(names, present))
        else:
            self._admit(now, connection, hello)

    def _admit(self, now: int, connection: Connection, hello: m.Hello) -> None:
        if self._deliveries.catch_up(now, connection, hello, self.match.room):
            return
        seat = admission.find_seat(hello, self.tokens, self.free_seats())
        if isinstance(seat, m.Refusal):
            self._connections.dismiss(connection, seat)
            return
        if hello.token != self.tokens.get(seat, b""):  # a newcomer
            self.tokens.pop(seat, None)
            if self.match.room.stage is Stage.OVER:
                self._reopen(now)
        if old := self._connections.seated.get(seat):
            self._connections.dismiss(old, admission.refusal("replaced") if old.has(m.REPLACED) else None)
        if seat in self.match.arbiter.local:  # the computer was standing in
            self.match.arbiter.local.remove(seat)
            self._output.append(SeatGone(seat))
        token = self.tokens.setdefault(seat, admission.token_for(hello, self._secrets))
        self._connections.welcome(now, connection, seat)
        self._connections.send(connection, admission.welcome(hello, self.match.game.name, seat, token))
        self.ledger.guests.add(seat)
        player = admission.player_for(hello, connection.address, self.match.room, seat)
        self._impose(now, room_rules.reseated(self.match.game, self.match.room, seat, player))

    def free_seats(self) -> list[int]:
        return self._offered or admission.free_seats(self.match.room)

    def _fetch(self, now: int, connection: Connection, offset: int) -> None:
        if not self._deliveries.fetch(now, connection, offset):
            return
        self._checkpoint(self.match.room)
        if connection.seat is None and connection.hello:
            # It came only for a result. With no refusal, it reconnects for its seat or its next result.
            token = connection.hello.token
            has_more = token in self.tokens.values() or self.ledger.owed_to(token)
            self._connections.dismiss(connection, None if has_more else admission.refusal("no_seat"))

    def _mark_lost_seats(self, now: int) -> None:
        for seat, heard_at in self._connections.take_lost_seats():
            self._impose(
                now, room_rules.unseated(self.match.game, self.match.room, seat, Presence.AWAY, heard_at)
            )

    # From this machine.

    def submit(self, now: int, seat: int, message: Proposal[Any] | Passed) -> None:
        if isinstance(message, Proposal):
            self.match.arbiter.submit(now, seat, message)
        else:
            self.match.arbiter.note_passed(now, seat, message)

    def request(self, now: int, request: Request) -> None:
        match request:
            case HandOver(level):
                for seat in room_rules.awaited(self.match.game, self.match.room):
                    self.match.arbiter.local.add(seat)
                    self._impose(now, room_rules.handed_over(self.match.game, self.match.room, seat, level))
            case OfferSeats(is_offered):
                self._offered = room_rules.awaited(self.match.game, self.match.room) if is_offered else []
            case Reopen():
                self._reopen(now)
            case Wake():
                self._impose(now, room_rules.interrupted(self.match.game, self.match.room))

    def _reopen(self, now: int) -> None:
        self._impose(now, room_rules.reopened(self.match.room, self.match.opening))
        self._output += [Remark("result.owed", name=name) for name in self.ledger.names_awaiting_result()[:1]]

    # Deciding, writing and telling.

    def _impose(self, now: int, room: Room[State]) -> None:
        self._accept(now, self.match.arbiter.impose(now, room))

    def _accept(self, now: int, decision: RoomDecision[State, Action]) -> None:
        """Queues a decision to be written and published, and keeps the table's own books in step with it."""
        before, room = decision.before, decision.after
        self._unpublished.append((decision, dict(self._connections.seated)))
        self._writes += self.match.recorder.appends(now, decision)
        if isinstance(decision.action, Move):
            return
        self._offered = [seat for seat in self._offered if seat in room.absent and room.is_in_match]
        if room.stage is Stage.LOBBY:  # a seat that is empty here is anybody's
            self.tokens = {seat: token for seat, token in self.tokens.items() if seat not in room.absent}
        elif room.is_in_match and not before.is_in_match:
            self.ledger.guests = set(self._connections.seated)
        elif before.is_in_match and not room.is_in_match:
            self._finish(room)
        self._checkpoint(room)

    def _finish(self, room: Room[State]) -> None:
        recorder, record = self.match.recorder, self.match.recorder.record
        self.ledger.finish(self.match.game, recorder.match_id, record, room, self.tokens)
        self._writes.append(Finished(record, {seat: room.players[seat].name for seat in self.own}))

    def _checkpoint(self, room: Room[State], *, is_open: bool = True) -> None:
        self._writes += self.ledger.checkpoints(
            self.match.recorder.match_id, room, self.tokens, is_open=is_open
        )

    def decide(self, now: int) -> Sequence[Write]:
        self._connections.keep_time(now)
        self._mark_lost_seats(now)
        for connection, length in self._deliveries.not_fetching() if self._connections.unseated else ():
            self._fetch(now, connection, length)
        while decision := self.match.arbiter.decide(now):
            self._accept(now, decision)
        writes, self._writes = self._writes, []
        return writes

    def publish(self, now: int) -> Sequence[Output]:
        match, connections = self.match, self._connections
        output, self._output = self._output, []
        for decision, guests in self._unpublished:
            for seat, connection in guests.items():
                connections.send(connection, match.event(now, decision, seat))
            for seat in match.arbiter.local:
                output.append(ToSeat(seat, match.game, match.event(now, decision, seat)))
        self._unpublished.clear()
        for seat, probe in match.arbiter.probes():
            connections.send(connections.seated[seat], probe)
        if match.room.stage is Stage.OVER:
            self._deliveries.offer_latest(now)
        return output + connections.take_output()

    def deadline(self) -> int | None:
        return earliest(self.match.arbiter.deadline(), self._connections.deadline())

    def status(self) -> Status:
        return Status(
            True,
            self._connections.health(),
            self._is_result_delivered(),
            self.ledger.names_awaiting_result(),
            tuple(self._offered),
        )

    def _is_result_delivered(self) -> bool:
        players, latest = self.match.room.players, self.ledger.latest
        return latest is not None and not any(
            token in latest.owed.values()
            and seat not in self.match.arbiter.local
            and players[seat].presence is not Presence.LEFT
            for seat, token in self.tokens.items()
        )

    def leave(self) -> tuple[Sequence[Write], Sequence[Output]]:
        room = self.match.room
        # Quitting goes through the pause menu, but that is not a pause for `resume` to bring back.
        self._checkpoint(replace(room, paused_by=None) if room.paused_by in self.own else room, is_open=False)
        for connection in list(self._connections.seated.values()):
            self._connections.dismiss(connection, m.Bye())
        return self._writes, self._connections.take_output()
