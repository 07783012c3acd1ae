"""The host's end: it routes between the door, the arbiter, the recorder and its own seats' replicas.

Hot-seat and solo are this same class, with every seat local and no link ever opened.
"""

from random import Random
from typing import Any, Final

from msgspec.structs import replace

from spitnet.games.seam import AnyGame
from spitnet.sync import admission
from spitnet.sync import messages as m
from spitnet.sync import room as room_rules
from spitnet.sync.arbiter import Arbiter, Decision
from spitnet.sync.door import Caller, Door
from spitnet.sync.end import Health, Outgoing, earliest
from spitnet.sync.record import Page, Record
from spitnet.sync.recorder import Recorder
from spitnet.sync.replica import Replica
from spitnet.sync.room import AnyRoom, Presence, Stage
from spitnet.sync.seating import Seating
from spitnet.text.problem import Problem

RECORD_PART_BYTES: Final = 16_384


class Host:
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
    ) -> None:
        self.game, self.own, self.tokens = game, seating.own, dict(seating.tokens)
        self.replicas: dict[int, Replica] = {}
        self.notice: Problem | None = None
        self._secrets, self._opening = secrets, opening
        self._door = Door(game)
        self._recorder = Recorder(game, secrets, now, resuming)
        self._unpublished: list[tuple[Decision, dict[int, Caller]]] = []  # each with who was there
        self._pages: list[Page] = []
        self._have_record: set[int] = set()

        # A random first epoch, so that a guest never mistakes a restarted host's for the old one.
        room = room_rules.Room(Stage.LOBBY, secrets.getrandbits(30), seating.players, opening, fixed=fixed)
        if resuming:
            room = replace(room, stage=Stage.PAUSED, game=resuming.state, fixed=resuming.start.fixed)
            room = room if resuming.winner is None else room_rules.finished(game, room)
        self.arbiter = Arbiter(game, room, opening, {*seating.own, *seating.bots}, rng, speed)
        self._impose(now, room_rules.interrupted(room))  # the first event, and a countdown if resuming

    @property
    def record(self) -> bytes | None:
        return self._recorder.finished

    @property
    def is_settled(self) -> bool:
        return all(
            seat in self.arbiter.local or seat in self._have_record or player.presence is Presence.LEFT
            for seat, player in enumerate(self.arbiter.room.players)
        )

    def opened(self, now: int, link: int, address: str) -> None:
        self._door.opened(now, link, address)

    def closed(self, now: int, link: int) -> None:
        self._door.closed(link)
        self._mark_lost_seats(now)

    def received(self, now: int, link: int, data: bytes) -> None:
        for caller, message in self._door.read(now, link, data):
            match message, caller.seat:
                case m.Proposal() as proposal, int(seat):
                    self.arbiter.submit(now, seat, proposal)
                case m.Passed() as passed, int(seat):
                    self.arbiter.hear(now, seat, passed)
                case m.Hello() as hello, None:
                    self._greet(now, caller, hello)
                case m.Claim(token), None if caller.hello:
                    self._admit(now, caller, replace(caller.hello, token=token))
                case m.Fetch(offset), int(seat):
                    self._send_record(caller, seat, offset)
                case m.Bye(), int(seat):
                    self._door.dismiss(caller)
                    self._impose(now, room_rules.unseated(self.arbiter.room, seat, Presence.LEFT, now))
        self._mark_lost_seats(now)

    def _greet(self, now: int, caller: Caller, hello: m.Hello) -> None:
        caller.hello = hello
        if refusal := admission.mismatch(hello, self.game.name):
            self._door.dismiss(caller, refusal)
            self.notice = admission.who_should_upgrade(hello, refusal)
        elif m.CLAIMS in hello.features:
            players = self.arbiter.room.players
            held = (
                m.HeldSeat(token[: m.TOKEN_PREFIX_BYTES], players[seat].name)
                for seat, token in self.tokens.items()
            )
            self._door.send(caller, m.Seats(tuple(held)))
        else:
            self._admit(now, caller, hello)

    def _admit(self, now: int, caller: Caller, hello: m.Hello) -> None:
        room = self.arbiter.room
        seat = admission.find_seat(hello, room, self.tokens)
        if isinstance(seat, m.Refusal):
            self._door.dismiss(caller, seat)
            return
        if room.stage is Stage.OVER and hello.token != self.tokens.get(seat, b""):
            self.reopen(now)  # a newcomer, in the seat of somebody who has left
            room = self.arbiter.room
        if old := self._door.seated.get(seat):
            self._door.dismiss(old)
        self.arbiter.local.discard(seat)  # if the computer had taken the seat, it gives it back
        self.replicas.pop(seat, None)
        token = self.tokens.setdefault(seat, admission.token_for(hello, self._secrets))
        self._door.seat(now, caller, seat)
        version = admission.common_version(hello) or 0
        self._door.send(caller, m.Welcome(m.MAGIC, version, self.game.name, seat, token, m.FEATURES))
        player = admission.player_for(hello, caller.address, room, seat)
        self._impose(now, room_rules.reseated(room, seat, player))

    def _send_record(self, caller: Caller, seat: int, offset: int) -> None:
        if (record := self.record) is None:
            return
        if offset < len(record):
            self._door.send(caller, m.Part(offset, len(record), record[offset : offset + RECORD_PART_BYTES]))
        else:
            self._have_record.add(seat)

    def _mark_lost_seats(self, now: int) -> None:
        while self._door.lost:
            seat, heard_at = self._door.lost.pop()
            self._impose(now, room_rules.unseated(self.arbiter.room, seat, Presence.AWAY, heard_at))

    def hand_over(self, now: int, level: int) -> None:
        """The computer takes the seats of all who are absent."""
        for seat in self.arbiter.room.absent:
            room = self.arbiter.room
            self.arbiter.local.add(seat)
            stand_in = replace(room.players[seat], presence=Presence.HERE, level=level, address=None)
            self._impose(now, room_rules.reseated(room, seat, stand_in))

    def reopen(self, now: int) -> None:
        """After a match, the host stops waiting for the absent, and opens their seats to anybody."""
        self._impose(now, room_rules.reopened(self.arbiter.room, self._opening))

    def wake(self, now: int) -> None:
        self._impose(now, room_rules.interrupted(self.arbiter.room))

    def _impose(self, now: int, room: AnyRoom) -> None:
        self._note(now, self.arbiter.impose(now, room))

    def _note(self, now: int, decision: Decision) -> None:
        self._unpublished.append((decision, dict(self._door.seated)))
        self._pages += self._recorder.pages(now, decision)
        if decision.after.stage is Stage.LOBBY:  # a seat that is given up here is anybody's
            self.tokens = {
                seat: token for seat, token in self.tokens.items() if seat not in decision.after.absent
            }
        elif decision.after.stage is Stage.PLAYING:
            self._have_record.clear()

    def decide(self, now: int) -> list[Page]:
        self._door.keep_time(now)
        self._mark_lost_seats(now)
        for seat, replica in self.replicas.items():
            for proposal in replica.outgoing(now):
                assert isinstance(proposal, m.Proposal)
                self.arbiter.submit(now, seat, proposal)
        while decision := self.arbiter.decide(now):
            self._note(now, decision)
        pages, self._pages = self._pages, []
        return pages

    def publish(self, now: int) -> Outgoing:
        """`now` becomes the commit time, for the host's seats and the guests' alike."""
        for decision, guests in self._unpublished:
            for seat, caller in guests.items():
                self._door.send(caller, self._event(now, decision, seat))
            for seat in self.arbiter.local:
                event = self._event(now, decision, seat)
                if seat in self.replicas:
                    self.replicas[seat].show(now, event)
                else:
                    self.replicas[seat] = Replica(self.game, seat, now, event)
        self._unpublished.clear()
        for seat, probe in self.arbiter.probes():
            self._door.send(self._door.seated[seat], probe)
        return self._door.outgoing()

    def _event(self, now: int, decision: Decision, seat: int) -> m.Event[Any]:
        due_in_us = None if decision.due_at is None else max(0, decision.due_at - now)
        return m.Event(now, room_rules.view(self.game, decision.after, seat), decision.verdict, due_in_us)

    def deadline(self) -> int | None:
        if any(replica.has_unsent for replica in self.replicas.values()):
            return 0
        return earliest(self.arbiter.deadline(), self._door.deadline())

    def health(self) -> Health | None:
        return self._door.health()

    def leave(self) -> Outgoing:
        for caller in list(self._door.seated.values()):
            self._door.dismiss(caller, m.Bye())
        return self._door.outgoing()
