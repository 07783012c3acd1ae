"""The table as it is now: the gathering, a running `Match` for each of its pairings, and who is here.

Whatever must outlast the process goes through `apply`, which queues it for the log.
"""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, Final, Protocol

from msgspec.structs import replace

from spitnet.host.attendance import PLACE_KEPT_US, Attendance
from spitnet.host.gathering import Gathering
from spitnet.host.match import MATCH_ID_BYTES, Match
from spitnet.host.party_clock import PartyClock
from spitnet.host.practice import SEAT, Practice
from spitnet.netcode.arbiter import Arbiter
from spitnet.protocol.log import COMPUTER, Dropped, Forgotten, LogEntry, Pairing, Party, Person, Setup
from spitnet.protocol.record import Record
from spitnet.protocol.writes import Log
from spitnet.rules import room as room_rules
from spitnet.rules.game import ONLOOKER, AnyGame
from spitnet.rules.room import VACANT, HostRoomRules, Player, Presence, Room, Stage

# The log is written afresh once it has this many entries more than twice what it needs.
SPARE_ENTRIES: Final = 1000


class Policy(Protocol):
    """A way of pairing people, such as the module `line`. It only reads the table."""

    @property
    def MOST_PEOPLE(self) -> int: ...

    def plan(self, now: int, table: "Table") -> list[LogEntry]:
        """The entries that put everybody where they should be. It is asked again until there are none."""

    def moves_at(self, table: "Table") -> int | None:
        """When it will next have a plan, if nothing else changes."""

    def on_show(self, table: "Table") -> Match | None:
        """What somebody with no seat is shown."""

    def is_anybody_waiting(self, table: "Table") -> bool:
        """Whether the matches' clocks run."""

    def free_seats(self, table: "Table") -> int:
        """How many newcomers could play in the next match, with nobody making room."""


