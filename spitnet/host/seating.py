"""Who sits where as a table opens. Hosting, hot-seat and solo differ only in this."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from spitnet.protocol.record import Record
from spitnet.protocol.setup import SavedPerson, SavedTable, Setup
from spitnet.protocol.writes import Checkpoint
from spitnet.rules.room import VACANT, Player, Presence
from spitnet.text.names import unique_name


class Seating(Struct, frozen=True):
    players: tuple[Player, ...]  # all vacant, unless a match is being resumed
    table: SavedTable
    own_levels: tuple[int | None, ...]  # for each of this machine's people: the bot that plays for them
    # In a resumed match:
    bots: tuple[int, ...] = ()  # the seats of the computer opponents
    own_names: dict[int, str] = field(default_factory=dict)  # this machine's people, as it began
    checkpoint: Checkpoint | None = None

    @property
    def own(self) -> tuple[int, ...]:
        return tuple(each.seat for each in self.table.people if each.is_local and each.seat is not None)


def new_seating(
    own: Sequence[Player],
    guests: int,
    bots: Sequence[Player],
    setup: Setup = Setup(""),  # noqa: B008 - frozen
    *,
    is_watching: bool = False,
    code: str | None = None,
) -> Seating:
    """`own` are this machine's people. If they are watching, they take no seat."""
    people: list[SavedPerson] = []
    for number, player in enumerate(own):
        name = unique_name(player.name, [each.name for each in people])
        seat = None if is_watching else number
        people.append(SavedPerson(b"", name, seat, is_local=True, wants_seat=not is_watching))
    if bots:
        setup = replace(setup, bots=len(bots), level=bots[0].level or setup.level, bot_name=bots[0].name)
    seats = (0 if is_watching else len(own)) + guests + len(bots)
    return Seating(
        (VACANT,) * seats, SavedTable(setup, tuple(people), code), tuple(each.level for each in own)
    )


def resumed_seating(record: Record, saved: Checkpoint, own_level: int | None, now: int) -> Seating:
    """Guests are away until they come back, unless the computer had been handed their seats."""
    table = saved.table or _table_of(record, saved)
    seated = {person.seat: person for person in table.people}
    players, bots = [], []
    for seat, (player, level) in enumerate(zip(record.start.players, record.levels, strict=True)):
        if seat in seated and seated[seat].is_local:
            players.append(replace(player, level=own_level))
        elif seat in record.hosted or seat not in seated:
            players.append(replace(player, level=level or table.setup.level))
            bots.append(seat)
        else:
            players.append(replace(player, presence=Presence.AWAY, absent_since=now))
    # The computer never ends a pause, so it must not be left owning one.
    if saved.paused_by in bots or (own_level and saved.paused_by in (saved.own or ())):
        saved = replace(saved, paused_by=None)
    levels = tuple(own_level for person in table.people if person.is_local)
    names = {seat: players[seat].name for seat in saved.own or ()}
    return Seating(tuple(players), table, levels, tuple(bots), names, saved)


def _table_of(record: Record, saved: Checkpoint) -> SavedTable:
    """A journal of version 1 has only the seats."""
    players, own = record.start.players, saved.own or ()
    people = [SavedPerson(b"", players[seat].name, seat, is_local=True) for seat in own]
    people += [SavedPerson(token, players[seat].name, seat, can_wait=False) for seat, token in saved.tokens]
    setup = Setup(record.game.name, {**record.game.headline(record.start.opening), "players": len(players)})
    if bots := [players[seat] for seat in record.start.hosted if seat not in own]:
        setup = replace(setup, bots=len(bots), level=bots[0].level or setup.level, bot_name=bots[0].name)
    return SavedTable(setup, tuple(people))
