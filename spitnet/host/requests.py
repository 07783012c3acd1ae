"""What each request changes. A guest may make only those that are messages, and only for themselves."""

from collections.abc import Sequence

from msgspec.structs import replace

from spitnet.host import results
from spitnet.host.connections import refusal
from spitnet.host.door import Door
from spitnet.host.match import Match
from spitnet.host.runner import Runner
from spitnet.host.table import Table
from spitnet.protocol import messages as m
from spitnet.protocol import requests as r
from spitnet.protocol.log import Dropped, LogEntry, Person
from spitnet.rules import room as room_rules
from spitnet.rules.game import LEVELS, ONLOOKER
from spitnet.rules.handicap import AUTO
from spitnet.rules.room import Stage
from spitnet.text.names import clean_name, unique_name


def carry_out(now: int, request: r.Request, person: Person, table: Table, runner: Runner, door: Door) -> None:
    match, seat = table.place_of(person.id) or (None, ONLOOKER)
    if isinstance(request, m.Resign | m.Even) and not (match and match.id == request.match):
        return
    table.apply(now, [person, *_entries(table, request, person, match)])
    awaited = room_rules.awaited(match.game, match.room) if match and match.room.is_in_match else []
    match request:
        case m.Resign(_, named) if match and not person.token and named is not None and named in match.own:
            runner.resign(now, match, named)
        case m.Resign() if match and seat != ONLOOKER:
            runner.resign(now, match, seat)
        case r.HandOver(level) if match:
            for seat in awaited:
                match.hand_over(now, seat, table.computer(match.room.players, level))
        case r.OfferSeats(is_offered) if match:
            door.offer(now, [table.people_in(match)[seat] for seat in awaited if is_offered])
        case r.Void(void) if void in table.matches and table.matches[void].room.is_in_match:
            runner.void(now, table.matches[void])
        case r.Remove(whom, True) if whom in table.gathering.people and table.gathering.people[whom].token:
            if whom in table.seats:
                runner.resign(now, *table.seats[whom])
            door.show_out(now, whom, refusal("removed"))
        case r.Wake() | r.Hold():
            runner.interrupt(now)


def _entries(table: Table, request: r.Request, person: Person, match: Match | None) -> Sequence[LogEntry]:
    """`match` is the one on that person's screen. A request that comes too late changes nothing."""
    gathering, setup = table.gathering, table.gathering.setup
    is_playing, is_seated = bool(match and match.room.is_in_match), person.id in table.seats
    match request:
        case m.Place(wants_seat) if wants_seat != person.wants_seat and not (is_playing and is_seated):
            return [replace(gathering.at_the_back(person), wants_seat=wants_seat, lapse=None)]
        case m.Even() if match and is_seated and (handicap := results.evener_handicap(table, match)):
            # It becomes automatic, so that it stays with these two, and keeps them even.
            evened = replace(setup, options={**setup.options, "handicap": AUTO})
            return [results.set_handicap(table, match, handicap), evened]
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
            if (handicap := match.game.handicap(match.room.state)) and handicap.is_auto:
                return [results.set_handicap(table, match, handicap), harder]  # in place of its step
            return [harder]
        case r.Reopen() if match.room.stage is Stage.OVER:
            return [Dropped(match.id)]
        case r.Rename(whom, typed) if clean_name(typed) not in ("", (was := gathering.people[whom]).name):
            # Somebody else has taken that place at the keyboard, so they start with no score.
            name = unique_name(clean_name(typed), [each.name for each in gathering.local])
            newcomer = replace(gathering.newcomer(name), ticket=was.ticket)
            return [replace(was, has_left=True), newcomer, Dropped(match.id)]
    return []
