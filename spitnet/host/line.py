"""The `Policy` for one match at a time: the winner stays on, and the line moves up.

Solo and hot-seat are a line of nobody.
"""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from spitnet.host.match import Match
from spitnet.host.table import Table
from spitnet.protocol.log import COMPUTER, Dropped, LogEntry, Person, Setup
from spitnet.rules.patience import WAIT_US
from spitnet.rules.room import Stage

MOST_PEOPLE: Final = 32
# With somebody waiting, a result stays on show this long before the line moves.
RESULT_US: Final = 8_000_000

Seated = dict[int, Person]


def on_show(table: Table) -> Match | None:
    return next(iter(table.matches.values()), None)


def is_anybody_waiting(table: Table) -> bool:
    return bool(table.waiting())


def plan(now: int, table: Table) -> list[LogEntry]:
    match, setup = on_show(table), table.gathering.setup
    if match is None:
        return _paired(table, setup, {}, table.waiting(), None)
    if match.room.is_in_match:
        return []
    seated, waiting, sent_back = _staying(table, match), table.waiting(), []
    is_due = (due_at := moves_at(table)) is not None and now >= due_at
    if setup != table.gathering.pairings[match.id].setup:
        seated, displaced = _refitted(table, setup, seated)
        waiting = displaced + waiting
    elif match.room.stage is Stage.OVER:
        if not (is_due or _all_would_go_on(match, seated, waiting)):
            return []
        # The computer makes room first, and nobody makes room for somebody who gave this match up.
        newcomers = [each for each in waiting if each.id not in table.gathering.pairings[match.id].seats]
        wanted = max(0, len(newcomers) + len(seated) + setup.bots - len(match.room.players))
        sent_back = _losers(match, seated)[: max(0, wanted - setup.bots)]
        setup = replace(setup, bots=max(0, setup.bots - wanted))
    elif is_due:
        late = _latecomers(table, match, seated)[: len(waiting)]
        seated = {seat: person for seat, person in seated.items() if person not in late}
        sent_back = [replace(person, lapse="late") for person in late if table.is_here(person)]
    # With a line, a seat is kept a while, or a moment's cut would cost its player their turn.
    is_kept = bool(table.line())
    going = {person.id for person in sent_back}
    seated = {
        seat: person
        for seat, person in seated.items()
        if person.id not in going and (is_kept or table.is_here(person))
    }
    moved = [table.gathering.at_the_back(person, behind) for behind, person in enumerate(reversed(sent_back))]
    return [*moved, *_paired(table, setup, seated, waiting, match)]


def moves_at(table: Table) -> int | None:
    """When the line moves by itself: on from a result, or past somebody who isn't ready."""
    match = on_show(table)
    if match is None or match.room.is_in_match or match.room.is_held:
        return None
    seated, since = _staying(table, match), match.patience.running_since
    if match.room.stage is Stage.OVER:
        has_free_seat = len(seated) < len(table.people_in(match))
        if has_free_seat and (since is not None or not seated):
            return match.over_at + RESULT_US
        return None if since is None else max(since, match.over_at) + RESULT_US
    if since is None or not (late := _latecomers(table, match, seated)):
        return None
    return max(since + WAIT_US, *(table.attendance.grace_until(person.id) for person in late))


def free_seats(table: Table) -> int:
    match = on_show(table)
    if match is None or match.room.is_in_match:
        return 0
    taken = table.gathering.setup.bots + len(_staying(table, match)) + len(table.waiting())
    return max(0, len(match.room.players) - taken)


def _staying(table: Table, match: Match) -> Seated:
    people = {seat: table.gathering.people[person] for seat, person in table.people_in(match).items()}
    return {seat: person for seat, person in people.items() if person.wants_seat and not person.has_left}


def _all_would_go_on(match: Match, seated: Seated, waiting: Sequence[Person]) -> bool:
    """With somebody waiting, the winner alone can cut the result short."""
    room = match.room
    ready = {seat for seat in seated if room.players[seat].ready and seat not in room.absent}
    return bool(ready) and (
        ready == seated.keys() or (bool(waiting) and match.game.winner(room.state) in ready)
    )


def _losers(match: Match, seated: Seated) -> list[Person]:
    """The last-placed first, and of equals the longest seated."""
    game, state = match.game, match.room.state
    seats = [seat for seat in seated if seat != game.winner(state)]
    return [
        seated[seat]
        for seat in sorted(seats, key=lambda seat: (game.placing(state, seat), seated[seat].ticket))
    ]


def _latecomers(table: Table, match: Match, seated: Seated) -> list[Person]:
    """The away first, and then the last to have sat down. A host isn't hurried to the first match."""
    late = [
        person
        for seat, person in seated.items()
        if not (match.room.players[seat].ready and table.is_here(person))
        and (person.token or table.gathering.results)
    ]
    return sorted(late, key=lambda person: (table.is_here(person), -person.ticket))


def _refitted(table: Table, setup: Setup, seated: Seated) -> tuple[Seated, list[Person]]:
    """To a new game. The host has first call on a seat, and then the last winner."""
    room_for = table.games[setup.game].seats(setup.opened(table.games)) - setup.bots
    people = list(seated.values())
    displaced = sorted(people, key=lambda each: (bool(each.token), -table.gathering.standing(each).streak))[
        room_for:
    ]
    kept = [person for person in people if person not in displaced]
    return dict(enumerate(kept)), [person for person in displaced if table.is_here(person)]


def _paired(
    table: Table, setup: Setup, seated: Seated, waiting: Sequence[Person], before: Match | None
) -> list[LogEntry]:
    """Fills the free seats from the line. The last of them are the computer's."""
    count = table.games[setup.game].seats(setup.opened(table.games))
    free = [seat for seat in range(count) if seat not in seated]
    computers = free[len(free) - setup.bots :]
    seated = seated | dict(zip(free[: len(free) - setup.bots], waiting, strict=False))
    seats = tuple(
        seated[seat].id if seat in seated else COMPUTER if seat in computers else None
        for seat in range(count)
    )
    entries: list[LogEntry] = [replace(person, lapse=None) for person in seated.values() if person.lapse]
    if before is None:
        return [*entries, table.pairing(setup, seats)]
    was, players = table.gathering.pairings[before.id], before.room.players
    if before.room.stage is Stage.LOBBY and (was.setup, was.seats) == (setup, seats):
        return []
    # A change asks everybody again, unless it only lets those present start.
    is_same = was.setup == table.gathering.setup or (
        was.setup.game == setup.game and None in was.seats and None not in seats
    )
    ready = {person for person, player in zip(was.seats, players, strict=True) if player.ready and is_same}
    is_rematch = (was.seats, was.setup.game, was.setup.level) == (seats, setup.game, setup.level)
    pairing = table.pairing(
        setup,
        seats,
        ready=tuple(seat for seat, person in seated.items() if person.id in ready),
        wins=tuple(player.wins for player in players) if is_rematch else (),
    )
    return [*entries, *[setup] * (setup != table.gathering.setup), Dropped(before.id), pairing]
