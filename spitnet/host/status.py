"""How the table stands: the roster that everybody is sent, and what only the host's own screen shows."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from spitnet.host import board, results
from spitnet.host.connections import Connection
from spitnet.host.match import Match
from spitnet.host.party_clock import OVERTIME_US
from spitnet.host.table import Table
from spitnet.protocol import messages as m
from spitnet.protocol.endpoint import Hosted, LinkHealth, Status
from spitnet.protocol.writes import Debt

Linked = Mapping[int, Connection]


def roster(table: Table) -> m.Roster:
    gathering, match, ranks, members = table.gathering, table.policy.on_show(table), board.ranks(table), []
    places = {person.id: place for place, person in enumerate(table.line(), start=1)}
    for each in gathering.people.values():
        standing, (_, seat) = gathering.standing(each), table.seats.get(each.id, (None, None))
        presence: Any = "left" if each.has_left else "here" if table.is_here(each) else "away"
        if gathering.is_listed(each):
            place, rank = places.get(each.id), ranks.get(each.id)
            members.append(m.Member(each.id, each.name, seat, place, standing, presence, each.lapse, rank))
    last = gathering.last_result
    return m.Roster(
        gathering.local[0].name,
        tuple(members),
        can_even=bool(match and results.evener_handicap(table, match)),
        next_handicap=results.next_handicap(table, match) if match else None,
        was_void=bool(last and last.winner is None and match and not match.room.is_in_match),
        organiser=gathering.access.organiser,
    )


def party(now: int, table: Table, roster: m.Roster) -> m.Party | None:
    """As it is for everybody alike."""
    if (party := table.gathering.party) is None:
        return None
    left_us, ranked = table.clock.left_us(now), [each for each in roster.members if each.rank]
    stage: Any = "finishing" if party.stage == "playing" and left_us <= 0 else party.stage
    cause: Any = "organiser" if table.gathering.access.is_held else "outage"
    return m.Party(
        stage,
        table.gathering.setup.game,
        max(0, left_us + OVERTIME_US * (stage == "finishing")),
        table.clock.rate,
        len(ranked),
        cause if table.is_party_on and table.is_stopped else None,
        next((each.name for each in ranked if each.rank == 1), "") if stage == "over" else "",
    )


def status(
    now: int, table: Table, match: Match | None, linked: Linked, owed: Iterable[Debt], old: Collection[bytes]
) -> Status:
    """`match` is on the host's screen. `old` are the results from before this run."""
    gathering, last, people = table.gathering, table.gathering.last_result, roster(table)
    staying = {each.token: each for each in gathering.people.values() if not each.has_left}
    lacking = [(debt.match, staying[debt.token]) for debt in owed if debt.token in staying]
    if news := party(now, table, people):  # it doesn't wait for those who are away
        lacking = [(its, each) for its, each in lacking if each.id in linked and news.stage == "over"]
        winner = news.champion if news.stage == "over" and not lacking else None
    else:
        is_owed = last and any(
            its == last.match and each.id in (last.won, *last.lost) for its, each in lacking
        )
        winner = last.winner if last and not is_owed and last.match not in old else None
    hosted = Hosted(
        gathering.access.code,
        {seat: each.address for seat, each in _seated(table, match, linked).items()} if match else {},
        tuple(table.seats[each][1] for each in table.offered),
        gathering.setup.is_locked,
    )
    return Status(
        None,
        people,
        gathering.local[0].id,
        None if news else table.policy.moves_at(table),
        missing_result=tuple({each.name: None for _, each in lacking}),
        winner=winner,
        hosted=hosted,
        party=news,
        party_at=now if news else 0,
    )


def health(table: Table, match: Match, linked: Linked) -> LinkHealth | None:
    """Of the players' links. An onlooker's is nobody else's concern."""
    if not (seated := _seated(table, match, linked)):
        return None
    quietest = min(seated, key=lambda seat: seated[seat].heard_at)
    trips = [each.round_trip_us for each in seated.values() if each.round_trip_us is not None]
    return LinkHealth(match.room.players[quietest].name, seated[quietest].heard_at, max(trips, default=None))


def _seated(table: Table, match: Match, linked: Linked) -> dict[int, Connection]:
    people = {} if match.room.practice else table.people_in(match)
    return {seat: linked[person] for seat, person in people.items() if person in linked}
