"""How the table stands: the roster that everybody is sent, and what only the host's own screen shows."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from spitnet.host import results
from spitnet.host.connections import Connection
from spitnet.host.match import Match
from spitnet.host.table import Table
from spitnet.protocol import messages as m
from spitnet.protocol.endpoint import Hosted, LinkHealth, Status
from spitnet.protocol.writes import Debt

Linked = Mapping[int, Connection]


def roster(table: Table) -> m.Roster:
    """Those who have left stay on it if they have a score."""
    gathering, match, members = table.gathering, table.policy.on_show(table), []
    places = {person.id: place for place, person in enumerate(table.line(), start=1)}
    for each in gathering.people.values():
        standing, (_, seat) = gathering.standing(each), table.seats.get(each.id, (None, None))
        presence: Any = "left" if each.has_left else "here" if table.is_here(each) else "away"
        if not each.has_left or standing != m.Standing():
            members.append(
                m.Member(each.id, each.name, seat, places.get(each.id), standing, presence, each.lapse)
            )
    last = gathering.last_result
    return m.Roster(
        gathering.local[0].name,
        tuple(members),
        can_even=bool(match and results.evener_handicap(table, match)),
        next_handicap=results.next_handicap(table, match) if match else None,
        was_void=bool(last and last.winner is None and match and not match.room.is_in_match),
    )


def status(
    table: Table, match: Match | None, linked: Linked, owed: Iterable[Debt], old: Collection[bytes]
) -> Status:
    """`match` is on the host's screen. `old` are the results from before this run."""
    gathering, last = table.gathering, table.gathering.last_result
    staying = {each.token: each for each in gathering.people.values() if not each.has_left}
    lacking = [(debt.match, staying[debt.token]) for debt in owed if debt.token in staying]
    is_owed = last and any(its == last.match and each.id in (last.won, *last.lost) for its, each in lacking)
    hosted = Hosted(
        gathering.setup,
        gathering.access,
        tuple(gathering.people.values()),
        bool(match and match.room.is_in_match),
        tuple(player.name for player in match.room.players) if match else (),
        {seat: each.address for seat, each in _seated(table, match, linked).items()} if match else {},
        tuple(table.seats[each][1] for each in table.offered),
        table.policy.free_seats(table),
    )
    missing = tuple({each.name: None for _, each in lacking})
    winner = last.winner if last and not is_owed and last.match not in old else None
    you, moves_at = gathering.local[0].id, table.policy.moves_at(table)
    return Status(None, roster(table), you, moves_at, missing_result=missing, winner=winner, hosted=hosted)


def health(table: Table, match: Match, linked: Linked) -> LinkHealth | None:
    """Of the players' links. An onlooker's is nobody else's concern."""
    if not (seated := _seated(table, match, linked)):
        return None
    quietest = min(seated, key=lambda seat: seated[seat].heard_at)
    trips = [each.round_trip_us for each in seated.values() if each.round_trip_us is not None]
    return LinkHealth(match.room.players[quietest].name, seated[quietest].heard_at, max(trips, default=None))


def _seated(table: Table, match: Match, linked: Linked) -> dict[int, Connection]:
    return {seat: linked[person] for seat, person in table.people_in(match).items() if person in linked}
