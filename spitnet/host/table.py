"""The table as it is now: the gathering, a running `Match` for each of its pairings, and who is here.

Whatever must outlast the process goes through `apply`, which queues it for the log.
"""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, Final

from msgspec.structs import replace

from spitnet.host.attendance import Attendance
from spitnet.host.gathering import Gathering
from spitnet.host.match import Match
from spitnet.protocol.log import COMPUTER, Dropped, Forgotten, LogEntry, Pairing, Person, Setup
from spitnet.protocol.record import Record
from spitnet.protocol.writes import Log
from spitnet.rules import room as room_rules
from spitnet.rules.game import AnyGame
from spitnet.rules.room import VACANT, Player, Presence, Room, Stage

MATCH_ID_BYTES: Final = 8
# The log is written afresh once it has this many entries more than twice what it needs.
SPARE_ENTRIES: Final = 1000


class Table:
    def __init__(
        self,
        now: int,
        games: Mapping[str, AnyGame],
        log: Iterable[LogEntry],
        *,
        rng: Random,
        secrets: Random,
        speed: float = 1,
        level: int | None = None,
        records: Mapping[bytes, Record] = {},
    ) -> None:
        """`rng` shuffles, and may be seeded. `secrets` makes what must differ from one run to the next.

        A bot of `level` plays for this machine's people. `records` are of the matches that the log has begun.
        """
        self.games, self.secrets, self._rng, self._speed = games, secrets, rng, speed
        self.gathering = gathering = Gathering(log)
        self.attendance = Attendance(now, [each.id for each in gathering.people.values() if each.token])
        self.levels: dict[int, int | None] = {}  # of the guests who are bots
        self.matches: dict[bytes, Match] = {}
        self.seats: dict[int, tuple[Match, int]] = {}  # by person
        self.has_changed = True  # in anything but a move
        self._own_level = level
        self._unwritten: list[LogEntry] = []
        self._room_in_log = 0
        for pairing in gathering.pairings.values():
            self._open(now, replace(pairing, ready=()), records.get(pairing.match))
        self.find_seats()

    def apply(self, now: int, entries: Iterable[LogEntry]) -> None:
        for entry in entries:
            self.gathering.apply(entry)
            self._unwritten.append(entry)
            self.has_changed = True
            if isinstance(entry, Pairing) and entry.match not in self.matches:
                self._open(now, entry)
            elif isinstance(entry, Dropped):
                del self.matches[entry.match]
            elif isinstance(entry, Forgotten):
                self.attendance.away_since.pop(entry.person, None)
        if self.has_changed:
            self.find_seats()

    def take_log(self) -> list[Log]:
        entries, self._unwritten = self._unwritten, []
        self._room_in_log -= len(entries)
        if self._room_in_log > 0:
            return [Log(entries)] if entries else []
        whole = self.gathering.entries()
        self._room_in_log = len(whole) + SPARE_ENTRIES
        return [Log(whole, is_whole=True)]

    # Who is where.

    def find_seats(self) -> None:
        people = self.gathering.people
        self.seats = {
            person: (match, seat)
            for match in self.matches.values()
            for seat, person in self.people_in(match).items()
            if people[person].wants_seat
        }

    def people_in(self, match: Match) -> dict[int, int]:
        """By seat: those whose seats are still theirs, even if the computer is standing in."""
        pairing, people = self.gathering.pairings[match.id], self.gathering.people
        return {
            seat: person
            for seat, person in enumerate(pairing.seats)
            if person in people and seat not in pairing.done and seat not in match.given_up
        }

    def is_here(self, person: Person) -> bool:
        return not person.has_left and person.id not in self.attendance.away_since

    def line(self) -> list[Person]:
        """Those who want a seat and have none, the first first. Some may be away."""
        people = self.gathering.people.values()
        wanting = (
            each for each in people if each.wants_seat and not each.has_left and each.id not in self.seats
        )
        return sorted(wanting, key=lambda each: each.ticket)

    def waiting(self) -> list[Person]:
        return [person for person in self.line() if self.is_here(person)]

    # Making matches.

    def pairing(self, setup: Setup, seats: Iterable[int | None], **more: Any) -> Pairing:
        pairing = Pairing(self.secrets.randbytes(MATCH_ID_BYTES), setup, tuple(seats), **more)
        handicap = self.games[setup.game].handicap(setup.opened(self.games))
        if handicap and handicap.is_auto:
            first, second = self.gathering.names(pairing)
            return replace(pairing, handicap=self.gathering.handicap((first, second)))
        return pairing

    def opening(self, pairing: Pairing) -> Any:
        opening, handicapping = pairing.setup.opened(self.games), self.games[pairing.setup.game].handicapping
        return handicapping.given(opening, pairing.handicap) if handicapping and pairing.handicap else opening

    def computer(self, match: Match, level: int | None = None) -> Player:
        """To stand in for somebody."""
        name = self.gathering.computer_name([player.name for player in match.room.players])
        return Player(name, level=level or self.gathering.setup.level)

    def _open(self, now: int, pairing: Pairing, record: Record | None = None) -> None:
        game, gathering, players = self.games[pairing.setup.game], self.gathering, []
        people = {
            seat: gathering.people[each]
            for seat, each in enumerate(pairing.seats)
            if each in gathering.people
        }
        gone = record.resigned if record and len(pairing.seats) > 2 else ()
        own = [seat for seat, person in people.items() if not person.token and seat not in gone]
        hosted = (
            {*record.hosted, *gone}
            if record
            else {seat for seat, each in enumerate(pairing.seats) if each == COMPUTER}
        )
        computers = hosted.difference(own)
        for seat, name in enumerate(names := gathering.names(pairing)):
            if seat in computers:
                names[seat] = gathering.computer_name(names) if seat in people else name
                level = (record and record.levels[seat]) or pairing.setup.level
                player = Player(names[seat], level=level, ready=not record)
            else:
                player = self._player(people[seat], seat in pairing.ready) if seat in people else VACANT
            players.append(replace(player, wins=pairing.wins[seat] if pairing.wins else 0))
        # A random epoch, so that a guest never takes a restarted host's for the old host's.
        epoch, is_held = self.secrets.getrandbits(30), gathering.access.is_held
        room = Room(
            Stage.LOBBY,
            epoch,
            tuple(players),
            self.opening(pairing),
            None,
            pairing.setup.fixed,
            is_held=is_held,
        )
        if record:
            room = replace(room, stage=Stage.PAUSED, state=record.state, fixed=record.start.fixed)
            # A bot never ends a pause, so it must not be left owning one.
            if pairing.paused_by is not None and not players[pairing.paused_by].level:
                room = replace(room, paused_by=pairing.paused_by, small_window=pairing.small_window)
            room = room if record.winner is None else room_rules.finished(game, room)
        self.matches[pairing.match] = Match(
            now,
            pairing.match,
            game,
            room,
            own=own,
            computers=computers,
            rng=self._rng,
            speed=self._speed,
            record=record,
        )

    def _player(self, person: Person, is_ready: bool) -> Player:
        if self.is_here(person):
            level = self.levels.get(person.id) if person.token else self._own_level
            return Player(person.name, level=level, ready=is_ready)
        presence = Presence.LEFT if person.has_left else Presence.AWAY
        return Player(person.name, presence, absent_since=self.attendance.away_since.get(person.id, 0))
