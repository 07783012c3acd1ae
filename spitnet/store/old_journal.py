"""Converts journals of versions 1 and 2, each of which is one match, with its table among the entries."""

from collections.abc import Mapping
from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

from spitnet.host.gathering import Gathering
from spitnet.netcode.interface import SeatNumber
from spitnet.protocol import wire
from spitnet.protocol.log import COMPUTER, Access, AutoHandicap, LogEntry, Pairing, Person, Result, Setup
from spitnet.protocol.messages import Standing
from spitnet.protocol.record import SIGNATURE as RECORD_SIGNATURE
from spitnet.protocol.record import Entry, Record, checked_entries, read_record
from spitnet.protocol.writes import Debt
from spitnet.rules.game import AnyGame
from spitnet.store import journal
from spitnet.store.journal import JOURNAL_VERSION, SIGNATURE, Contents, Hosting
from spitnet.text.problem import WrongInput

_VERSIONS: Final = 1, 2


class _Person(Struct, frozen=True):
    token: bytes
    name: str
    seat: SeatNumber | None = None
    standing: Standing = Standing()
    is_local: bool = False
    wants_seat: bool = True
    has_left: bool = False


class _Table(Struct, frozen=True):
    setup: Setup
    people: tuple[_Person, ...]  # in the order of the line
    code: str | None = None
    is_in_lobby: bool = False  # it has moved on from this match
    has_fixed_deal: bool = False
    pairings: tuple[AutoHandicap, ...] = ()


class _Hosting(Entry, frozen=True, tag="hosting"):
    version: int
    own: tuple[SeatNumber, ...]
    tokens: tuple[tuple[SeatNumber, bytes], ...] = ()
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    bind: str | None = None
    record_file: bytes | None = None
    owed: tuple[SeatNumber, ...] = ()
    paused_by: SeatNumber | None = None
    small_window: bool = False
    is_over: bool = False  # and counted in the standings
    has_web: bool = True
    table: _Table | None = None


def _split(data: bytes) -> tuple[_Hosting, bytes]:
    """A `hosting` entry comes before the record, and again among its entries. The last one holds."""
    if journal.version_of(data) not in _VERSIONS:
        raise wire.Malformed("no hosting")
    body, start = next(checked_entries(data, len(SIGNATURE)))
    hosting = wire.unpack(body, {"hosting": _Hosting})
    if not data.startswith(RECORD_SIGNATURE, start):
        raise wire.Malformed("no record")
    record, start = bytearray(RECORD_SIGNATURE), start + len(RECORD_SIGNATURE)
    for body, end in checked_entries(data, start):
        if later := wire.unpack(body, {"hosting": _Hosting}):
            hosting = later
        else:
            record += data[start:end]
        start = end
    return hosting, bytes(record)


def record_in(data: bytes, games: Mapping[str, AnyGame]) -> Record:
    return read_record(_split(data)[1], games, "")


def converted(data: bytes, games: Mapping[str, AnyGame]) -> tuple[Contents, list[Debt]]:
    old, record = _split(data)[0], record_in(data, games)
    players, match, tokens = record.start.players, record.start.match_id, dict(old.tokens)
    if max([*old.own, *tokens, 0]) >= len(players) or not tokens.keys() >= set(old.owed):
        raise wire.Malformed("no such seat")
    table = old.table or _table_of(record, old)
    if table.setup.game not in games:
        raise WrongInput("record.newer")
    setup = table.setup
    if record.start.fixed == "deal" and (table.has_fixed_deal or not old.table):
        setup = replace(setup, opening=record.start.opening, fixed="deal")
    # The host must come first.
    ranked = sorted(enumerate(table.people), key=lambda each: not each[1].is_local)
    people = [
        Person(
            number,
            each.name,
            ticket,
            each.token,
            wants_seat=each.wants_seat,
            has_left=each.has_left,
            earlier=each.standing,
        )
        for number, (ticket, each) in enumerate(ranked)
    ]
    seated = {each.seat: number for number, (_, each) in enumerate(ranked)}
    entries: list[LogEntry] = [setup, Access(table.code), *people, *table.pairings]
    winner = players[record.winner or 0].name
    if old.is_over:
        entries.append(Result(match, tuple(player.name for player in players), winner))
    if table.is_in_lobby:
        seats = range(games[setup.game].seats(setup.opened(games)))
        entries.append(Pairing(bytes(len(match)), setup, tuple(seated.get(seat) for seat in seats)))
    else:
        by_name = {person.name: person.id for person in people}  # somebody who resigned had lost the seat
        holders = tuple(
            by_name.get(player.name, COMPUTER) if seat in record.resigned else seated.get(seat, COMPUTER)
            for seat, player in enumerate(players)
        )
        wins = tuple(player.wins for player in players)
        entries.append(
            Pairing(match, setup, holders, None, wins, paused_by=old.paused_by, small_window=old.small_window)
        )
    hosting = Hosting(JOURNAL_VERSION, old.port, old.bind, old.record_file, old.has_web)
    contents = Contents(hosting, Gathering(entries), {} if table.is_in_lobby else {match: record})
    if not contents.gathering.local:
        raise wire.Malformed("no host")
    journal.check(contents, games)
    return contents, [Debt(match, seat, tokens[seat], winner) for seat in old.owed if old.is_over]


def _table_of(record: Record, old: _Hosting) -> _Table:
    """Version 1 has only the seats."""
    players = record.start.players
    people = [_Person(b"", players[seat].name, seat, is_local=True) for seat in old.own]
    people += [_Person(token, players[seat].name, seat) for seat, token in old.tokens]
    setup = Setup(record.game.name, {**record.game.headline(record.start.opening), "players": len(players)})
    if bots := [players[seat] for seat in record.start.hosted if seat not in old.own]:
        setup = replace(setup, bots=len(bots), level=bots[0].level or setup.level, bot_name=bots[0].name)
    return _Table(setup, tuple(people))
