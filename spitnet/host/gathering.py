"""All that a table must remember. It changes only through `apply`, so its log can always rebuild it."""

import hmac
from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from spitnet.host.standings import Standings
from spitnet.protocol.log import (
    Access,
    AutoHandicap,
    Dropped,
    Forgotten,
    LogEntry,
    Pairing,
    Party,
    Person,
    Result,
    Setup,
)
from spitnet.protocol.messages import Standing
from spitnet.rules.handicap import Handicap
from spitnet.text.names import unique_name


class Gathering:
    setup: Setup

    def __init__(self, entries: Iterable[LogEntry]) -> None:
        self.access = Access()
        self.party: Party | None = None
        self.people: dict[int, Person] = {}
        self.pairings: dict[bytes, Pairing] = {}
        self.results: dict[bytes, Result] = {}  # in the order that they came
        self._handicaps: dict[frozenset[str], AutoHandicap] = {}
        self.standings = Standings()
        for entry in entries:
            self.apply(entry)

    def apply(self, entry: LogEntry) -> None:
        match entry:
            case Setup():
                self.setup = entry
            case Access():
                self.access = entry
            case Party():
                if self.party is None or self.party.id != entry.id:
                    self.results, self.standings = {}, Standings(is_party=True)
                self.party = entry
            case Person():
                self.people[entry.id] = entry
            case Forgotten():
                self.people.pop(entry.person, None)
            case Pairing():
                self.pairings[entry.match] = entry
            case Dropped():
                self.pairings.pop(entry.match, None)
            case Result():
                self.results[entry.match] = entry
                self.standings.count(entry, self.people)
            case AutoHandicap():
                self._handicaps[frozenset(entry.names)] = entry

    def entries(self) -> list[LogEntry]:
        """The shortest log that gives it as it is."""
        kept = self.people, self.results, self._handicaps, self.pairings
        return [
            self.setup,
            self.access,
            *filter(None, [self.party]),
            *(entry for each in kept for entry in each.values()),
        ]

    @property
    def local(self) -> list[Person]:
        """Those at the host's keyboard, the host first."""
        return [person for person in self.people.values() if not (person.token or person.has_left)]

    @property
    def last_result(self) -> Result | None:
        return next(reversed(self.results.values()), None)

    def with_token(self, token: bytes | None) -> Person | None:
        people = self.people.values()
        return next((each for each in people if token and hmac.compare_digest(each.token, token)), None)

    def standing(self, person: Person) -> Standing:
        return self.standings.of(person)

    def handicap(self, names: tuple[str, str]) -> Handicap:
        """The automatic one, for these two in this order."""
        pair = self._handicaps.get(frozenset(names)) or AutoHandicap(names, Handicap(is_auto=True))
        return pair.handicap if pair.names == names else pair.handicap.mirrored()

    def names(self, pairing: Pairing) -> list[str]:
        """By seat. The computer's differ from each other, and from every person's."""
        names: list[str] = []
        for holder in pairing.seats:
            person = None if holder is None else self.people.get(holder)
            names.append("" if holder is None else person.name if person else self.computer_name(names))
        return names

    @property
    def is_party_over(self) -> bool:
        return self.party is not None and self.party.stage == "over"

    def is_ranked(self, person: Person) -> bool:
        """A party ranks whoever has asked to play, unless they have been removed."""
        return not self.party or (bool(person.token) and person.has_asked_to_play and not person.is_removed)

    def is_listed(self, person: Person) -> bool:
        """Those who have left stay on the roster if they have a score, or a place in a party's ranking."""
        if not person.has_left:
            return True
        return self.is_ranked(person) if self.party else self.standing(person) != Standing()

    def on_device_of(self, guest: int) -> list[Person]:
        """That guest, under every name that their browser or account has here."""
        person = self.people.get(guest)
        if not (person and person.token):
            return []
        return [each for each in self.people.values() if each is person or each.device == person.device != ""]

    def computer_name(self, taken: Sequence[str]) -> str:
        return unique_name(self.setup.bot_name, {*taken, *(person.name for person in self.people.values())})

    def newcomer(self, name: str) -> Person:
        return self.at_the_back(Person(max(self.people, default=-1) + 1, name, 0))

    def at_the_back(self, person: Person, behind: int = 0) -> Person:
        """`behind` is how many others are being sent there first."""
        last = max((each.ticket for each in self.people.values()), default=-1)
        return replace(person, ticket=last + 1 + behind)


def new_log(
    setup: Setup, names: Sequence[str], *, is_watching: bool = False, code: str | None = None
) -> list[LogEntry]:
    """For a new table, with these people at its keyboard."""
    people: list[Person] = []
    for number, name in enumerate(names):
        unique = unique_name(name, [each.name for each in people])
        people.append(Person(number, unique, number, wants_seat=not is_watching))
    return [setup, Access(code), *people]


def new_party(secrets: Random, length_us: int, starts_with: int | None = None) -> Party:
    return Party(secrets.randbytes(8), length_us, length_us, starts_with=starts_with)
