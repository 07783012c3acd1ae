"""The host's end: it routes between the door, the arbiter, the recorder and its own seats' replicas.

Hot-seat and solo are this same class, with every seat local and no link ever opened.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from spitnet.host import admission
from spitnet.host.connections import Connection, Connections
from spitnet.host.ledger import Ledger
from spitnet.host.recorder import Recorder
from spitnet.host.results import Result, Upload
from spitnet.host.seating import Seating
from spitnet.netcode.arbiter import Arbiter
from spitnet.netcode.clock import earliest
from spitnet.netcode.messages import Event, Passed, Proposal
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.endpoint import CUT_AFTER_US, Health, Outgoing
from spitnet.protocol.record import Record
from spitnet.protocol.writes import Finished, Write
from spitnet.rules import room as room_rules
from spitnet.rules.game import AnyGame
from spitnet.rules.room import HostRoomRules, Presence, Room, RoomDecision, RoomReplica, Stage
from spitnet.text.problem import Problem, Remark


class Table:
    def __init__(
        self,
        game: AnyGame,
        opening: object,
        seating: Seating,
        *,
        now: int,
        rng: Random,
        secrets: Random,
        speed: float = 1,
        fixed: room_rules.Fixed | None = None,
        resuming: Record | None = None,
        inherited: Sequence[Result] = (),
    ) -> None:
        self.game, self.own, self.tokens = game, seating.own, dict(seating.tokens)
        self.replicas: dict[int, RoomReplica[Any, Any]] = {}
        self.notice: Problem | None = None
        self._secrets, self._opening = secrets, opening
        self._connections = Connections(game)
        self._recorder = Recorder(game, secrets, now, resuming)
        self._unpublished: list[
            tuple[RoomDecision[Any, Any], dict[int, Connection]]
        ] = []  # each with who was there
        self._writes: list[Write] = []
        self._ledger = Ledger(inherited)
        self._ledger.guests = set(seating.owed)

        # A random first epoch, so that a guest never mistakes a restarted host's for the old one.
        room = room_rules.Room(Stage.LOBBY, secrets.getrandbits(30), seating.players, opening, fixed=fixed)
        if resuming:
            room = replace(room, stage=Stage.PAUSED, state=resuming.state, fixed=resuming.start.fixed)
            room = replace(room, paused_by=seating.paused_by, small_window=seating.small_window)
            if resuming.winner is not None:
                self._finish(room := room_rules.finished(game, room))
        self.arbiter = Arbiter(HostRoomRules(game, opening), room, {*seating.own, *seating.bots}, rng, speed)
        self._impose(now, room_rules.interrupted(room))  # the first event, and a countdown if resuming

    @property
    def record(self) -> bytes | None:
        return self._ledger.latest.record if self._ledger.latest else None

    @property
    def is_settled(self) -> bool:
        players, latest = self.arbiter.state.players, self._ledger.latest
        return latest is not None and not any(
            token in latest.owed.values()
            and seat not in self.arbiter.local
            and players[seat].presence is not Presence.LEFT
            for seat, token in self.tokens.items()
        )

    @property
    def missing_result(self) -> list[str]:
        return list({name: 0 for result, name, _ in self._ledger.debts() if not result.is_inherited})

    def opened(self, now: int, link: int, address: str) -> None:
        self._connections.opened(now, link, address)

    def closed(self, now: int, link: int) -> None:
        self._connections.closed(link)
        self._mark_lost_seats(now)

    def received(self, now: int, link: int, data: bytes) -> None:
        for connection, message in self._connections.read(now, link, data):
            match message, connection.seat:
                case Proposal() as proposal, int(seat):
                    self.arbiter.submit(now, seat, proposal)
                case Passed() as passed, int(seat):
                    self.arbiter.hear(now, seat, passed)
                case m.Hello() as hello, None:
                    self._greet(now, connection, hello)
                case m.Claim(token), None if connection.hello:
                    self._admit(now, connection, replace(connection.hello, token=token))
                case m.Fetch(offset), _:
                    self._send_record(now, connection, offset)
                case m.Bye(), None:
                    self._connections.dismiss(connection)
                case m.Bye(), int(seat):
                    self._connections.dismiss(connection)
                    self._ledger.guests.discard(seat)
                    self._impose(now, room_rules.unseated(self.arbiter.state, seat, Presence.LEFT, now))
        self._mark_lost_seats(now)

    def _greet(self, now: int, connection: Connection, hello: m.Hello) -> None:
        connection.hello, connection.kinds = hello, wire.CLAIMS
        if refusal := admission.mismatch(hello, self.game.name):
            self._connections.dismiss(connection, refusal)
            self.notice = admission.who_should_upgrade(hello, refusal)
        elif m.CLAIMS in hello.features:
            names = {token: name for _, name, token in self._ledger.debts()}
            names |= {token: self.arbiter.state.players[seat].name for seat, token in self.tokens.items()}
            held = (m.HeldSeat(token[: m.TOKEN_PREFIX_BYTES], name) for token, name in names.items())
            self._connections.send(connection, m.Seats(tuple(held)))
        else:
            self._admit(now, connection, hello)

    def _admit(self, now: int, connection: Connection, hello: m.Hello) -> None:
        room = self.arbiter.state
        if (owed := self._ledger.owed_to(hello.token)) and not self._is_on_show(owed[0]):
            self._show_late(now, connection, hello, *owed)
            return
        seat = admission.find_seat(hello, room, self.tokens)
        if isinstance(seat, m.Refusal):
            self._connections.dismiss(connection, seat)
            return
        if room.stage is Stage.OVER and hello.token != self.tokens.get(seat, b""):
            self.reopen(now)  # a newcomer, in the seat of somebody who has left
            room = self.arbiter.state
        if old := self._connections.seated.get(seat):
            self._connections.dismiss(old)
        self.arbiter.local.discard(seat)  # if the computer had taken the seat, it gives it back
        self.replicas.pop(seat, None)
        token = self.tokens.setdefault(seat, admission.token_for(hello, self._secrets))
        self._connections.welcome(now, connection, seat)
        self._connections.send(connection, admission.welcome(hello, self.game.name, seat, token))
        self._ledger.guests.add(seat)
        player = admission.player_for(hello, connection.address, room, seat)
        self._impose(now, room_rules.reseated(room, seat, player))

    def _is_on_show(self, result: Result) -> bool:
        return result is self._ledger.latest and self.arbiter.state.stage is Stage.OVER

    def _show_late(self, now: int, connection: Connection, hello: m.Hello, result: Result, seat: int) -> None:
        """The table has moved on, so this link is only for the result that its guest missed."""
        self._connections.welcome(now, connection, None)
        self._connections.send(
            connection, admission.welcome(hello, result.game.name, seat, result.owed[seat])
        )
        self._connections.send(connection, Event(now, room_rules.view(result.game, result.room, seat)))
        self._offer(now, connection, result, seat)

    def _offer(self, now: int, connection: Connection, result: Result, seat: int) -> None:
        connection.upload = Upload(result, seat, now)
        if connection.hello and m.OFFERS in connection.hello.features:
            self._connections.send(connection, m.Offer(result.match_id))

    def _offer_results(self, now: int) -> None:
        latest = self._ledger.latest
        for connection in self._connections.welcomed:
            upload = connection.upload
            if connection.seat is None:
                # A first-release guest that has the record already says nothing.
                if upload and upload.sent_at is None and connection.heard_at > upload.began_at + CUT_AFTER_US:
                    self._delivered(connection, upload)
            elif latest and self._is_on_show(latest):
                is_busy = upload and (upload.result is latest or upload.seat in upload.result.owed)
                if not is_busy:
                    self._offer(now, connection, latest, connection.seat)

    def _send_record(self, now: int, connection: Connection, offset: int) -> None:
        if (upload := connection.upload) is None:
            return
        if offset < len(upload.result.record):
            self._connections.send(connection, upload.part(now, offset, connection.best_round_trip_us or 0))
        else:
            self._delivered(connection, upload)

    def _delivered(self, connection: Connection, upload: Upload) -> None:
        token = upload.result.owed.pop(upload.seat, None)
        self._checkpoint(self.arbiter.state)
        if connection.seat is None:  # it calls again if it has a seat, or another result to get
            has_more = token in self.tokens.values() or self._ledger.owed_to(token)
            self._connections.dismiss(connection, None if has_more else admission.refusal("no_seat"))

    def _mark_lost_seats(self, now: int) -> None:
        while self._connections.lost:
            seat, heard_at = self._connections.lost.pop()
            self._impose(now, room_rules.unseated(self.arbiter.state, seat, Presence.AWAY, heard_at))

    def hand_over(self, now: int, level: int) -> None:
        """The computer takes the seats of all who are absent."""
        for seat in self.arbiter.state.absent:
            room = self.arbiter.state
            self.arbiter.local.add(seat)
            stand_in = replace(room.players[seat], presence=Presence.HERE, level=level, address=None)
            self._impose(now, room_rules.reseated(room, seat, stand_in))

    def reopen(self, now: int) -> None:
        """After a match, the host stops waiting for the absent, and opens their seats to anybody."""
        self._impose(now, room_rules.reopened(self.arbiter.state, self._opening))
        if names := self.missing_result:
            self.notice = Remark("result.owed", name=names[0])

    def wake(self, now: int) -> None:
        self._impose(now, room_rules.interrupted(self.arbiter.state))

    def _impose(self, now: int, room: Room[Any]) -> None:
        self._note(now, self.arbiter.impose(now, room))

    def _note(self, now: int, decision: RoomDecision[Any, Any]) -> None:
        self._unpublished.append((decision, dict(self._connections.seated)))
        self._writes += self._recorder.appends(now, decision)
        was, stage = decision.before.stage, decision.after.stage
        if stage is Stage.OVER and was is not Stage.OVER:
            self._finish(decision.after)
        if stage is Stage.LOBBY:  # a seat that is given up here is anybody's
            self.tokens = {
                seat: token for seat, token in self.tokens.items() if seat not in decision.after.absent
            }
        elif stage is Stage.PLAYING and was in (Stage.LOBBY, Stage.OVER):
            self._ledger.guests = set(self._connections.seated)
        if not isinstance(decision.action, room_rules.Move):
            self._checkpoint(decision.after)

    def _finish(self, room: Room[Any]) -> None:
        record = self._recorder.record
        self._ledger.finish(self.game, self._recorder.match_id, record, room, self.tokens)
        self._writes.append(Finished(record, {seat: room.players[seat].name for seat in self.own}))

    def _checkpoint(self, room: Room[Any], *, is_open: bool = True) -> None:
        self._writes += self._ledger.checkpoints(self._recorder.match_id, room, self.tokens, is_open=is_open)

    def decide(self, now: int) -> list[Write]:
        self._connections.keep_time(now)
        self._mark_lost_seats(now)
        for seat, replica in self.replicas.items():
            for proposal in replica.outgoing(now):
                assert isinstance(proposal, Proposal)
                self.arbiter.submit(now, seat, proposal)
        while decision := self.arbiter.decide(now):
            self._note(now, decision)
        writes, self._writes = self._writes, []
        return writes

    def publish(self, now: int) -> Outgoing:
        """`now` becomes the commit time, for the host's seats and the guests' alike."""
        for decision, guests in self._unpublished:
            for seat, connection in guests.items():
                self._connections.send(connection, self._event(now, decision, seat))
            for seat in self.arbiter.local:
                event = self._event(now, decision, seat)
                if seat in self.replicas:
                    self.replicas[seat].reconcile(now, event)
                else:
                    self.replicas[seat] = RoomReplica(self.game, seat, now, event)
        self._unpublished.clear()
        if self._ledger.has_results:
            self._offer_results(now)
        for seat, probe in self.arbiter.probes():
            self._connections.send(self._connections.seated[seat], probe)
        return self._connections.outgoing()

    def _event(self, now: int, decision: RoomDecision[Any, Any], seat: int) -> Event[Any]:
        due_in_us = None if decision.due_at is None else max(0, decision.due_at - now)
        return Event(now, room_rules.view(self.game, decision.after, seat), decision.verdict, due_in_us)

    def deadline(self) -> int | None:
        if self._writes or any(replica.deadline() == 0 for replica in self.replicas.values()):
            return 0
        return earliest(self.arbiter.deadline(), self._connections.deadline())

    def health(self) -> Health | None:
        return self._connections.health()

    def leave(self) -> tuple[list[Write], Outgoing]:
        room = self.arbiter.state
        # Quitting goes through the pause menu, but it is not a pause that `resume` should bring back.
        self._checkpoint(replace(room, paused_by=None) if room.paused_by in self.own else room, is_open=False)
        for connection in list(self._connections.seated.values()):
            self._connections.dismiss(connection, m.Bye())
        return self._writes, self._connections.outgoing()
