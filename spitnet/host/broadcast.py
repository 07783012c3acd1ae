"""Tells everybody what has been decided: each match's seats at once, and its onlookers a moment later.

Onlookers are told in batches, so that a crowd never stands between a player's move and its confirmation.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Final

from msgspec import Struct, field
from msgspec.structs import replace

from spitnet.host import results
from spitnet.host.connections import Connection, Connections
from spitnet.host.match import Match
from spitnet.netcode.messages import Message
from spitnet.protocol import messages as m
from spitnet.protocol.endpoint import Output, Overdue, SeatGone, ToSeat
from spitnet.rules.game import ONLOOKER
from spitnet.rules.room import Stage

ONLOOKERS_DELAY_US: Final = 40_000

# A match, and a seat in it or ONLOOKER.
Place = tuple[Match, int]


class _Viewers(Struct):
    """Of one match, and what they have been told."""

    seated: dict[int, Connection] = field(default_factory=dict)
    watching: list[Connection] = field(default_factory=list)
    local: set[int] = field(default_factory=set)
    overdue: Overdue | None = None
    figures: m.Figures | None = None
    batch: list[Message] = field(default_factory=list)


class Broadcast:
    def __init__(self, connections: Connections) -> None:
        self.batches_at: int | None = None
        self._connections = connections
        self._viewers: dict[Match, _Viewers] = {}
        self._places: dict[Connection, Place | None] = {}

    def figures(self, match: Match) -> m.Figures | None:
        return self._viewers[match].figures if match in self._viewers else None

    def tell(self, now: int, match: Match) -> list[Output]:
        """What is new in a match, to those who are in it already. Returns what is for this machine."""
        viewers, send = self._viewers.setdefault(match, _Viewers()), self._connections.send
        decisions, match.untold, news = match.untold, [], self._news(now, match, viewers)
        for seat, connection in viewers.seated.items():
            send(connection, *[match.event(now, each, seat) for each in decisions], *news)
        for seat, probe in match.arbiter.probes():
            if seat in viewers.seated:
                send(viewers.seated[seat], m.Probe(probe.epoch, probe.stamp, match=match.id))
        if viewers.watching and (decisions or news):
            viewers.batch += [*(match.event(now, each, ONLOOKER) for each in decisions), *news]
            self.batches_at = self.batches_at or now + ONLOOKERS_DELAY_US
        local = [(seat, match.event(now, each, seat)) for each in decisions for seat in viewers.local]
        return [ToSeat(match.id, seat, match.game, event) for seat, event in local]

    def _news(self, now: int, match: Match, viewers: _Viewers) -> list[Message]:
        news: list[Message] = []
        if match.overdue != viewers.overdue:
            viewers.overdue = match.overdue
            news.append(_waiting(now, match))
        if match.room.stage is Stage.OVER and viewers.figures is None and (record := match.record):
            viewers.figures = results.figures(record)
            news.append(viewers.figures)
        return news

    def keep_time(self, now: int) -> None:
        if self.batches_at is not None and now >= self.batches_at:
            self.flush()

    def flush(self) -> None:
        self.batches_at = None
        for viewers in self._viewers.values():
            batch, viewers.batch = viewers.batch, []
            self._connections.send_to_all(viewers.watching, batch)

    def _forget(self, connection: Connection) -> None:
        if place := self._places.pop(connection, None):
            viewers, seat = self._viewers[place[0]], place[1]
            if seat == ONLOOKER:
                viewers.watching.remove(connection)
            else:
                del viewers.seated[seat]

    def place(
        self, now: int, places: Mapping[Connection, Place | None], local: Mapping[Match, set[int]]
    ) -> list[Output]:
        """Puts each guest, and this machine, where they now are. Whoever moves is told how things stand."""
        self.flush()
        for connection in [each for each, place in self._places.items() if places.get(each, False) != place]:
            self._forget(connection)
        output: list[Output] = []
        for match, viewers in list(self._viewers.items()):
            seats = local.get(match, set())
            output += [SeatGone(match.id, seat) for seat in viewers.local - seats]
            for seat in seats - viewers.local:
                output.append(ToSeat(match.id, seat, match.game, _present(now, match, seat)))
            viewers.local = seats
            if match not in local:
                del self._viewers[match]
        for connection, place in places.items():
            if connection not in self._places:
                self._places[connection] = place
                messages = self._enter(now, connection, *place) if place else [m.Match()]
                self._connections.send(connection, *messages)
        return output

    def _enter(self, now: int, connection: Connection, match: Match, seat: int) -> Iterable[Message]:
        viewers = self._viewers[match]
        if seat == ONLOOKER:
            viewers.watching.append(connection)
        else:
            viewers.seated[seat] = connection
        yield m.Match(match.id, match.game.name, None if seat == ONLOOKER else seat)
        yield _present(now, match, seat)
        yield from filter(None, [match.overdue and _waiting(now, match), viewers.figures])


def _present(now: int, match: Match, seat: int) -> m.Event[Any]:
    return replace(match.event(now, match.latest, seat), verdict=None)


def _waiting(now: int, match: Match) -> m.Waiting:
    overdue = match.overdue
    return m.Waiting(match.id, overdue.seats, max(0, overdue.at - now)) if overdue else m.Waiting(match.id)
