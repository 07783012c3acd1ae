"""The `Policy` for a party: everybody plays at once, and whoever is free is paired again without waiting."""

from collections.abc import Iterator
from math import ceil
from typing import Final

from msgspec.structs import replace

from spitnet.host import pairs
from spitnet.host.match import Match
from spitnet.host.pairs import LONGEST_WAIT_US, Free
from spitnet.host.party_clock import OVERTIME_US
from spitnet.host.setups import SIZE, choices
from spitnet.host.table import Table
from spitnet.netcode.clock import earliest
from spitnet.protocol.log import Dropped, LogEntry, Party
from spitnet.rules.room import Stage

MOST_PEOPLE: Final = 101  # with the host
# Somebody who is paired this soon after playing on is still looking, and needn't say that they are ready.
STILL_LOOKING_US: Final = 5_000_000
# The last match's result shows for this long before the podium.
LAST_RESULT_US: Final = 4_000_000
# A killed host gives back at most this much of the clock.
LOGGED_EVERY_US: Final = 2_000_000


def on_show(table: Table) -> None:
    return None


def is_anybody_waiting(table: Table) -> bool:
    return True


def free_seats(table: Table) -> int:
    return MOST_PEOPLE - sum(map(table.is_here, table.gathering.people.values()))


def plan(now: int, table: Table) -> list[LogEntry]:
    party, left_us = table.gathering.party, table.clock.left_us(now)
    assert party is not None
    if party.stage == "gathering" and party.starts_with and _joined(table) >= party.starts_with:
        return [replace(party, stage="playing")]
    if party.stage != "playing":
        return []
    idle = (match for match in table.matches.values() if not match.room.is_in_match)
    if tidying := [entry for match in idle for entry in _moving_on(table, match, left_us)]:
        return tidying
    if left_us <= 0 and (podium_at := _podium_at(table)) is not None and now >= podium_at:
        return [*map(Dropped, table.matches), replace(party, stage="over", left_us=0)]
    if now >= (table.clock.when(_next_reading(table, party)) or now + 1):
        return [replace(party, left_us=left_us)]
    return _paired(now, table) if left_us > 0 and not table.gathering.access.is_held else []


def _joined(table: Table) -> int:
    return sum(table.is_here(each) and each.has_asked_to_play for each in table.gathering.people.values())


def moves_at(table: Table) -> int | None:
    """It is asked just after a plan, so whoever has waited long enough has nobody to be paired with."""
    party, wait_us = table.gathering.party, ceil(LONGEST_WAIT_US / table.clock.speed)
    if party is None or party.stage != "playing":
        return None
    waits = (at for since in table.waiting_since.values() if (at := since + wait_us) > table.reviewed_at)
    podium_at = _podium_at(table) if table.clock.left_us(table.reviewed_at) <= 0 else None
    return earliest(table.clock.when(_next_reading(table, party)), podium_at, *waits)


def _next_reading(table: Table, party: Party) -> int:
    """At which the clock is to be logged: every so often, at zero, and when the overtime is up."""
    regular = party.left_us - round(LOGGED_EVERY_US * table.clock.speed)
    return max([regular, *(each for each in (0, -OVERTIME_US) if each < party.left_us)])


def _podium_at(table: Table) -> int | None:
    if any(match.room.is_in_match for match in table.matches.values()):
        return None
    last_at = max((match.over_at for match in table.matches.values()), default=None)
    return 0 if last_at is None else last_at + round(LAST_RESULT_US / table.clock.speed)


def _moving_on(table: Table, match: Match, left_us: int) -> Iterator[LogEntry]:
    """A result stays until its player plays on, sits out or leaves. A lobby goes with any of its people."""
    gathering, pairing = table.gathering, table.gathering.pairings[match.id]
    people = {seat: gathering.people[person] for seat, person in table.people_in(match).items()}
    going = {seat for seat, person in people.items() if person.has_left or not person.wants_seat}
    if match.room.stage is Stage.LOBBY:
        yield from [Dropped(match.id)] * (bool(going) or left_us <= 0)
        return
    going |= {seat for seat in people if match.room.players[seat].ready}
    for behind, seat in enumerate(going):
        person = people[seat]
        yield replace(
            gathering.at_the_back(person, behind), lapse=None if person.wants_seat else person.lapse
        )
    if going == people.keys():
        yield Dropped(match.id)
    elif going:
        yield replace(pairing, done=(*pairing.done, *going))


def _paired(now: int, table: Table) -> list[LogEntry]:
    gathering, setup, waiting = table.gathering, table.gathering.setup, table.waiting()
    if len(waiting) < 2:
        return []
    free = []
    for person in waiting:
        history = gathering.standings.histories[person.id]
        waited_us = int((now - table.waiting_since[person.id]) * table.clock.speed) + 1
        last_match = history.last.match if history.last else None
        free.append(Free(person.id, waited_us, gathering.standing(person).wins, history.met, last_match))
    busy = [match for person, (match, _) in table.seats.items() if table.is_here(gathering.people[person])]
    if SIZE in choices(table.games[setup.game]):
        are_more_coming = any(match.room.stage is Stage.OVER for match in busy)
        size = table.games[setup.game].seats(setup.opened(table.games))
        groups = pairs.tables(free, size, is_everybody=not busy, are_more_coming=are_more_coming)
    else:
        groups = pairs.pairs(free, is_everybody=not busy)
    entries: list[LogEntry] = []
    for group in groups:
        table.secrets.shuffle(group)
        sized = replace(setup, options={**setup.options, SIZE: len(group)})
        ready = tuple(seat for seat, each in enumerate(group) if _is_looking(table, each))
        entries.append(table.pairing(sized, [each.person for each in group], ready=ready))
    return entries


def _is_looking(table: Table, free: Free) -> bool:
    is_fresh = free.last_match is not None and free.waited_us < STILL_LOOKING_US
    return (
        is_fresh
        and not table.gathering.people[free.person].lapse
        and free.person not in table.practice.matches
    )
