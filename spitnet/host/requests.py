"""What each request changes. A guest may make only those that are messages, and only for themselves."""

from collections.abc import Sequence

from msgspec.structs import replace

from spitnet.host import results
from spitnet.host.match import Match
from spitnet.host.table import Table
from spitnet.protocol import messages as m
from spitnet.protocol import requests as r
from spitnet.protocol.log import Dropped, LogEntry, Person
from spitnet.rules.game import LEVELS
from spitnet.rules.handicap import AUTO
from spitnet.rules.room import Stage
from spitnet.text.names import clean_name, unique_name


def entries_for(table: Table, request: r.Request, person: Person, match: Match | None) -> Sequence[LogEntry]:
    """`match` is the one on that person's screen. A request that comes too late changes nothing."""
    gathering, setup = table.gathering, table.gathering.setup
    is_playing = bool(match and match.room.is_in_match)
    match request:
        case m.Place(wants_seat) if wants_seat != person.wants_seat and not (
            is_playing and person.id in table.seats
        ):
            return [replace(gathering.at_the_back(person), wants_seat=wants_seat, lapse=None)]
        case m.Even() if (
            match and person.id in table.seats and (handicap := results.evener_handicap(table, match))
        ):
            # It becomes automatic, so that it stays with these two, and keeps them even.
            return [
                results.set_handicap(table, match, handicap),
                replace(setup, options={**setup.options, "handicap": AUTO}),
            ]
        case r.Close(is_closed):
            return [replace(gathering.access, is_closed=is_closed)]
        case r.Hold(is_held):
            return [replace(gathering.access, is_held=is_held)]
        case r.Remove(whom, is_removed) if whom in gathering.people and gathering.people[whom].token:
            return [replace(gathering.people[whom], is_removed=is_removed, has_left=True)]
        case _ if is_playing or match is None:
            pass
        case r.Change(changed):  # a fixed deal lasts only until then
            return [replace(changed, opening=None, fixed=None if changed.fixed == "deal" else changed.fixed)]
        case r.NextLevel():
            harder = replace(setup, level=min(setup.level + 1, LEVELS[-1]))
            handicap = match.game.handicap(match.room.state)
            # The level is harder in place of the handicap's step.
            return (
                [results.set_handicap(table, match, handicap), harder]
                if handicap and handicap.is_auto
                else [harder]
            )
        case r.Reopen() if match.room.stage is Stage.OVER:
            return [Dropped(match.id)]
        case r.Rename(whom, typed) if (was := gathering.people.get(whom)) and clean_name(typed) not in (
            "",
            was.name,
        ):
            # Somebody else has taken that place at the keyboard, so they start with no score.
            name = unique_name(
                clean_name(typed), [each.name for each in gathering.people.values() if not each.has_left]
            )
            return [
                replace(was, has_left=True),
                replace(gathering.newcomer(name), ticket=was.ticket),
                Dropped(match.id),
            ]
    return []
