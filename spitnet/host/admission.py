"""Who gets in, and as whom."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from spitnet.host.table import Table
from spitnet.protocol import messages as m
from spitnet.protocol.log import Forgotten, LogEntry, Person
from spitnet.text.names import NAMELESS, clean_name, unique_name
from spitnet.text.problem import Problem

# Their tokens, and those of strangers who are owed a record, must fit one message.
MOST_REMEMBERED, MOST_CREDITORS = 200, 50


def who_should_upgrade(hello: m.Hello, has_web: bool) -> Problem:
    key = "upgrade_or_browse" if has_web else "upgrade_guest"
    key = "upgrade_host" if max(hello.versions) > max(m.VERSIONS) else key
    return Problem(f"door.{key}", name=clean_name(hello.name)[:8] or NAMELESS)


def held_seats(table: Table, creditors: Sequence[bytes]) -> m.Seats:
    """It names nobody, as its reader hasn't been admitted."""
    guests = [person for person in table.gathering.people.values() if person.token][-MOST_REMEMBERED:]
    held = dict.fromkeys(creditors[-MOST_CREDITORS:], False)
    held |= {each.token: table.is_here(each) for each in guests}
    return m.Seats(tuple(m.HeldSeat(token[: m.TOKEN_PREFIX_BYTES], held[token]) for token in held))


def is_barred(table: Table, hello: m.Hello) -> bool:
    known, people = table.gathering.with_token(hello.token), table.gathering.people.values()
    return any(each.is_removed and (each is known or each.device == hello.device != "") for each in people)


def admit(table: Table, hello: m.Hello, creditors: Collection[bytes]) -> list[LogEntry] | str:
    """The entries that let the caller in, the last being their `Person`. Or the reason for refusing."""
    gathering, policy, wants_seat = table.gathering, table.policy, hello.role != "watch"
    known, people = gathering.with_token(hello.token), gathering.people.values()
    has_place, is_creditor = known and not known.has_left, hello.token in creditors
    if is_barred(table, hello):
        return "removed"
    if known and known.id in table.seats:
        return [replace(known, has_left=False)]
    if not known and hello.only_my_seat and not is_creditor:
        return "no_seat"
    if not known and gathering.access.is_closed:
        return "closed"
    token = ((known or is_creditor) and hello.token) or table.secrets.randbytes(m.TOKEN_BYTES)
    if not known and wants_seat and table.offered:  # the seat keeps its name, as the record has that
        return [replace(gathering.people[table.offered[0]], token=token, device=hello.device, has_left=False)]
    must_sit = hello.role == "play" and not (has_place or is_creditor)
    others = sum(table.is_here(each) or each.id in table.seats for each in people if each is not known)
    if others >= policy.MOST_PEOPLE or (must_sit and not policy.free_seats(table)):
        return "full" if hello.role == "play" and not gathering.party else "crowded"
    if known and has_place:
        return [known]
    person = known or _named(table, hello)
    person = replace(gathering.at_the_back(person), token=token, device=hello.device, wants_seat=wants_seat)
    has_asked = person.has_asked_to_play or (wants_seat and not gathering.is_party_over)
    return [
        *_forgotten(table, person),
        replace(person, has_asked_to_play=has_asked, has_left=False, lapse=None),
    ]


def _named(table: Table, hello: m.Hello) -> Person:
    """Somebody who left, and is back under that name from the same browser or account, has their standing."""
    people = table.gathering.people.values()
    left = (each for each in people if each.has_left and each.id not in table.seats)
    gone = {each.name: each for each in left if each.device == hello.device}
    taken = {each.name for each in people if each.is_removed or gone.get(each.name) is not each}
    taken |= {each.name for match in table.matches.values() for each in match.room.players if each.level}
    name = unique_name(clean_name(hello.name) or NAMELESS, taken)
    return gone.get(name) or table.gathering.newcomer(name)


def _forgotten(table: Table, newcomer: Person) -> list[Forgotten]:
    """Those with least to lose go first."""
    gathering, people = table.gathering, table.gathering.people
    if len(people) < MOST_REMEMBERED or newcomer.id in people:
        return []
    paired = {person for pairing in gathering.pairings.values() for person in pairing.seats}
    gone = [each for each in people.values() if not (table.is_here(each) or each.is_removed)]
    gone.sort(key=lambda each: (gathering.standing(each) != m.Standing(), not each.has_left))
    return [Forgotten(each.id) for each in gone if each.id not in paired][:1]
