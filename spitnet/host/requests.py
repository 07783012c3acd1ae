"""What each request changes. A guest makes only those that are messages, unless they have the controls."""

from collections.abc import Sequence

from msgspec.structs import replace

from spitnet.host import results
from spitnet.host.connections import refusal
from spitnet.host.door import Door
from spitnet.host.gathering import new_party
from spitnet.host.party_clock import OVERTIME_US
from spitnet.host.runner import Runner
from spitnet.host.setups import for_party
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
    table.apply(now, [person, *_entries(table, request, person), *_party_entries(now, table, request)])
    awaited = room_rules.awaited(match.game, match.room) if match and match.room.is_in_match else []
    match request:
        case m.Practise(int(level)) if not table.is_needed(person.id):
            table.practise(now, person, level)
        case m.Practise(None) | m.Resign() if match and match.room.practice:
            table.practice.stop(person.id)
        case m.Watch(chosen):
            table.watching[person.id] = chosen or b""
        case m.Resign(_, named) if match and not person.token and named is not None and named in match.own:
            runner.resign(now, match, named)
        case m.Resign() if match and seat != ONLOOKER:
            runner.resign(now, match, seat)
        case r.HandOver(level) if match and awaited:
            for seat in awaited:
                match.hand_over(now, seat, table.computer(match.room.players, level))
        case r.OfferSeats(is_offered) if match and not match.room.practice:
            door.offer(now, [table.people_in(match)[seat] for seat in awaited if is_offered])
        case r.Void(void) if void in table.matches and table.matches[void].room.is_in_match:
            runner.void(now, table.matches[void])
        case r.Remove(whom, True):
            for each in table.gathering.on_device_of(whom):
                if each.id in table.seats and table.seats[each.id][0].room.is_in_match:
                    runner.resign(now, *table.seats[each.id])
                door.show_out(now, each.id, refusal("removed"))
        case r.Rename(whom) if whom in table.seats and table.gathering.people[whom].token:
            table.seats[whom][0].rename(now, table.seats[whom][1], table.gathering.people[whom].name)
        case r.Change():
            door.show_out_those_without_the_game(now)
        case r.Hold(is_held):
            if not is_held:
                table.attendance.end_outage()
            runner.interrupt(now)
        case r.Wake():
            if party := table.gathering.party:  # it may have run on while this process was stopped
                table.clock.set(now, party.left_us)
            runner.interrupt(now)


def _entries(table: Table, request: r.Request, person: Person) -> Sequence[LogEntry]:
    """A request that comes too late changes nothing."""
    gathering, setup = table.gathering, table.gathering.setup
    match = table.seats[person.id][0] if person.id in table.seats else table.policy.on_show(table)
    is_playing, is_seated = bool(match and match.room.is_in_match), person.id in table.seats
    match request:
        case m.Place(wants_seat) if wants_seat != person.wants_seat and not (is_playing and is_seated):
            has_asked = person.has_asked_to_play or not gathering.is_party_over
            moved = gathering.at_the_back(person)
            return [replace(moved, wants_seat=wants_seat, has_asked_to_play=has_asked, lapse=None)]
        case m.Even() if match and is_seated and (handicap := results.evener_handicap(table, match)):
            # It becomes automatic, so that it stays with these two, and keeps them even.
            evened = replace(setup, options={**setup.options, "handicap": AUTO})
            return [results.set_handicap(table, match, handicap), evened]
        case r.Close(is_closed):
            return [replace(gathering.access, is_closed=is_closed)]
        case r.Hold(is_held):
            return [replace(gathering.access, is_held=is_held)]
        case r.Remove(whom, is_removed):
            return [
                replace(each, is_removed=is_removed, has_left=True) for each in gathering.on_device_of(whom)
            ]
        case r.Appoint(whom):
            return [replace(gathering.access, organiser=whom)]
        case r.Rename(whom, typed) if gathering.people[whom].token and clean_name(typed):
            others = [each.name for each in gathering.people.values() if each.id != whom]
            return [replace(gathering.people[whom], name=unique_name(clean_name(typed), others))]
        case _ if is_playing or table.is_party_on:
            pass
        case r.Change(changed) if replace(changed, level=setup.level) == setup:
            return [changed]
        case r.Change(changed):  # a fixed deal lasts only until then
            return [replace(changed, opening=None, fixed=None if changed.fixed == "deal" else changed.fixed)]
        case _ if match is None:
            pass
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


def _party_entries(now: int, table: Table, request: r.Request) -> Sequence[LogEntry]:
    gathering, party, left_us = table.gathering, table.gathering.party, table.clock.left_us(now)
    match request:
        case r.NewParty(length_us):
            setup = for_party(gathering.setup, table.games[gathering.setup.game])
            people = (
                replace(each, wants_seat=each.wants_seat and bool(each.token), lapse=None)
                for each in gathering.people.values()
            )
            return [
                *map(Dropped, table.matches),
                replace(setup, opening=None, fixed=None) if setup.opening and not party else setup,
                replace(gathering.access, is_held=False),
                *(replace(each, has_asked_to_play=each.wants_seat and not each.has_left) for each in people),
                new_party(table.secrets, length_us),
            ]
        case r.Start() if party and party.stage == "gathering":
            return [replace(party, stage="playing")]
        case r.AddTime(time_us) if party and party.stage == "gathering" and party.length_us + time_us > 0:
            return [replace(party, length_us=party.length_us + time_us, left_us=party.length_us + time_us)]
        case r.AddTime(time_us) if party and party.stage == "playing":
            return [replace(party, left_us=max(0, max(0, left_us) + time_us))]
        case r.EndParty() if party and party.stage == "playing":
            return [replace(party, left_us=0 if left_us > 0 else -OVERTIME_US)]
    return []
