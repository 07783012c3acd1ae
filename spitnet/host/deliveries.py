"""Sends the records of finished matches to the guests, and tells the ledger when each has arrived."""

from typing import Any

from spitnet.host import admission
from spitnet.host.connections import Connection, Connections
from spitnet.host.ledger import Ledger
from spitnet.host.results import Result, Upload
from spitnet.netcode.messages import Event
from spitnet.protocol import messages as m
from spitnet.protocol.endpoint import CUT_AFTER_US
from spitnet.rules import room as room_rules
from spitnet.rules.room import Room, Stage


class Deliveries:
    def __init__(self, ledger: Ledger, connections: Connections) -> None:
        self._ledger, self._connections = ledger, connections

    def catch_up(
        self, now: int, connection: Connection, hello: m.Hello, room: Room[Any], *, is_seated: bool
    ) -> bool:
        """If this guest missed a result and the table has moved on, gives its link over to that result."""
        if (owed := self._ledger.owed_to(hello.token)) is None:
            return False
        result, seat = owed
        if result is self._ledger.latest and room.stage is Stage.OVER and is_seated:
            return False
        self._connections.welcome(now, connection, result.game, None)
        self._connections.send(
            connection, admission.welcome(hello, result.game.name, seat, result.owed[seat])
        )
        self._connections.send(connection, Event(now, room_rules.view(result.game, result.room, seat)))
        self._offer(now, connection, result, seat)
        return True

    def offer_latest(self, now: int, room: Room[Any]) -> None:
        """To each of its players that is not still fetching an earlier one, seated or not."""
        latest = self._ledger.latest
        if latest is None or not (latest.owed or room.stage is Stage.OVER):
            return
        for connection in self._connections.present:
            upload, person = connection.upload, connection.person
            seat = latest.seat_owed_to(person.token if person else None)
            if seat is None and room.stage is Stage.OVER:
                seat = connection.seat
            is_busy = upload and (upload.result is latest or upload.seat in upload.result.owed)
            if seat is not None and not is_busy:
                self._offer(now, connection, latest, seat)

    def _offer(self, now: int, connection: Connection, result: Result, seat: int) -> None:
        connection.upload = Upload(result, seat, now)
        if connection.has(m.FIGURES):
            self._connections.send(
                connection, m.Figures(result.summary.figures, len(result.record), result.summary.played_us)
            )
        elif connection.has(m.OFFERS):
            self._connections.send(connection, m.Offer(result.match_id, seat))

    def fetch(self, now: int, connection: Connection, offset: int) -> bool:
        """Returns whether that acknowledged the whole record."""
        if (upload := connection.upload) is None:
            return False
        if is_done := offset >= len(upload.result.record):
            upload.result.owed.pop(upload.seat, None)
        else:
            self._connections.send(connection, upload.part(now, offset, connection.best_round_trip_us or 0))
        return is_done

    def not_fetching(self) -> list[tuple[Connection, int]]:
        """Each guest that was shown an old result and has not asked for it, with the record's length.

        A guest of the first release that has the record already says nothing more.
        """
        return [
            (connection, len(upload.result.record))
            for connection in self._connections.catching_up
            if (upload := connection.upload)
            and upload.sent_at is None
            and connection.heard_at > upload.began_at + CUT_AFTER_US
        ]
