"""Everybody at the table, as the screens list them."""

from typing import Any

from spitnet.host import results
from spitnet.host.match import Match
from spitnet.host.table import Table
from spitnet.protocol import messages as m


def roster(table: Table, match: Match | None) -> m.Roster:
    """Those who have left stay on it if they have a score."""
    gathering, members = table.gathering, []
    places = {person.id: place for place, person in enumerate(table.line(), start=1)}
    for person in gathering.people.values():
        standing, seat = (
            gathering.standing(person),
            table.seats[person.id][1] if person.id in table.seats else None,
        )
        if not person.has_left or standing != m.Standing():
            presence: Any = "left" if person.has_left else "here" if table.is_here(person) else "away"
            members.append(
                m.Member(
                    person.id, person.name, seat, places.get(person.id), standing, presence, person.lapse
                )
            )
    last = gathering.last_result
    return m.Roster(
        gathering.local[0].name,
        tuple(members),
        can_even=bool(match and results.evener_handicap(table, match)),
        next_handicap=results.next_handicap(table, match) if match else None,
        was_void=bool(last and last.winner is None and match and not match.room.is_in_match),
    )
