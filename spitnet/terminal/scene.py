"""Everything that a frame at the table depends on."""

from collections.abc import Set

from msgspec import Struct

from spitnet.player.router import InputRouter
from spitnet.rules.game import Figures


class Result(Struct, frozen=True):
    figures: list[Figures]
    bests: Set[tuple[int, str]]  # each seat and figure that set a personal best


class Scene(Struct):
    router: InputRouter
    # A host's: what a guest should type, the likeliest first. Empty if this machine has no LAN address.
    invitations: list[str] | None = None
    joining: str = ""  # a guest's: the host's address
    result: Result | None = None
    warning: tuple[int, str] | None = None  # with when it was raised
