"""Shows people to their seats and from them, and makes the room match."""

from typing import Any

from msgspec.structs import replace

from spitnet.host import admission
from spitnet.host.clerk import Clerk
from spitnet.host.connections import Connection, Connections
from spitnet.host.ledger import Ledger
from spitnet.host.lobby import Lobby
from spitnet.host.match import Match
from spitnet.host.people import People, Person, after_match
from spitnet.host.publisher import Publisher
from spitnet.protocol import messages as m
from spitnet.protocol.endpoint import Change, Output, SeatGone
from spitnet.protocol.setup import Setup
from spitnet.rules import room as room_rules
from spitnet.rules.game import LEVELS, AnyGame
from spitnet.rules.handicap import AUTO, Handicap
from spitnet.rules.room import Presence, Stage
from spitnet.text.names import clean_name, unique_name
from spitnet.text.problem import Remark


class Usher:
    def __init__(
        self,
        match: Match[Any, Any],
        people: People,
        lobby: Lobby,
        ledger: Ledger,
        connections: Connections,
        publisher: Publisher,
        clerk: Clerk,
    ) -> None:
        self.output: list[Output] = []
        self._match, self._people, self._lobby, self._ledger = match, people, lobby, ledger
        self._connections, self._publisher, self._clerk = connections, publisher, clerk

    @property
    def _has_vacancy(self) -> bool:
        room = self._match.room
        return room.stage is Stage.LOBBY and len(room.absent) > len(room.away)

    def arrive(self, now: int, connection: Connection, person: Person) -> None:
        game, room, seat = self._match.game, self._match.room, person.seat
        self._clerk.has_news = True
        if (room.stage is Stage.LOBBY and seat is not None) or (person.wants_seat and self._has_vacancy):
            self.open_lobby(now, arriving=connection)
        elif seat is None and self._lobby.is_ready_to_move(game, room):
            self.move_line(now, arriving=connection)
        else:
            self._publisher.welcome(now, connection, person, game)
            if seat is not None:
                self._match.arbiter.local.discard(seat)  # if the computer was standing in
                self._ledger.guests[seat] = person.token
                player = replace(
                    room.players[seat], presence=Presence.HERE, level=person.level, address=person.address
                )
                self._clerk.impose(now, room_rules.reseated(game, room, seat, player))

    def depart(self, now: int, person: Person, presence: Presence, since: int) -> None:
        self._clerk.has_news, room = True, self._match.room
        person.away_since, person.has_left = since, presence is Presence.LEFT
        if person.has_left:
            self._ledger.release(person.token)
        if person.seat is None:
            return  # an onlooker's going changes nothing else
        if room.stage is Stage.LOBBY:
            # With a line, the seat is kept a while, or a moment's cut would cost them their turn.
            if person.has_left or not any(each.is_in_line for each in self._people):
                self._lobby.release(person)
            self.open_lobby(now)
        else:
            self._clerk.impose(now, room_rules.unseated(self._match.game, room, person.seat, presence, since))

    def place(self, now: int, person: Person, wants_seat: bool) -> None:
        """Joins the line, or leaves the line or a seat in order to watch."""
        was_seated = person.seat is not None
        if wants_seat == person.wants_seat or (was_seated and self._match.room.is_in_match):
            return
        self._clerk.has_news, person.wants_seat = True, wants_seat
        self._people.unseat(person, to_front=False)
        if was_seated or (wants_seat and self._has_vacancy):
            self.open_lobby(now, keeps_ready=not was_seated)

    def hand_over(self, now: int, seat: int, level: int) -> None:
        self._match.arbiter.local.add(seat)
        self._clerk.impose(now, room_rules.handed_over(self._match.game, self._match.room, seat, level))

    def resign(self, now: int, seat: int) -> None:
        game, room, person = self._match.game, self._match.room, self._people.seated().get(seat)
        if person is None or not room.is_in_match or game.winner(room.state) is not None:
            return
        self._clerk.writes.append(self._match.recorder.resigned(now, seat))
        if len(room.players) == 2:
            conceded = replace(room, state=game.conceded(room.state, 1 - seat), epoch=room.epoch + 1)
            self._clerk.impose(now, room_rules.finished(game, conceded))
            return
        # The computer plays the seat out, and its player watches from the back of the line.
        person.standing = after_match(person.standing, has_won=False)
        self._people.unseat(person, to_front=False)
        self.output.append(SeatGone(seat))
        if connection := self._connections.of(person):
            self._publisher.welcome(now, connection, person, game)
        self.hand_over(now, seat, self._lobby.setup.level)

    # Between matches.

    def move_line(self, now: int, arriving: Connection | None = None) -> None:
        self._lobby.move_up(self._match.game, self._match.room)
        self.open_lobby(now, arriving=arriving)

    def give_up_on_absent(self, now: int) -> None:
        for seat in self._match.room.away:
            self._lobby.release(self._people.seated()[seat])
        self.open_lobby(now, keeps_ready=False)

    def change(self, now: int, change: Change) -> None:
        if not self._lobby.blocker(change.game, change.setup):
            self._lobby.change(change.setup, change.game.seats(change.game.opening(change.setup.options)))
            self.open_lobby(
                now,
                (change.game, change.game.opening(change.setup.options)),
                keeps_ready=change.keeps_ready,
                keeps_deal=False,
            )

    @property
    def _evened_setup(self) -> Setup:
        return replace(self._lobby.setup, options={**self._lobby.setup.options, "handicap": AUTO})

    def evened(self) -> Handicap | None:
        """The handicap to offer at a lopsided result, if the same two will play again and it can help."""
        game, room, latest = self._match.game, self._match.room, self._ledger.latest
        if room.stage is not Stage.OVER or not (latest and latest.summary.is_lopsided):
            return None
        was = game.handicap(room.state) or Handicap()
        offer = replace(was.toward(1 - (game.winner(room.state) or 0)), is_auto=True)
        if was.is_auto or offer.steps == was.steps or room.absent or self._people.waiting():
            return None
        return None if self._lobby.blocker(game, self._evened_setup) else offer

    def even_up(self, now: int) -> None:
        """The handicap becomes automatic, so that it stays with these two, and keeps them even."""
        match = self._match
        if (handicap := self.evened()) and (handicapping := match.game.handicapping):
            match.pairings.set(match.room.players, handicap)
            self._lobby.setup = self._evened_setup
            self.open_lobby(now, (match.game, handicapping.given(match.opening, handicap)), keeps_ready=False)

    def next_level(self, now: int) -> None:
        match, setup = self._match, self._lobby.setup
        if (handicap := match.game.handicap(match.room.state)) and handicap.is_auto:
            match.pairings.set(match.room.players, handicap)  # the level is harder in place of the step
        self._lobby.setup = replace(setup, level=min(setup.level + 1, LEVELS[-1]))
        self.open_lobby(now, keeps_ready=False)

    def remove(self, now: int, person: Person) -> None:
        if connection := self._connections.of(person):
            self._connections.dismiss(connection, admission.refusal("removed"))
        self._clerk.has_news = person.has_left = True
        if person.seat is not None:
            self.open_lobby(now, keeps_ready=False)

    def rename(self, now: int, person: Person, name: str) -> None:
        if (name := clean_name(name)) and name != person.name:
            person.name = unique_name(name, [each.name for each in self._people if each is not person])
            person.standing = m.Standing()
            self.open_lobby(now, keeps_ready=False)

    def open_lobby(
        self,
        now: int,
        change: tuple[AnyGame, object] | None = None,
        *,
        keeps_deal: bool = True,
        keeps_ready: bool = True,
        arriving: Connection | None = None,
    ) -> None:
        """With everybody where the lobby's rules now have them. A change is a game and its opening."""
        match, before = self._match, self._match.room
        game, opening = change or (match.game, match.opening)
        fixed = None if before.fixed == "deal" and not keeps_deal else before.fixed
        self.output += self._publisher.start_afresh()
        self._lobby.fill(now, game.seats(opening))
        for connection in filter(None, [*self._connections.present, arriving]):
            if (person := connection.person) is None:
                continue
            has_moved = connection.is_welcome and (connection.game, connection.seat) != (game, person.seat)
            if person.has_left or (has_moved and not connection.has(m.ROOM)):
                # A guest of the first release learns its game and seat only by calling again.
                self._connections.dismiss(connection)
                person.away_since = now
            else:
                self._publisher.welcome(now, connection, person, game)
        ready = [player.name for player in before.players if player.ready and keeps_ready]
        self._clerk.accept(
            now, match.open_lobby(now, game, opening, self._lobby.players(game.seats(opening), ready), fixed)
        )
        if before.stage is Stage.OVER:
            self._lobby.due_at = None
            here = [person.name for person in self._people if person.is_here]
            lacking = [name for name in self._ledger.names_awaiting_result() if name not in here]
            self.output += [Remark("result.owed", name=name) for name in lacking[:1]]
