"""A guest's endpoint: one seat, or an onlooker's place, behind one link, which may be cut and dialled again.

A guest is as wary of its host as a host is of strangers: a view that the rules can't reach ends the session.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from spitnet.netcode.messages import Event, Message, Passed, Probe, Proposal
from spitnet.player.download import Download
from spitnet.player.handshake import Handshake, SavedTokens
from spitnet.player.link_timer import LinkTimer
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.endpoint import (
    EvenUp,
    JoinAgain,
    Output,
    Request,
    ResignSeat,
    SeatGone,
    Send,
    Status,
    ToSeat,
    Wake,
    WantSeat,
)
from spitnet.protocol.wire import Encoding
from spitnet.protocol.writes import Finished, SaveToken, Write
from spitnet.rules import room as room_rules
from spitnet.rules.game import ONLOOKER, AnyGame, Figures
from spitnet.rules.room import Room, Stage
from spitnet.text.names import clean_name
from spitnet.text.problem import Problem, Remark


class Guest:
    def __init__(
        self,
        games: Mapping[str, AnyGame],
        address: str,
        name: str,
        level: int | None,
        token: bytes | None,
        saved: SavedTokens | None = None,
        role: m.Role = "play",
        code: str | None = None,
    ) -> None:
        self.own: tuple[int, ...] = ()
        self.download: Download | None = None
        hello = m.Hello(
            m.MAGIC, m.VERSIONS, name, tuple(games), level, features=m.FEATURES, role=role, code=code
        )
        self.handshake = Handshake(hello, token, saved)
        self._games, self._address, self._name = games, address, clean_name(name)
        self._timer = LinkTimer()
        self._writes: list[Write] = []
        self._output: list[Output] = []
        # The last view, and the game that it was of. They outlast the link.
        self._room: Room[Any] | None = None
        self._game: AnyGame | None = None
        self._roster: m.Roster | None = None
        self._line_moves_at: int | None = None
        self._figures: m.Figures | None = None  # these two are of a match that it only watched
        self._winner: str | None = None
        self._host_has_left = self._has_lost_seat = False
        self._is_newcomer = False  # the player lost the seat, and has chosen to join again
        self._was_shown_late = False  # the result was first seen after reconnecting
        # The link in use, if any.
        self._link: int | None = None
        self._frames = wire.FrameReader(wire.MAX_HOST_FRAME_BYTES)
        self._welcome: m.Welcome | None = None
        self._is_first_event = self._is_fetching = False

    @property
    def _stage(self) -> Stage:
        return self._room.stage if self._room else Stage.LOBBY

    @property
    def _is_result_delivered(self) -> bool:
        return self._stage is Stage.OVER and (
            self.download.is_complete if self.download else self._is_onlooker
        )

    @property
    def _is_onlooker(self) -> bool:
        return self.own == (ONLOOKER,)

    @property
    def _host_name(self) -> str:
        """A host of the first release sends no roster, and is always in seat 0."""
        if self._roster:
            return self._roster.host
        return self._room.players[0].name if self._room else self._address

    @property
    def wants_link(self) -> bool:
        """A host that left while it owed the record may yet run `spitnet resume`."""
        return not self._has_lost_seat and not (self._host_has_left and self._is_result_delivered)

    # The link.

    def opened(self, now: int, link: int, address: str, encoding: Encoding = Encoding.MSGPACK) -> None:
        self._link, self._frames = link, wire.FrameReader(wire.MAX_HOST_FRAME_BYTES)
        self._timer.called(now)
        has_match = self._stage is not Stage.LOBBY and not (self._is_newcomer or self._is_onlooker)
        self._send(self.handshake.hello(only_my_seat=has_match))

    def closed(self, now: int, link: int) -> None:
        if link != self._link:
            return
        self._hang_up()
        if too_slow := self._timer.too_slow():
            if self._stage is Stage.LOBBY and not self._timer.has_worked:
                raise too_slow
            self._output.append(too_slow)
        elif self._room is None:
            key = "join.no_answer" if now >= self._timer.cut_at else "join.not_spitnet"
            raise Problem(key, address=self._address)

    def _hang_up(self) -> None:
        if self._link is not None:
            self._output.append(Send(self._link, None))
        self._link = self._welcome = None
        self._is_fetching = False

    def _send(self, message: Message) -> None:
        if self._link is not None:
            self._output.append(Send(self._link, wire.frame(message)))

    def received(self, now: int, link: int, data: bytes) -> Sequence[Output]:
        """Returns what is for the seat, which must have it as of the moment that it arrived."""
        for_seat: list[Output] = []
        if link != self._link:
            return for_seat
        if self._welcome:  # any byte is a sign of life: on a thin link, a whole message is slow to come
            self._timer.heard(now)
        try:
            for body in self._frames.feed(data):
                if self._welcome:
                    game, seat = self._games[self._welcome.game], self._welcome.seat
                    message = wire.unpack(body, wire.host_kinds(game))
                    for_seat += self._handle(now, message, game, ONLOOKER if seat is None else seat)
                elif answer := wire.unpack(body, wire.ANSWERS):
                    self._timer.answered(now)
                    self._handle_answer(now, answer)
                if link != self._link:
                    break
        except wire.Malformed:
            key = "join.nonsense" if self._welcome else "join.not_spitnet"
            raise Problem(key, address=self._address) from None
        return for_seat

    # What the host says.

    def _handle_answer(self, now: int, answer: m.Seats | m.Welcome | m.Refusal) -> None:
        match answer:
            case m.Seats():
                self._send(self.handshake.claim(answer))
            case m.Refusal():
                self._refused(answer)
            case m.Welcome() if answer.game not in self._games:
                raise Problem("join.game", address=self._address)
            case m.Welcome():
                self.handshake.welcomed(answer)
                self._timer.heard(now)
                self._welcome, self._is_first_event = answer, True
                self._host_has_left = self._is_newcomer = False
                if m.ROOM not in answer.features:
                    self._roster = self._line_moves_at = None
                self._writes.append(SaveToken(answer.token, is_old_host=m.CLAIMS not in answer.features))

    def _refused(self, refusal: m.Refusal) -> None:
        if refusal.reason == "no_seat" and self._stage is Stage.OVER:
            self._has_lost_seat = True
            self._stop_at_result()
        elif key := self.handshake.refused(refusal):
            raise Problem(key, address=self._address)
        else:
            self._hang_up()

    def _stop_at_result(self) -> None:
        self._hang_up()
        if not self._is_result_delivered:
            self._output.append(Problem("join.no_record"))

    def _handle(self, now: int, message: Message | None, game: AnyGame, seat: int) -> Sequence[Output]:
        match message:
            case Event():
                return self._accept(message, game, seat)
            case m.Ping(sent, round_trip_us):
                self._timer.pinged(round_trip_us)
                self._send(m.Pong(sent))
            case Probe() if self._room:
                return [ToSeat(seat, game, message)]
            case m.Welcome():  # to another seat, or another game
                self._handle_answer(now, message)
            case m.Roster(members=members, you=you, due_in_us=due_in_us):
                if you >= len(members):
                    raise wire.Malformed("a roster without its reader")
                self._roster, self._line_moves_at = message, None if due_in_us is None else now + due_in_us
            case m.Figures(by_seat) if self._room:
                self._figures = replace(message, by_seat=_checked(by_seat, game, self._room))
            case m.Offer(match_id, played_in) if self._room:
                self._fetch(match_id, seat if played_in is None else played_in)
            case m.Part() if self.download and self._is_fetching:
                self.download.add(message)
                self._send(self.download.next_fetch())
                if self.download.is_complete:
                    self._writes.append(Finished(bytes(self.download.data), {self.download.seat: self._name}))
            case m.Refusal():
                self._refused(message)
            case m.Bye() if self._stage is Stage.OVER:
                self._host_has_left = True
                self._stop_at_result()
            case m.Bye():
                is_playing = self._stage is not Stage.LOBBY and not self._is_onlooker
                raise Problem("join.host_left" if is_playing else "join.host_closed", name=self._host_name)
        return ()

    def _accept(self, event: Event[Room[Any]], game: AnyGame, seat: int) -> Sequence[Output]:
        room, verdict, before = event.view, event.verdict, self._room
        named = (seat, verdict.seat, verdict.rival or 0) if verdict else (seat,)
        if not room_rules.is_possible(game, room) or max(named) >= len(room.players):
            raise wire.Malformed("an impossible view")
        output: list[Output] = []
        if self._was_shown_late and room.is_in_match and before and self._game:
            winner = before.players[self._game.winner(before.state) or 0]
            self._output.append(Remark("result.missed", name=winner.name))
        is_news = room.stage is Stage.OVER and seat != ONLOOKER and not self._is_result_delivered
        self._was_shown_late = is_news and self._is_first_event
        # After a cut in the lobby, this may be another seat, or another table altogether.
        if before and (
            self.own != (seat,) or game is not self._game or len(before.players) != len(room.players)
        ):
            output.append(SeatGone(*self.own))
        self.own, self._game, self._room, self._is_first_event = (seat,), game, room, False

        if room.stage is Stage.OVER and self._is_onlooker:
            self._winner = room.players[game.winner(room.state) or 0].name
        if room.stage is not Stage.OVER:
            self._figures = None
            if self.download and self.download.is_complete:
                self.download, self._is_fetching = None, False
        elif m.OFFERS not in self.handshake.features and not self._is_fetching:
            self._fetch([player.wins for player in room.players], seat)  # the score tells its matches apart
        output.append(ToSeat(seat, game, event))
        return output

    def _fetch(self, match: object, seat: int) -> None:
        if self.download is None or self.download.match != match:
            self.download = Download(match, seat)
        self._is_fetching = True
        self._send(self.download.next_fetch())

    # What this machine says.

    def submit(self, now: int, seat: int, message: Proposal[Any] | Passed) -> None:
        if self._welcome:  # nothing is kept for later, as a new link starts a new epoch
            self._send(message)

    def request(self, now: int, request: Request) -> None:
        match request:
            case JoinAgain():
                self._has_lost_seat, self._is_newcomer = False, True
            case ResignSeat() if self._welcome:
                self._send(m.Resign())
            case EvenUp() if self._welcome:
                self._send(m.Even())
            case WantSeat(is_wanted) if self._welcome:
                self.handshake.role = "queue" if is_wanted else "watch"
                self._send(m.Place(is_wanted))
            case Wake() if self._room:
                self._hang_up()  # reconnect: every accepted hello starts a new epoch

    def decide(self, now: int) -> Sequence[Write]:
        if self._link is not None and now >= self._timer.cut_at:
            self.closed(now, self._link)
        writes, self._writes = self._writes, []
        return writes

    def publish(self, now: int) -> Sequence[Output]:
        output, self._output = self._output, []
        return output

    def deadline(self) -> int | None:
        return None if self._link is None else self._timer.cut_at

    def status(self) -> Status:
        is_alone = self._host_has_left or self._has_lost_seat
        is_due = (
            not self.download.is_complete
            if self.download
            else self._stage is Stage.OVER and not self._is_onlooker
        )
        return Status(
            is_host=False,
            health=self._timer.health(self._host_name, is_up=self._welcome is not None)
            if self._room and not is_alone
            else None,
            is_result_delivered=self._is_result_delivered,
            missing_result=(self._name,) if is_due and not is_alone else (),
            host_has_left=self._host_has_left,
            has_lost_seat=self._has_lost_seat,
            roster=self._roster,
            line_moves_at=self._line_moves_at,
            can_wait=self.handshake.role != "play",
            figures=self._figures.by_seat if self._figures else None,
            played_us=self._figures.played_us if self._figures else None,
            winner=self._winner,
        )

    def leave(self) -> tuple[Sequence[Write], Sequence[Output]]:
        self._send(m.Bye())
        self._hang_up()
        return self._writes, self._output


def _checked(by_seat: list[Figures], game: AnyGame, room: Room[Any]) -> list[Figures]:
    """Only the figures that this release has a name for."""
    if len(by_seat) != len(room.players):
        raise wire.Malformed("figures for other seats")
    return [{name: each.get(name) for name in game.tally([], 0)} for each in by_seat]
