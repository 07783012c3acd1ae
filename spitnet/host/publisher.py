"""Tells everybody what has been decided: the seats, here and elsewhere, and then the onlookers."""

from typing import Any

from msgspec.structs import replace

from spitnet.host import admission
from spitnet.host.audience import Audience
from spitnet.host.connections import Connection, Connections
from spitnet.host.match import Match
from spitnet.host.people import People, Person
from spitnet.host.results import Result
from spitnet.netcode.arbiter import Decision
from spitnet.netcode.messages import Message
from spitnet.protocol import messages as m
from spitnet.protocol.endpoint import Output, SeatGone, ToSeat
from spitnet.rules.game import ONLOOKER, AnyGame
from spitnet.rules.room import RoomDecision, Stage


class Publisher:
    def __init__(self, match: Match[Any, Any], people: People, connections: Connections) -> None:
        self.audience = Audience(connections)
        self.roster: m.Roster | None = None  # as the host sees it
        self._line_moves_at: int | None = None
        self._told: set[Connection] = set()  # of those two
        self._figures: m.Figures | None = None  # of the result on show, for onlookers
        self._match, self._people, self._connections = match, people, connections
        # Decided, but not yet written and so not yet told. Each has the guests who were seated at the time.
        self._unpublished: list[tuple[RoomDecision[Any, Any], dict[int, Connection]]] = []
        self._latest: RoomDecision[Any, Any] = Decision(match.room, match.room, None)
        self._local: set[int] = set()  # the seats that this machine has been told of

    def queue(self, decision: RoomDecision[Any, Any]) -> None:
        self._unpublished.append((decision, dict(self._connections.seated)))

    def start_afresh(self) -> list[Output]:
        """Before the seats or the game change. Whatever is untold is about to be out of date."""
        self._unpublished.clear()
        self._figures = None
        self.audience.flush()
        gone, self._local = self._local, set()
        return [SeatGone(seat) for seat in gone]

    def welcome(self, now: int, connection: Connection, person: Person, game: AnyGame) -> None:
        """Tells a guest its game and its seat, if it has not been told those."""
        if connection.hello and (connection.game is not game or connection.seat != person.seat):
            self._connections.welcome(now, connection, game, person.seat)
            self._connections.send(
                connection, admission.welcome(connection.hello, game.name, person.seat, person.token)
            )
            self._told.discard(connection)
            if person.seat is None:
                self.audience.add(connection)

    def tell_of_people(
        self, now: int, line_moves_at: int | None, latest: Result | None, can_even: bool
    ) -> None:
        """The roster, to whoever lacks it as it now is, and a result's figures to the onlookers."""
        match, listed, host = self._match, self._people.listed(), self._people.local[0]
        opening = match.opening_for(match.room.players)
        options, resigned = match.game.headline(opening), tuple(match.recorder.resigners)
        roster = m.Roster(
            host.name,
            self._people.members(),
            options,
            resigned,
            listed.index(host),
            can_even=can_even,
            next_handicap=match.game.handicap(opening),
        )
        if (roster, line_moves_at) != (self.roster, self._line_moves_at):
            self.roster, self._line_moves_at, self._told = roster, line_moves_at, set()
        due_in_us = None if line_moves_at is None else max(0, line_moves_at - now)
        for each in self._connections.present:
            if each not in self._told and each.has(m.ROOM) and each.person in listed:
                self._connections.send(
                    each, replace(roster, you=listed.index(each.person), due_in_us=due_in_us)
                )
        self._told = set(self._connections.present)
        if match.room.stage is not Stage.OVER:
            self._figures = None
        elif latest and self._connections.watching and self._figures is None:
            self._figures = m.Figures(latest.summary.figures, played_us=latest.summary.played_us)
            self.audience.tell(now, self._figures)

    def publish(self, now: int) -> list[Output]:
        match, connections = self._match, self._connections
        output: list[Output] = []
        if self._unpublished:
            local = match.arbiter.local
            if all(person.seat is None for person in self._people.local):
                local = local | {ONLOOKER}
            if local != self._local:
                output += [SeatGone(seat) for seat in self._local - local]
                self._local = set(local)
            for decision, guests in self._unpublished:
                for seat, connection in guests.items():
                    connections.send(connection, match.event(now, decision, seat))
                for seat in local:
                    output.append(ToSeat(seat, match.game, match.event(now, decision, seat)))
                if connections.watching:
                    self.audience.tell(now, match.event(now, decision, ONLOOKER))
            self._latest = self._unpublished[-1][0]
            self._unpublished.clear()
        for seat, probe in match.arbiter.probes():
            connections.send(connections.seated[seat], probe)
        if connections.watching or self.audience.due_at is not None:
            self.audience.publish(now, lambda: self._present(now))
        return output

    def _present(self, now: int) -> list[Message]:
        event = replace(self._match.event(now, self._latest, ONLOOKER), verdict=None)
        return [event, self._figures] if self._figures and event.view.stage is Stage.OVER else [event]
