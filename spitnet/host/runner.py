"""Runs each match when it is due, and sees to its end: a result, a forfeit, or nothing."""

import traceback
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from spitnet.host import results
from spitnet.host.deliveries import Deliveries
from spitnet.host.match import Match
from spitnet.host.party_clock import OVERTIME_US
from spitnet.host.table import Table
from spitnet.netcode.messages import Passed, Proposal
from spitnet.protocol.log import Dropped
from spitnet.protocol.writes import Debt, Finished, Write
from spitnet.rules.room import Stage
from spitnet.text.problem import Note, Problem


class Runner:
    def __init__(self, table: Table, owed: Mapping[Debt, bytes]) -> None:
        self.deliveries = Deliveries(owed)
        self.writes: list[Write] = []
        self.problems: list[Problem] = []
        self._table = table
        self._due: dict[Match, int] = {}  # so that a step costs the same however many matches are idle
        self._decided: dict[Match, None] = {}
        for match in table.matches.values():  # a result that is brought back has its replay too
            if match.id in table.gathering.results and (record := match.record):
                self.writes.append(results.finished(table, match, record))

    def deadline(self) -> int | None:
        return min(self._due.values(), default=None)

    def submit(self, now: int, match: Match, seat: int, message: Proposal[Any] | Passed) -> None:
        match.submit(now, seat, message)
        self._due[match] = now

    def review(self, now: int) -> None:
        """After any change at the table, starts or stops each match's clock."""
        table, attendance = self._table, self._table.attendance
        if table.gathering.party:
            self._keep_party_moving(now)
        is_running = not table.is_stopped and table.policy.is_anybody_waiting(table)
        graces = defaultdict[Match, dict[int, int]](dict)
        for person in attendance.away_since.keys() & table.seats.keys():
            match, seat = table.seats[person]
            graces[match][seat] = attendance.grace_until(person)
        for match in table.matches.values():
            if match.patience.run(now, is_running, graces.get(match, {})) or match.untold:
                self._due[match] = now
        self._due.update((match, now) for match in table.practice.matches.values() if match.untold)

    def _keep_party_moving(self, now: int) -> None:
        """Nobody waits for somebody who has left, or for any match once the overtime is up."""
        table = self._table
        for person in table.attendance.away_since.keys() & table.seats.keys():
            match, seat = table.seats.get(person, (None, 0))
            if match and match.room.is_in_match and table.gathering.people[person].has_left:
                self._forfeit(now, match, [seat], timed_out=False)
        for match in list(table.matches.values()) if table.clock.left_us(now) <= -OVERTIME_US else ():
            if match.room.is_in_match and not match.call_time(now):
                self.void(now, match)

    def interrupt(self, now: int) -> None:
        """Every match, and its clock, starts afresh: the host has woken, or has paused or ended its pause."""
        table = self._table
        table.attendance.grant_grace(now)
        for match in table.every_match:
            match.patience.run(now, False, {})
            match.interrupt(now, is_held=table.gathering.access.is_held)

    def decide(self, now: int) -> None:
        for match in [match for match, due_at in self._due.items() if due_at <= now]:
            del self._due[match]
            if not self._table.has(match):
                continue
            try:
                self._decide(now, match)
            except Exception as error:  # it ends this match, and no other
                self.problems += [Note("match.fault", trace=traceback.format_exc()), _explained(error)]
                self.void(now, match)

    def _decide(self, now: int, match: Match) -> None:
        table, before = self._table, match.room
        match.decide(now)
        if match.overdue and now >= match.overdue.at:
            self._time_out(now, match, match.overdue.seats)
            return
        self._decided[match] = None
        if match.room.stage is not before.stage or match.room.players is not before.players:
            table.has_changed = True
        if (due_at := match.deadline()) is not None:
            self._due[match] = due_at
        if not match.room.practice:
            self._log(now, match)

    def _log(self, now: int, match: Match) -> None:
        table, room, pairing = self._table, match.room, self._table.gathering.pairings[match.id]
        self._write(match)
        if (room.paused_by, room.small_window) != (pairing.paused_by, pairing.small_window):
            table.apply(now, [replace(pairing, paused_by=room.paused_by, small_window=room.small_window)])
        if room.stage is Stage.OVER and match.id not in table.gathering.results and (record := match.record):
            debts = results.debts(table, match, record)
            self.writes += [results.finished(table, match, record), *debts]
            for debt in debts:
                self.deliveries.add(debt, record.data)
            table.apply(now, results.counted(table, match, record))

    def _write(self, match: Match) -> None:
        self.writes += match.unwritten
        match.unwritten.clear()

    def _time_out(self, now: int, match: Match, seats: tuple[int, ...]) -> None:
        """Those who kept it waiting sit out, until they ask to play."""
        table = self._table
        people = table.people_in(match)
        idlers = [table.gathering.people[people[seat]] for seat in seats]
        if len(seats) == len(people) > 1:
            self.void(now, match)
        else:
            self._forfeit(now, match, seats, timed_out=True)
        table.apply(now, [replace(person, wants_seat=False, lapse="idle") for person in idlers])

    def _forfeit(self, now: int, match: Match, seats: Collection[int], *, timed_out: bool) -> None:
        """At a party, a match that one of them never began is void."""
        if match.room.is_party and not (match.room.is_in_match and match.begun.issuperset(seats)):
            self.void(now, match)
            return
        for seat in seats:
            match.resign(now, seat, self._table.computer(match.room.players), timed_out=timed_out)
        self._table.find_seats(match)
        self._table.has_changed = True

    def resign(self, now: int, match: Match, seat: int) -> None:
        """Somebody whose seat the computer plays out watches from the back of the line."""
        table = self._table
        person = table.gathering.people[table.people_in(match)[seat]]
        match.resign(now, seat, table.computer(match.room.players))
        table.find_seats(match)
        table.apply(now, [table.gathering.at_the_back(person) if seat in match.given_up else person])

    def void(self, now: int, match: Match) -> None:
        """At a party its people are told why, and keep their places at the front."""
        table, gathering = self._table, self._table.gathering
        if match.room.practice:
            table.practice.matches = {
                each: its for each, its in table.practice.matches.items() if its is not match
            }
            table.has_changed = True
            return
        self._write(match)
        if match.id not in gathering.results and (match.record or match.room.is_party):
            self.writes += [Finished(record, {}) for record in filter(None, [match.record])]
            table.apply(now, [results.void(table, match)])
        told = table.people_in(match).values() if match.room.is_party else ()
        table.apply(
            now, [*(replace(gathering.people[each], lapse="void") for each in told), Dropped(match.id)]
        )

    def take_decided(self) -> list[Match]:
        decided, self._decided = self._decided, {}
        return [match for match in decided if self._table.has(match)]


def _explained(error: Exception) -> Problem:
    return error if isinstance(error, Problem) else Problem("match.failed", error=type(error).__name__)
