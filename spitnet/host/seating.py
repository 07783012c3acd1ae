"""Who sits where as a table opens. Hosting, hot-seat and solo differ only in this."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from spitnet.protocol.record import Record
from spitnet.protocol.writes import Checkpoint
from spitnet.rules.room import VACANT, Player, Presence
from spitnet.text.names import clean_name, unique_name


class Seating(Struct, frozen=True):
    players: tuple[Player, ...]
    own: tuple[int, ...]  # this machine's people
    bots: tuple[int, ...] = ()  # its computer opponents
    tokens: dict[int, bytes] = field(default_factory=dict)  # any other seat is a guest's
    # In a resumed match: the guests who are to get its result, and who had paused it.
    owed: tuple[int, ...] = ()
    paused_by: int | None = None
    small_window: bool = False


def new_seating(own: Sequence[Player], guests: int, bots: Sequence[Player]) -> Seating:
    players: list[Player] = []
    for player in (*own, *[VACANT] * guests, *bots):
        name = unique_name(clean_name(player.name), [other.name for other in players])
        players.append(player if player is VACANT else replace(player, name=name))
    return Seating(tuple(players), tuple(range(len(own))), tuple(range(len(own) + guests, len(players))))


def resumed_seating(
    record: Record, own: tuple[int, ...], checkpoint: Checkpoint, own_level: int | None, now: int
) -> Seating:
    """Guests are away until they come back, unless the computer had been handed their seats."""
    players, bots = [], []
    for seat, (player, level) in enumerate(zip(record.start.players, record.levels, strict=True)):
        if seat in own:
            players.append(replace(player, level=own_level))
        elif seat in record.hosted:
            players.append(replace(player, level=level))
            bots.append(seat)
        else:
            players.append(replace(player, presence=Presence.AWAY, absent_since=now))
    # The computer never ends a pause, so it must not be left owning one.
    paused_by = (
        None
        if checkpoint.paused_by in bots or (own_level and checkpoint.paused_by in own)
        else checkpoint.paused_by
    )
    return Seating(
        tuple(players),
        own,
        tuple(bots),
        dict(checkpoint.tokens),
        checkpoint.owed,
        paused_by,
        checkpoint.small_window,
    )
