"""A guest's endpoint: a place at one table, behind one link, which may be cut and dialled again.

A guest is as wary of its host as a host is of strangers: a view that the rules can't reach ends the session.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import astuple, replace

from spitnet.netcode.messages import Message, Passed, Proposal
from spitnet.player.download import Download
from spitnet.player.handshake import Handshake
from spitnet.player.link_timer import LinkTimer
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.board import Board
from spitnet.protocol.endpoint import Output, Overdue, SeatGone, Send, Status, ToSeat
from spitnet.protocol.requests import Request, Wake
from spitnet.protocol.wire import Encoding
from spitnet.protocol.writes import Finished, SaveToken, Write
from spitnet.rules import room as room_rules
from spitnet.rules.game import ONLOOKER, AnyGame
from spitnet.rules.room import Room, Stage
from spitnet.text.names import clean_name
from spitnet.text.problem import Problem, Remark


class Guest:
    def __init__(self, games: Mapping[str, AnyGame], address: str, handshake: Handshake) -> None:
        self.match: bytes | None = None
        self.own: tuple[int, ...] = ()
        self.handshake = handshake
        self._games, self._address, self._name = games, address, clean_name(handshake.name)
        self._timer = LinkTimer()
        self._writes: list[Write] = []
        self._output: list[Output] = []
        # What the host has said. It outlasts the link.
        self._game: AnyGame | None = None
        self._room: Room[Any] | None = None
        self._status = Status(None)
        self._download: Download | None = None  # until it is complete
        self._filed: m.Offer | None = None
        self._played: dict[bytes, bool] = {}  # the matches in which it sat, and whether it saw each end
        # The link in use, if any.
        self._link: int | None = None
        self._frames = wire.FrameReader(wire.MAX_HOST_FRAME_BYTES)
        self._is_welcome = False

    @property
    def _is_playing(self) -> bool:
        return bool(self._room and self._room.is_in_match and not self._room.practice) and self.own != (
            ONLOOKER,
        )

    @property
    def _is_at_result(self) -> bool:
        if party := self._status.party:
            return party.stage == "over"
        return self._room is not None and self._room.stage is Stage.OVER and not self._room.practice

    @property
    def _host_name(self) -> str:
        return self._status.roster.host if self._status.roster else self._address

    @property
    def wants_link(self) -> bool:
        """A host that left while it owed the record may yet run `spitnet resume`."""
        return not self._status.host_has_left or self._download is not None

    def _note(self, **changes: Any) -> None:
        self._status = replace(self._status, **changes)

    # The link.

    def opened(self, now: int, link: int, address: str, encoding: Encoding = Encoding.MSGPACK) -> None:
        self._link, self._frames = link, wire.FrameReader(wire.MAX_HOST_FRAME_BYTES)
        self._timer.called(now)
        self._send(self.handshake.hello(only_my_seat=self._is_playing))

    def closed(self, now: int, link: int) -> None:
        if link != self._link:
            return
        self._hang_up()
        if too_slow := self._timer.too_slow():
            if not (self._timer.has_worked or self._played):
                raise too_slow
            self._output.append(too_slow)
        elif self._status.roster is None and not self.handshake.has_heard_spitnet:
            key = "join.no_answer" if now >= self._timer.cut_at else "join.not_spitnet"
            raise Problem(key, address=self._address)

    def _hang_up(self) -> None:
        if self._link is not None:
            self._output.append(Send(self._link, None))
        self._link, self._is_welcome = None, False

    def _send(self, message: Message) -> None:
        if self._link is not None:
            self._output.append(Send(self._link, wire.frame(message)))

    def received(self, now: int, link: int, data: bytes) -> Sequence[Output]:
        """Returns what is for the seat, which must have it as of the moment that it arrived."""
        for_seat: list[Output] = []
        if link != self._link:
            return for_seat
        if self._is_welcome:  # any byte is a sign of life: on a thin link, a whole message is slow to come
            self._timer.heard(now)
        try:
            for body in self._frames.feed(data):
                if self._is_welcome:
                    for_seat += self._handle(now, wire.unpack(body, wire.from_host(self._game)))
                elif answer := wire.unpack(body, wire.ANSWERS):
                    self._timer.answered(now)
                    self._handle_answer(now, answer)
                if link != self._link:
                    break
        except wire.Malformed:
            raise Problem(
                "join.nonsense" if self._is_welcome else "join.not_spitnet", address=self._address
            ) from None
        return for_seat

    # What the host says.

    def _handle_answer(self, now: int, answer: m.Seats | m.Welcome | m.Refusal) -> None:
        match answer:
            case m.Seats():
                self._send(self.handshake.claim(answer))
            case m.Refusal():
                if key := self.handshake.refused(answer):
                    raise Problem(key, address=self._address)
                self._hang_up()
            case m.Welcome():
                was = self.handshake.token
                self.handshake.welcomed(answer)
                self._timer.heard(now)
                self._is_welcome = True
                self._note(you=answer.you, host_has_left=False)
                if answer.token != was:  # it is another table
                    self._note(party=None, board=None)
                self._writes.append(SaveToken(answer.token, clean_name(answer.name)))

    def _handle(self, now: int, message: Message | None) -> Sequence[Output]:
        match message:
            case m.Event() if message.match == self.match:
                return self._accept(message)
            case m.Probe() if message.match == self.match and self._game and self._room:
                return [ToSeat(message.match, self.own[0], self._game, message)]
            case m.Ping(sent, round_trip_us):
                self._timer.pinged(round_trip_us)
                self._send(m.Pong(sent))
            case m.Match():
                return self._enter(message)
            case m.Roster(due_in_us=due_in_us):
                self._note(roster=message, line_moves_at=None if due_in_us is None else now + due_in_us)
            case m.Party() | Board() if message.game not in self._games:
                raise Problem("join.game", address=self._address)
            case m.Party():
                self._note(party=message, party_at=now)
                if self.handshake.is_bot and message.me and message.me.lapse == "idle":  # it is always there
                    self._send(m.Place(True))
            case Board():
                self._note(board=message)
            case m.Waiting(match, seats, due_in_us) if match == self.match and self._room:
                if max(seats, default=0) >= len(self._room.players):
                    raise wire.Malformed("no such seat")
                self._note(overdue=Overdue(seats, now + due_in_us) if seats else None)
            case m.Figures(match, by_seat) if match == self.match and self._game and self._room:
                if len(by_seat) != len(self._room.players):
                    raise wire.Malformed("figures for other seats")
                # Only those that this release has a name for.
                known = [{name: each.get(name) for name in self._game.tally([], 0)} for each in by_seat]
                self._note(figures=replace(message, by_seat=known))
            case m.Offer() if message == self._filed:  # the acknowledgement was lost
                self._send(m.Fetch(message.match, message.total))
            case m.Offer():
                if self._download is None or self._download.offer != message:
                    self._download = Download(message)
                self._send(self._download.next_fetch())
            case m.Part() if self._download and message.match == self._download.offer.match:
                self._add_part(self._download, message)
            case m.Welcome() | m.Refusal():
                self._handle_answer(now, message)
            case m.Bye() if self._is_at_result:
                self._note(host_has_left=True)
                self._hang_up()
                self._output += [Problem("join.no_record")] if self._download else []
            case m.Bye():
                raise Problem(
                    "join.host_left" if self._is_playing else "join.host_closed", name=self._host_name
                )
        return ()

    def _enter(self, message: m.Match) -> Sequence[Output]:
        """After a cut, the same seat carries on, as it may have a pause to propose again."""
        own = (ONLOOKER if message.seat is None else message.seat,)
        game = self._games.get(message.game)
        if message.match is not None and game is None:
            raise Problem("join.game", address=self._address)
        self._note(overdue=None)
        if (message.match, own, game) == (self.match, self.own, self._game):
            return ()
        gone = [SeatGone(self.match, *self.own)] if self.match is not None else []
        self.match, self.own, self._game, self._room = message.match, own, game, None
        self._note(figures=None)
        return gone

    def _accept(self, event: m.Event[Room[Any]]) -> Sequence[Output]:
        room, verdict, game, (seat,) = event.view, event.verdict, self._game, self.own
        named = (seat, verdict.seat, verdict.rival or 0) if verdict else (seat,)
        if not (game and room_rules.is_possible(game, room)) or max(named) >= len(room.players):
            raise wire.Malformed("an impossible view")
        self._room, is_over = room, room.stage is Stage.OVER
        if room.stage is not Stage.LOBBY and (seat != ONLOOKER or event.match in self._played):
            self._played[event.match] = is_over
        if (
            is_over
            and not (self._download or room.practice)
            and (seat != ONLOOKER or self.handshake.role == "watch")
        ):
            self._note(winner=room.players[game.winner(room.state) or 0].name)
        return [ToSeat(event.match, seat, game, event)]

    def _add_part(self, download: Download, part: m.Part) -> None:
        record, offer = download.add(part, self._games), download.offer
        self._send(download.next_fetch())
        if record:
            self._download, self._filed = None, offer
            self._writes.append(Finished(record, {offer.seat: self._name}))
            if offer.match in self._played:
                self._note(winner=offer.winner)
            if not self._played.get(offer.match) and offer.match != self.match and not self._status.party:
                self._output.append(Remark("result.missed", name=offer.winner))

    # What this machine says.

    def submit(self, now: int, match: bytes, seat: int, message: Proposal[Any] | Passed) -> None:
        if self._is_welcome:  # nothing is kept for later, as a new link starts a new epoch
            kind = m.Proposal if isinstance(message, Proposal) else m.Passed
            self._send(kind(*astuple(message), match=match))

    def request(self, now: int, request: Request) -> None:
        if isinstance(request, Message) and self._is_welcome:
            if isinstance(request, m.Place):
                self.handshake.role = "queue" if request.wants_seat else "watch"
            self._send(request)
        elif isinstance(request, Wake) and self._status.roster:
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
        status = self._status
        if party := status.party:
            is_done = party.stage == "over" and (status.host_has_left or not self._download)
            status = replace(status, winner=party.champion if is_done else None)
        if status.roster is None or status.host_has_left:
            return status
        health = self._timer.health(self._host_name, is_up=self._is_welcome)
        return replace(status, health=health, missing_result=(self._name,) if self._download else ())

    def leave(self, now: int) -> tuple[Sequence[Write], Sequence[Output]]:
        self._send(m.Bye())
        self._hang_up()
        return self._writes, self._output
