"""Coming and going: from a hello to a welcome or a refusal, and from a lost link to an empty seat."""

from collections.abc import Callable
from typing import Final, cast

from msgspec.structs import replace

from spitnet.host import admission
from spitnet.host.connections import Connection, Connections, refusal
from spitnet.host.deliveries import Deliveries
from spitnet.host.entry_code import EntryCode
from spitnet.host.table import Table
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.log import Person
from spitnet.rules.room import Presence
from spitnet.text.names import is_same_name

MOST_BOARDS: Final = 8


class Door:
    def __init__(
        self, table: Table, connections: Connections, deliveries: Deliveries, is_nearby: Callable[[str], bool]
    ) -> None:
        self._table, self._connections, self._deliveries = table, connections, deliveries
        self._is_nearby, self.code = is_nearby, EntryCode(table.gathering.access.code)
        self._boards: set[str] = set()  # their devices, which may come back to a closed table

    def greet(self, now: int, connection: Connection, hello: m.Hello) -> None:
        connection.hello, connection.kinds = hello, {}  # nothing more, until it has been answered
        if not set(hello.versions) & set(m.VERSIONS):
            self._connections.refuse(connection, "version")
        elif not self._is_nearby(connection.address):
            self._connections.refuse(connection, "far")
        elif not self.code.delays(now, connection, hello.code):
            self._answer(now, connection, hello)

    def _answer(self, now: int, connection: Connection, hello: m.Hello) -> None:
        if not self.code.is_right(hello.code):
            self._connections.refuse(connection, "code")
        elif not self._has_the_game(hello):
            self._connections.refuse(connection, "game")
        elif hello.role == "board":
            self._admit_board(now, connection, hello)
        elif hello.may_claim:
            connection.kinds, connection.heard_at = wire.CLAIMS, now
            self._connections.send(connection, admission.held_seats(self._table, self._deliveries.tokens))
        else:
            self.admit(now, connection, hello)

    def _has_the_game(self, hello: m.Hello) -> bool:
        return hello.games is None or self._table.gathering.setup.game in hello.games

    def show_out_those_without_the_game(self, now: int) -> None:
        for person, connection in list(self._connections.by_person.items()):
            if connection.hello and not self._has_the_game(connection.hello):
                self.show_out(now, person, refusal("game"))

    def _admit_board(self, now: int, connection: Connection, hello: m.Hello) -> None:
        is_known = hello.device in self._boards or connection.address in ("127.0.0.1", "::1")
        if admission.is_barred(self._table, hello):
            self._connections.refuse(connection, "removed")
        elif self._table.gathering.access.is_closed and not is_known:
            self._connections.refuse(connection, "closed")
        elif len(self._connections.boards) >= MOST_BOARDS:
            self._connections.refuse(connection, "crowded")
        else:
            self._boards.update(filter(None, [hello.device] * (len(self._boards) < 10 * MOST_BOARDS)))
            self._connections.welcome_board(now, connection)
            self._table.has_changed = True

    def admit(self, now: int, connection: Connection, hello: m.Hello) -> None:
        if isinstance(entries := admission.admit(self._table, hello, self._deliveries.tokens), str):
            self._connections.refuse(connection, entries)
        else:
            self._table.apply(now, entries)
            connection.hello = hello
            self._arrive(now, connection, cast("Person", entries[-1]))

    def _arrive(self, now: int, connection: Connection, person: Person) -> None:
        welcome = m.Welcome(m.MAGIC, m.VERSIONS[-1], person.token, person.id, person.name)
        self._connections.welcome(now, connection, welcome)
        self._table.arrive(now, person, connection.hello.level if connection.hello else None)

    def offer(self, now: int, absent: list[int]) -> None:
        """Their seats go to newcomers, or to whoever is in line under their name, having lost the token."""
        table = self._table
        table.offered = absent
        for person in [table.gathering.people[each] for each in absent]:
            doubles = (
                each for each in table.waiting() if each.token and is_same_name(each.name, person.name)
            )
            if double := next(doubles, None):
                person = replace(person, token=double.token, device=double.device, has_left=False)
                gone = replace(double, token=table.secrets.randbytes(m.TOKEN_BYTES), has_left=True)
                table.apply(now, [gone, person])
                self._arrive(now, self._connections.by_person[double.id], person)

    def show_out(self, now: int, person: int, last_message: m.Refusal | None = None) -> None:
        if connection := self._connections.by_person.get(person):
            self._connections.close(connection, last_message)
        self._table.depart(now, person, Presence.LEFT, now)

    def keep_time(self, now: int) -> None:
        for connection in self.code.take_due(now):
            if connection.hello and connection.link in self._connections.by_link:
                self._answer(now, connection, connection.hello)
        for person, connection in self._connections.take_lost():
            # A newcomer who never answered may not have its token, and will call again for its name.
            is_unheard = connection.round_trip_us is None and connection.hello and not connection.hello.token
            self._table.depart(
                now, person, Presence.LEFT if is_unheard else Presence.AWAY, connection.heard_at
            )