class Table:
    def __init__(
        self,
        now: int,
        games: Mapping[str, AnyGame],
        log: Iterable[LogEntry],
        policy_of: Callable[[Gathering], Policy],
        *,
        rng: Random,
        secrets: Random,
        speed: float = 1,
        level: int | None = None,
        records: Mapping[bytes, Record] = {},
        longest_outage_us: int = PLACE_KEPT_US,
    ) -> None:
        """`rng` shuffles, and may be seeded. `secrets` makes what must differ from one run to the next.

        A bot of `level` plays for this machine's people. `records` are of the matches that the log has begun.
        """
        self.games, self.secrets, self._rng, self._speed = games, secrets, rng, speed
        self._policy_of = policy_of
        self.gathering = gathering = Gathering(log)
        guests = [each.id for each in gathering.people.values() if each.token]
        self.attendance = Attendance(now, guests, longest_outage_us)
        self.offered: list[int] = []  # absent players whose seats a newcomer may take
        self._levels: dict[int, int | None] = {}  # of the guests who are bots
        self.matches: dict[bytes, Match] = {}
        self.seats: dict[int, tuple[Match, int]] = {}  # by person
        self.clock = PartyClock(speed)
        self.clock.set(now, gathering.party.left_us if gathering.party else 0)
        self.practice = Practice(secrets, speed)
        self.watching: dict[int, bytes] = {}  # the match that each has chosen to look on at
        self.waiting_since: dict[int, int] = {}  # of those who are here, and want a seat
        self.has_changed, self.reviewed_at = True, now  # in anything but a move
        self._own_level = level
        self._unwritten: list[LogEntry] = []
        self._room_in_log = 0
        for pairing in gathering.pairings.values():
            self._open(now, replace(pairing, ready=()), records.get(pairing.match))
        self.find_seats(*self.matches.values())

    @property
    def policy(self) -> Policy:
        return self._policy_of(self.gathering)

    @property
    def every_match(self) -> list[Match]:
        return [*self.matches.values(), *self.practice.matches.values()]

    @property
    def is_party_on(self) -> bool:
        return self.gathering.party is not None and self.gathering.party.stage == "playing"

    @property
    def is_stopped(self) -> bool:
        """Whether no clock may run."""
        return self.attendance.is_outage or self.gathering.access.is_held

    def has(self, match: Match) -> bool:
        return match in self.practice.matches.values() if match.room.practice else match.id in self.matches

    def apply(self, now: int, entries: Iterable[LogEntry]) -> None:
        for entry in entries:
            self.has_changed = True
            was = self.gathering.people.get(entry.id) if isinstance(entry, Person) else None
            if entry == was:
                continue
            self.gathering.apply(entry)
            self._unwritten.append(entry)
            match entry:
                case Pairing():
                    if entry.match not in self.matches:
                        self._open(now, entry)
                    self.find_seats(self.matches[entry.match])
                case Dropped():
                    self._unseat(self.matches.pop(entry.match))
                case Person() if was and was.wants_seat != entry.wants_seat:
                    self.find_seats(*self.matches.values())
                case Forgotten():
                    self.attendance.away_since.pop(entry.person, None)
                case Party():
                    self.clock.set(now, entry.left_us)

    def take_log(self) -> list[Log]:
        entries, self._unwritten = self._unwritten, []
        self._room_in_log -= len(entries)
        if self._room_in_log > 0:
            return [Log(entries)] if entries else []
        whole = self.gathering.entries()
        self._room_in_log = len(whole) + SPARE_ENTRIES
        return [Log(whole, is_whole=True)]

    # Who is where.

    def find_seats(self, *matches: Match) -> None:
        for match in matches:
            self._unseat(match)
            for seat, person in self.people_in(match).items():
                if self.gathering.people[person].wants_seat:
                    self.seats[person] = match, seat

    def _unseat(self, match: Match) -> None:
        for person in [person for person, (its, _) in self.seats.items() if its is match]:
            del self.seats[person]

    def place_of(self, person: int) -> tuple[Match, int] | None:
        if practice := self.practice.matches.get(person):
            return practice, SEAT
        if place := self.seats.get(person):
            return place
        on_show = self.matches.get(self.watching.get(person, b"")) or self.policy.on_show(self)
        return (on_show, ONLOOKER) if on_show else None

    def is_needed(self, person: int) -> bool:
        """Whether they are wanted at a podium, or in a match that isn't waiting for more people."""
        match, _ = self.seats.get(person, (None, None))
        if self.gathering.is_party_over:
            return True
        return match is not None and VACANT not in match.room.players

    def arrive(self, now: int, person: Person, level: int | None) -> None:
        self.attendance.arrive(person.id)
        self._levels[person.id], self.has_changed = level, True
        self.offered = [each for each in self.offered if each != person.id]
        if place := self.seats.get(person.id):
            place[0].arrive(now, place[1], person.name, level)

    def depart(self, now: int, person: int, presence: Presence, since: int) -> None:
        self.attendance.away_since[person] = since
        self.practice.stop(person)
        self.apply(now, [replace(self.gathering.people[person], has_left=presence is Presence.LEFT)])
        if place := self.seats.get(person):
            place[0].depart(now, place[1], presence, since)

    def review(self, now: int) -> None:
        """After any change, and whenever somebody may have been away too long to keep their place."""
        guests = [each for each in self.gathering.people.values() if each.token and not each.has_left]
        expired = self.attendance.expired(now).difference(self.seats)
        self.apply(now, [replace(each, has_left=True) for each in guests if each.id in expired])
        # Only where the computer plays can a seat have been given up.
        self.find_seats(*(match for match in self.matches.values() if match.arbiter.local))
        players = {each.id for each in guests if each.wants_seat} - expired
        self.attendance.review(now, players, [each.id for each in guests if not each.wants_seat])
        self.clock.run(now, self.is_party_on and not self.is_stopped)
        self.practice.review(now, self.is_needed)
        self.watching = {
            each: its for each, its in self.watching.items() if its in self.matches and each not in self.seats
        }
        self.waiting_since = {each.id: self.waiting_since.get(each.id, now) for each in self.waiting()}
        self.reviewed_at = now
        paused = {each for each, (match, _) in self.seats.items() if match.room.stage is Stage.PAUSED}
        self.offered, self.has_changed = [each for each in self.offered if each in paused], False

    def people_in(self, match: Match) -> dict[int, int]:
        """By seat: those whose seats are still theirs, even if the computer is standing in."""
        pairing, people, given_up = self.gathering.pairings[match.id], self.gathering.people, match.given_up
        return {
            seat: person
            for seat, person in enumerate(pairing.seats)
            if person in people and seat not in pairing.done and seat not in given_up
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

    def practise(self, now: int, person: Person, level: int) -> None:
        setup = self.gathering.setup
        game = self.games[setup.game]
        opening = game.opening({name: value for name, value in setup.options.items() if name != "handicap"})
        players = [self._player(person, is_ready=False)]
        while len(players) < game.seats(opening):
            players.append(self.computer(players, level))
        is_held = self.gathering.access.is_held
        self.practice.start(
            now, person.id, game, opening, players, is_local=not person.token, is_held=is_held
        )

    def _opening(self, pairing: Pairing) -> Any:
        opening, handicapping = pairing.setup.opened(self.games), self.games[pairing.setup.game].handicapping
        return handicapping.given(opening, pairing.handicap) if handicapping and pairing.handicap else opening

    def computer(self, beside: Iterable[Player], level: int | None = None) -> Player:
        name = self.gathering.computer_name([player.name for player in beside])
        return Player(name, level=level or self.gathering.setup.level)

    def _open(self, now: int, pairing: Pairing, record: Record | None = None) -> None:
        game, everybody = self.games[pairing.setup.game], self.gathering.people
        people = {seat: everybody[each] for seat, each in enumerate(pairing.seats) if each in everybody}
        gone = record.resigned if record and len(pairing.seats) > 2 else ()
        own = {seat for seat, person in people.items() if not person.token}.difference(gone)
        computers = {seat for seat, each in enumerate(pairing.seats) if each == COMPUTER}
        computers = computers.union(record.hosted if record else (), gone) - own
        players: list[Player] = []
        for seat in range(len(pairing.seats)):
            player = self._player(people[seat], seat in pairing.ready) if seat in people else VACANT
            if seat in computers:
                level = (record and record.levels[seat]) or pairing.setup.level
                player = replace(self.computer(players, level), ready=not record)
            players.append(replace(player, wins=pairing.wins[seat] if pairing.wins else 0))
        # A random epoch, so that a guest never takes a restarted host's for the old host's.
        room = Room(Stage.LOBBY, self.secrets.getrandbits(30), tuple(players), self._opening(pairing))
        room = replace(room, fixed=pairing.setup.fixed, is_held=self.gathering.access.is_held)
        room = replace(room, is_party=self.gathering.party is not None)
        if record:
            room = replace(room, stage=Stage.PAUSED, state=record.state, fixed=record.start.fixed)
            # A bot never ends a pause, so it must not be left owning one.
            if pairing.paused_by is not None and not players[pairing.paused_by].level:
                room = replace(room, paused_by=pairing.paused_by, small_window=pairing.small_window)
            room = room if record.winner is None else room_rules.finished(game, room)
        arbiter = Arbiter(HostRoomRules(game), room, own | computers, self._rng, self._speed)
        self.matches[pairing.match] = Match(now, pairing.match, game, arbiter, own, record)

    def _player(self, person: Person, is_ready: bool) -> Player:
        if self.is_here(person):
            level = self._levels.get(person.id) if person.token else self._own_level
            return Player(person.name, level=level, ready=is_ready)
        presence = Presence.LEFT if person.has_left else Presence.AWAY
        return Player(person.name, presence, absent_since=self.attendance.away_since.get(person.id, 0))
