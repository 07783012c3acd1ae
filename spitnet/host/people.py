"""Everybody at a table, whether or not they have a seat: the line, the onlookers and the standings."""

import hmac
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import asdict

from spitnet.protocol.messages import Hello, Member, Standing
from spitnet.protocol.setup import SavedPerson
from spitnet.text.names import clean_name, unique_name

MAX_PEOPLE: Final = 32
# How long somebody whose phone is asleep keeps their place in the line.
PLACE_KEPT_US: Final = 600_000_000


class Person(Struct, eq=False):
    token: bytes
    name: str
    seat: int | None = None
    standing: Standing = Standing()
    is_local: bool = False  # at the host's keyboard
    wants_seat: bool = True  # as against only watching
    can_wait: bool = True  # without a seat. A headless bot can't, and nor can a guest of the first release.
    has_left: bool = False  # they are remembered for their standing
    away_since: int | None = None
    seated_at: int = 0
    level: int | None = None  # if a bot plays for them
    address: str | None = None
    hello: Hello | None = None  # says what their program can play

    @property
    def is_here(self) -> bool:
        return self.away_since is None and not self.has_left

    @property
    def has_place(self) -> bool:
        """Their token still gets them in. A seat is kept even for somebody who has left it."""
        return self.seat is not None or not self.has_left

    @property
    def is_in_line(self) -> bool:
        return self.seat is None and self.wants_seat and not self.has_left


class People:
    """Their order is the order of the line."""

    def __init__(self, saved: Iterable[SavedPerson], now: int) -> None:
        self._all = [Person(**asdict(each)) for each in saved]
        self.local = [person for person in self._all if person.is_local]  # the host first
        for person in self._all:
            person.away_since = None if person.is_local else now

    def __iter__(self) -> Iterator[Person]:
        return iter(self._all)

    def saved(self) -> tuple[SavedPerson, ...]:
        return tuple(
            SavedPerson(*(getattr(each, name) for name in SavedPerson.__struct_fields__)) for each in self
        )

    def with_token(self, token: bytes | None) -> Person | None:
        return next((each for each in self if token and hmac.compare_digest(each.token, token)), None)

    def seated(self) -> dict[int, Person]:
        return {person.seat: person for person in self if person.seat is not None}

    def waiting(self) -> list[Person]:
        """Those in the line who could sit down now."""
        return [person for person in self if person.is_in_line and person.is_here]

    @property
    def is_crowded(self) -> bool:
        return sum(not person.has_left for person in self) >= MAX_PEOPLE

    def add(self, token: bytes, name: str, taken_names: Sequence[str]) -> Person:
        """At the back of the line. Somebody who left, and is back under that name, has their standing."""
        staying = [person for person in self if person.has_place]
        name = unique_name(clean_name(name) or "Guest", [*taken_names, *(person.name for person in staying)])
        gone = [person for person in self if person not in staying]
        former = next((person for person in gone if person.token == token or person.name == name), None)
        remembered = [person for person in gone if person is not former and person.standing != Standing()]
        self._all = [*remembered[-MAX_PEOPLE:], *staying, person := Person(token, name)]
        person.standing = former.standing if former else Standing()
        return person

    def unseat(self, person: Person, *, to_front: bool) -> None:
        person.seat = None
        self._all.remove(person)
        self._all.insert(0 if to_front else len(self._all), person)

    def expiry(self) -> int | None:
        """When the next person who is away loses their place."""
        away = (person.away_since for person in self if person.seat is None and not person.has_left)
        return min((since + PLACE_KEPT_US for since in away if since is not None), default=None)

    def expire(self, now: int) -> None:
        for person in self:
            if (
                person.seat is None
                and person.away_since is not None
                and now >= person.away_since + PLACE_KEPT_US
            ):
                person.has_left = True

    def listed(self) -> list[Person]:
        return [person for person in self if not person.has_left or person.standing != Standing()]

    def members(self) -> tuple[Member, ...]:
        line = [person for person in self if person.is_in_line]
        return tuple(
            Member(
                person.name,
                person.seat,
                line.index(person) + 1 if person.is_in_line else None,
                person.standing,
                "left" if person.has_left else "here" if person.is_here else "away",
            )
            for person in self.listed()
        )


def after_match(
    standing: Standing, *, has_won: bool, reaction_ms: int | None = None, is_last: bool = False
) -> Standing:
    best = min(filter(None, [standing.best_reaction_ms, reaction_ms]), default=None)
    if has_won:
        return Standing(standing.wins + 1, standing.losses, standing.streak + 1, best, standing.last_places)
    return Standing(standing.wins, standing.losses + 1, 0, best, standing.last_places + is_last)
