"""Who gets in, and as whom."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from spitnet.host.table import Table
from spitnet.protocol import messages as m
from spitnet.protocol.log import Forgotten, LogEntry, Person
from spitnet.text.names import NAMELESS, clean_name, is_same_name, unique_name
from spitnet.text.problem import Problem

# Their tokens, and those of strangers who are owed a record, must fit one message.
MOST_REMEMBERED, MOST_CREDITORS = 200, 50


class Vacancies(Struct, frozen=True):
    offered: Sequence[Person]  # absent players whose seats the host has opened to newcomers
    free_seats: int
    most_people: int


def who_should_upgrade(hello: m.Hello, has_web: bool) -> Problem:
    key = (
        "upgrade_host"
        if max(hello.versions) > max(m.VERSIONS)
        else "upgrade_or_browse"
        if has_web
        else "upgrade_guest"
    )
    return Problem(f"door.{key}", name=clean_name(hello.name)[:8] or NAMELESS)


def held_seats(table: Table, creditors: Sequence[bytes]) -> m.Seats:
    """It names nobody, as its reader hasn't been admitted."""
    guests = [person for person in table.gathering.people.values() if person.token][-MOST_REMEMBERED:]
    held = dict.fromkeys(creditors[-MOST_CREDITORS:], False) | {
        each.token: table.is_here(each) for each in guests
    }
    return m.Seats(
        tuple(m.HeldSeat(token[: m.TOKEN_PREFIX_BYTES], is_here) for token, is_here in held.items())
    )


def admit(
    table: Table, hello: m.Hello, creditors: Collection[bytes], room: Vacancies
) -> list[LogEntry] | str:
    """The entries that let the caller in, the last being their `Person`. Or the reason for refusing."""
    gathering, wants_seat = table.gathering, hello.role != "watch"
    known, people = gathering.with_token(hello.token), gathering.people.values()
    if (
        known.is_removed
        if known
        else any(each.is_removed and each.device == hello.device != "" for each in people)
    ):
        return "removed"
    if known and known.id in table.seats:
        return [replace(known, has_left=False)]
    if not known and hello.only_my_seat and hello.token not in creditors:
        return "no_seat"
    if not known and gathering.access.is_closed:
        return "closed"
    token = (
        hello.token
        if hello.token and (known or hello.token in creditors)
        else table.secrets.randbytes(m.TOKEN_BYTES)
    )
    if not known and wants_seat and room.offered:  # the seat keeps its name, as the record has that
        return [replace(room.offered[0], token=token, device=hello.device, has_left=False)]
    has_place = known and not known.has_left
    if (
        hello.role == "play"
        and not (has_place or token in creditors)
        and room.free_seats <= len(table.waiting())
    ):
        return "full"
    if (
        sum(table.is_here(each) or each.id in table.seats for each in people if each != known)
        >= room.most_people
    ):
        return "full" if hello.role == "play" else "crowded"
    if known and has_place:
        return [known]
    person = known or _named(table, hello.name)
    person = replace(gathering.at_the_back(person), token=token, device=hello.device, wants_seat=wants_seat)
    return [*_forgotten(table, person), replace(person, has_left=False, lapse=None)]


def _named(table: Table, asked: str) -> Person:
    """Somebody who left, and is back under that name, has their standing."""
    gathering = table.gathering
    gone = [
        each
        for each in gathering.people.values()
        if each.has_left and not each.is_removed and each.id not in table.seats
    ]
    taken = [each.name for each in gathering.people.values() if each not in gone]
    taken += [
        player.name for match in table.matches.values() for player in match.room.players if player.level
    ]
    name = unique_name(clean_name(asked) or NAMELESS, taken)
    return next((each for each in gone if each.name == name), None) or gathering.newcomer(name)


def _forgotten(table: Table, newcomer: Person) -> list[Forgotten]:
    """Those with least to lose go first."""
    gathering = table.gathering
    if len(gathering.people) < MOST_REMEMBERED or newcomer.id in gathering.people:
        return []
    paired = {person for pairing in gathering.pairings.values() for person in pairing.seats}
    gone = [
        each
        for each in gathering.people.values()
        if not (table.is_here(each) or each.is_removed or each.id in paired)
    ]
    gone.sort(key=lambda each: (gathering.standing(each) != m.Standing(), not each.has_left))
    return [Forgotten(each.id) for each in gone[:1]]


def double_of(table: Table, absent: Person) -> Person | None:
    """Anybody in the line under an absent player's name is that player, who has lost the token."""
    return next(
        (each for each in table.waiting() if each.token and is_same_name(each.name, absent.name)), None
    )
