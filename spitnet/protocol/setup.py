"""What a table remembers besides its match. The journal keeps it, so that `resume` brings it back."""

from typing import Any

from msgspec import Struct, field

from spitnet.netcode.interface import SeatNumber
from spitnet.protocol.messages import Standing
from spitnet.rules.handicap import Handicap
from spitnet.rules.room import Level


class Setup(Struct, frozen=True, omit_defaults=True):
    """What the host has chosen to play."""

    game: str
    options: dict[str, Any] = field(default_factory=dict)
    bots: int = 0
    level: Level = 2  # of the computer
    bot_name: str = "Computer"


class SavedPerson(Struct, frozen=True, omit_defaults=True):
    token: bytes
    name: str
    seat: SeatNumber | None = None
    standing: Standing = Standing()
    is_local: bool = False
    wants_seat: bool = True
    can_wait: bool = True
    has_left: bool = False


class Pairing(Struct, frozen=True):
    """Two players' automatic handicap."""

    names: tuple[str, str]
    handicap: Handicap


class SavedTable(Struct, frozen=True, omit_defaults=True):
    setup: Setup
    people: tuple[SavedPerson, ...]  # in the order of the line
    code: str | None = None  # of a private table
    is_in_lobby: bool = False  # it has moved on from its last match
    has_fixed_deal: bool = False  # the same as that match had
    pairings: tuple[Pairing, ...] = ()
