"""Takes a connection from its hello to a seat, a place in the line, or a refusal."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from spitnet.host import admission
from spitnet.host.connections import Connection, Connections
from spitnet.host.deliveries import Deliveries
from spitnet.host.entry_code import EntryCode
from spitnet.host.ledger import Ledger
from spitnet.host.match import Match
from spitnet.host.people import People, Person
from spitnet.protocol import messages as m
from spitnet.rules.room import Stage
from spitnet.text.names import is_same_name
from spitnet.text.problem import Problem


class Reception:
    def __init__(
        self,
        match: Match[Any, Any],
        people: People,
        ledger: Ledger,
        connections: Connections,
        deliveries: Deliveries,
        code: str | None,
        secrets: Random,
        warn: Callable[[Problem], None],
    ) -> None:
        self.entry = EntryCode(code)
        self.offered: list[int] = []  # absent players' seats that the host has opened to newcomers
        self.removed: set[bytes] = set()  # a guest of the first release would otherwise just call again
        self._match, self._people, self._ledger = match, people, ledger
        self._connections, self._deliveries = connections, deliveries
        self._secrets, self._warn = secrets, warn

    def free_seats(self) -> list[int]:
        """Where a newcomer could sit at once. At a result that reopens the lobby, so nobody may be away."""
        room = self._match.room
        if room.stage is Stage.LOBBY:
            return [seat for seat in room.absent if seat not in room.away]
        return room.absent if room.stage is Stage.OVER and not room.away else self.offered

    def offer(self, seats: list[int]) -> Iterator[tuple[Connection, Person]]:
        """Yields anybody in the line under an absent player's name: that player, who has lost the token."""
        self.offered = seats
        for absent in [self._people.seated()[seat] for seat in seats]:
            double = next(
                (each for each in self._people.waiting() if is_same_name(each.name, absent.name)), None
            )
            if double and (connection := self._connections.of(double)) and connection.hello:
                absent.token, double.token, double.has_left = double.token, b"", True
                yield connection, _attached(connection, connection.hello, absent)

    def review_offers(self) -> None:
        room = self._match.room
        self.offered = [seat for seat in self.offered if seat in room.absent and room.is_in_match]

    def greet(self, now: int, connection: Connection, hello: m.Hello) -> Person | None:
        """Returns whoever has been let in by the hello alone."""
        if self._refuses(connection, hello) or self.entry.delays(now, connection, hello.code):
            return None
        return self.answer(now, connection, hello)

    def _refuses(self, connection: Connection, hello: m.Hello) -> bool:
        match = self._match
        if refusal := admission.mismatch(
            hello, match.game.name, match.needs, is_private=bool(self.entry.code)
        ):
            self._connections.dismiss(connection, refusal)
            self._warn(admission.who_should_upgrade(hello, refusal))
        return refusal is not None

    def answer(self, now: int, connection: Connection, hello: m.Hello) -> Person | None:
        if not self.entry.is_right(hello.code):
            self._connections.dismiss(connection, admission.refusal("code"))
        elif connection.has(m.CLAIMS):
            names = {token: name for _, name, token in self._ledger.undelivered()}
            guests = [person for person in self._people if not person.is_local]
            names |= {person.token: person.name for person in guests if person.has_place}
            present = [person.token for person in guests if person.is_here]
            self._connections.ask_for_claim(now, connection, admission.held_seats(names, present))
        else:
            return self.admit(now, connection, hello)
        return None

    def admit(self, now: int, connection: Connection, hello: m.Hello) -> Person | None:
        if self._refuses(connection, hello):  # the rules may have changed during the handshake
            return None
        person = self._people.with_token(hello.token)
        is_known = person is not None and person.has_place
        is_seated = person is not None and person.seat is not None
        if self._deliveries.catch_up(now, connection, hello, self._match.room, is_seated=is_seated):
            return None
        found = person if person and is_known else self._newcomer(hello)
        if isinstance(found, str):
            self._connections.dismiss(connection, admission.refusal(found))
            return None
        if old := self._connections.of(found):
            self._connections.dismiss(old, admission.refusal("replaced") if old.has(m.REPLACED) else None)
        return _attached(connection, hello, found)

    def _newcomer(self, hello: m.Hello) -> Person | str:
        """Or the reason for refusing them."""
        is_watching, free = hello.role == "watch", self.free_seats()
        if hello.token in self.removed:
            return "removed"
        if hello.only_my_seat and not is_watching:
            return "no_seat"
        token = admission.token_for(hello, self._secrets)
        if self.offered and not is_watching:  # the seat keeps its name, as the record has that
            person = self._people.seated()[self.offered[0]]
            person.token = token
            return person
        if hello.role == "play" and len(free) <= len(self._people.waiting()):
            return "full"
        if self._people.is_crowded:
            return "full" if hello.role == "play" else "crowded"
        computers = [
            player.name for player in self._match.room.players if player.level and not player.address
        ]
        person = self._people.add(token, hello.name, computers)
        person.wants_seat = not is_watching
        return person


def _attached(connection: Connection, hello: m.Hello, person: Person) -> Person:
    person.has_left, person.away_since, person.address = False, None, connection.address
    person.level, person.hello, person.can_wait = hello.level, hello, hello.role != "play"
    connection.person = person
    return person
