"""The guest's end: one replica behind one link, which may be cut and dialled again.

A guest is as wary of its host as the host is of callers: whatever can't be true ends the session.
"""

from collections.abc import Mapping
from typing import Any, Final

from spitnet.netcode.clock import earliest
from spitnet.netcode.messages import Event, Message, Probe
from spitnet.player.download import Download
from spitnet.player.handshake import Handshake, SavedTokens
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.endpoint import CUT_AFTER_US, HANDSHAKE_US, HOST_SEAT, Health, Outgoing
from spitnet.protocol.writes import Finished, Seated, Write
from spitnet.rules import room as room_rules
from spitnet.rules.game import AnyGame
from spitnet.rules.room import RoomReplica, Stage
from spitnet.text.names import clean_name
from spitnet.text.problem import Problem, Remark

# After a call that got no answer, the next waits this long, to tell a slow link from a dead one.
PATIENT_HANDSHAKE_US: Final = 10_000_000


class Guest:
    def __init__(
        self,
        games: Mapping[str, AnyGame],
        address: str,
        name: str,
        level: int | None,
        token: bytes | None,
        saved: SavedTokens | None = None,
    ) -> None:
        self.replicas: dict[int, RoomReplica[Any, Any]] = {}
        self.own: tuple[int, ...] = ()
        self.record: bytes | None = None
        self.is_settled = False
        self.notice: Problem | None = None
        # The two ways to be left at the result screen. Neither is a failure.
        self.host_has_left = self.has_lost_seat = False
        self._games, self._address = games, address
        hello = m.Hello(m.MAGIC, m.VERSIONS, name, tuple(games), level, features=m.FEATURES)
        self.handshake = Handshake(hello, token, saved)
        self._game: AnyGame | None = None  # set while a link has been welcomed
        self._link: int | None = None
        self._frames = wire.FrameReader(wire.MAX_HOST_FRAME_BYTES)
        self._seat = self._asked_at = self._heard_at = self._cut_at = 0
        self._patience_us = HANDSHAKE_US
        self._slow_answer_us: int | None = None  # until the host shows that it hears this guest in time
        self._round_trip_us: int | None = None
        self._name = name
        self._download: Download | None = None
        self._is_fetching = False  # on this link
        self._is_first_event = False
        self._is_newcomer = False  # again, by its player's choice
        self._is_late = False  # the result came on a link of its own, and may be on screen only briefly
        self._writes: list[Write] = []
        self._outgoing: Outgoing = []

    @property
    def _replica(self) -> RoomReplica[Any, Any] | None:
        return next(iter(self.replicas.values()), None)

    @property
    def _stage(self) -> Stage:
        return self._replica.confirmed.stage if self._replica else Stage.LOBBY

    @property
    def missing_result(self) -> list[str]:
        is_due = self._stage is Stage.OVER and not self.is_settled
        is_partial = self._download is not None and not self._download.is_complete
        return [self._name] if (is_due or is_partial) and not self._is_left_behind else []

    @property
    def _is_left_behind(self) -> bool:
        return self.host_has_left or self.has_lost_seat

    @property
    def wants_link(self) -> bool:
        """A host that left while it owed the record may yet run `spitnet resume`."""
        return not self.has_lost_seat and not (self.host_has_left and self.is_settled)

    def join_again(self) -> None:
        self.has_lost_seat, self._is_newcomer = False, True

    def opened(self, now: int, link: int, address: str) -> None:
        self._link, self._asked_at = link, now
        self._cut_at = now + self._patience_us
        self._patience_us = HANDSHAKE_US if self._patience_us > HANDSHAKE_US else PATIENT_HANDSHAKE_US
        self._frames = wire.FrameReader(wire.MAX_HOST_FRAME_BYTES)
        self._send(
            self.handshake.hello(only_my_seat=self._stage is not Stage.LOBBY and not self._is_newcomer)
        )

    def closed(self, now: int, link: int) -> None:
        if link != self._link:
            return
        self._hang_up()
        if self._slow_answer_us:
            self.notice = too_slow(self._slow_answer_us)
            if self._round_trip_us is None and self._stage is Stage.LOBBY:  # it has never worked
                raise self.notice
        elif not self.replicas:
            key = "join.no_answer" if now >= self._asked_at + HANDSHAKE_US else "join.not_spitnet"
            raise Problem(key, address=self._address)

    def _hang_up(self) -> None:
        if self._link is not None:
            self._outgoing.append((self._link, None))
        self._link = self._game = None
        self._is_fetching = False

    def received(self, now: int, link: int, data: bytes) -> None:
        if link != self._link:
            return
        if self._game:  # any byte is a sign of life: on a thin link, a whole message can be slow to come
            self._hear(now)
        try:
            for body in self._frames.feed(data):
                message = wire.unpack(body, wire.host_kinds(self._game) if self._game else wire.ANSWERS)
                if not self._game and message:
                    self._time_answer(now)
                self._handle(now, message)
                if link != self._link:
                    return
        except wire.Malformed:
            key = "join.nonsense" if self._game else "join.not_spitnet"
            raise Problem(key, address=self._address) from None

    def _hear(self, now: int) -> None:
        self._cut_at = now + CUT_AFTER_US
        if not self._slow_answer_us:  # a link that is too slow is as good as down
            self._heard_at = now

    def _time_answer(self, now: int) -> None:
        took_us, self._asked_at = now - self._asked_at, now
        self._slow_answer_us = took_us if took_us >= CUT_AFTER_US else None
        self._cut_at, self._patience_us = now + took_us + HANDSHAKE_US, HANDSHAKE_US

    def _handle(self, now: int, message: Message | None) -> None:
        match message:
            case Event():
                self._show(now, message)
            case m.Ping(sent, round_trip_us):
                if round_trip_us is not None:
                    self._round_trip_us, self._slow_answer_us = round_trip_us, None
                self._send(m.Pong(sent))
            case Probe() if self._replica:
                self._replica.probe(message)
            case m.Offer(match_id) if self._replica:
                self._fetch(match_id)
            case m.Part() if self._download and self._is_fetching:
                self._add_part(self._download, message)
            case m.Seats():
                self._send(self.handshake.claim(message))
            case m.Welcome():
                self._sit_down(message)
                self._hear(now)
            case m.Bye() | m.Refusal(reason="no_seat") if self._stage is Stage.OVER:
                if not self.is_settled:
                    self.notice = Problem("join.no_record")
                self.host_has_left = isinstance(message, m.Bye)
                self.has_lost_seat = not self.host_has_left
                self._hang_up()
            case m.Bye():
                name = self._replica.confirmed.players[HOST_SEAT].name if self._replica else self._address
                key = "join.host_closed" if self._stage is Stage.LOBBY else "join.host_left"
                raise Problem(key, name=name)
            case m.Refusal(_, versions, "version"):
                who = "host" if max(versions) < max(m.VERSIONS) else "guest"
                raise Problem(f"join.upgrade_{who}", address=self._address)
            case m.Refusal(_, _, reason):
                if cause := self.handshake.refused(reason):
                    is_known = cause in ("game", "full", "no_seat")
                    raise Problem(f"join.{cause if is_known else 'refused'}", address=self._address)
                self._hang_up()

    def _sit_down(self, welcome: m.Welcome) -> None:
        if welcome.game not in self._games:
            raise Problem("join.game", address=self._address)
        if welcome.version not in m.VERSIONS:
            raise wire.Malformed("a version that was not offered")
        self._game, self._seat = self._games[welcome.game], welcome.seat
        self.handshake.welcomed(welcome)
        self.host_has_left = self._is_newcomer = False
        self._is_first_event = True
        self._writes.append(Seated(welcome.token, is_old_host=m.CLAIMS not in welcome.features))

    def _show(self, now: int, event: Event[Any]) -> None:
        assert self._game is not None
        room, verdict, replica = event.view, event.verdict, self.replicas.get(self._seat)
        seats = (self._seat, verdict.seat, verdict.rival or 0) if verdict else (self._seat,)
        if not room_rules.is_possible(self._game, room) or max(seats) >= len(room.players):
            raise wire.Malformed("an impossible view")
        if self._is_late and room.stage not in (Stage.LOBBY, Stage.OVER) and (last := self._replica):
            winner = last.confirmed.players[last.rules.game.winner(last.confirmed.state) or 0]
            self.notice = Remark("result.missed", name=winner.name)
        self._is_late = room.stage is Stage.OVER and self._is_first_event and not self.is_settled
        self._is_first_event = False
        if (
            replica
            and replica.rules.game is self._game
            and len(replica.confirmed.players) == len(room.players)
        ):
            replica.reconcile(now, event)
        else:  # a first event; or, after a cut in the lobby, another seat or another table
            self.replicas = {self._seat: RoomReplica(self._game, self._seat, now, event)}
            self.own = (self._seat,)
        if room.stage is not Stage.OVER:
            self.is_settled = False
            if self._download and self._download.is_complete:
                self._download, self._is_fetching = None, False
        elif m.OFFERS not in self.handshake.features and not self._is_fetching:
            self._fetch([player.wins for player in room.players])  # the score tells its matches apart

    def _fetch(self, match: object) -> None:
        if self._download is None or self._download.match != match:
            self._download = Download(match)
        self.is_settled, self._is_fetching = self._download.is_complete, True
        self._send(self._download.next_fetch())

    def _add_part(self, download: Download, part: m.Part) -> None:
        download.add(part)
        self._send(download.next_fetch())
        if download.is_complete:
            self.record, self.is_settled = bytes(download.data), self._stage is Stage.OVER
            self._writes.append(Finished(self.record, {self._seat: clean_name(self._name)}))

    def _send(self, message: Message) -> None:
        if self._link is not None:
            self._outgoing.append((self._link, wire.frame(message)))

    def decide(self, now: int) -> list[Write]:
        if self._link is not None and now >= self._cut_at:
            self.closed(now, self._link)
        writes, self._writes = self._writes, []
        return writes

    def publish(self, now: int) -> Outgoing:
        for replica in self.replicas.values():
            for message in replica.outgoing(now):
                if self._game:  # nothing is kept for later: a new link brings a new epoch
                    self._send(message)
        sending, self._outgoing = self._outgoing, []
        return sending

    def deadline(self) -> int | None:
        replica = self._replica
        return earliest(None if self._link is None else self._cut_at, replica.deadline() if replica else None)

    def health(self) -> Health | None:
        if self._is_left_behind or not self.replicas:
            return None
        if self._slow_answer_us:
            return Health(HOST_SEAT, self._heard_at, self._slow_answer_us, is_up=False, is_too_slow=True)
        return Health(HOST_SEAT, self._heard_at, self._round_trip_us, is_up=self._game is not None)

    def wake(self, now: int) -> None:
        if self._link is not None and self.replicas:
            self.closed(now, self._link)  # the way to a new epoch is through the door

    def leave(self) -> tuple[list[Write], Outgoing]:
        self._send(m.Bye())
        return self._writes, self._outgoing + ([] if self._link is None else [(self._link, None)])


def too_slow(round_trip_us: int) -> Problem:
    return Problem("join.too_slow", seconds=f"{round_trip_us / 1e6:.1f}")
