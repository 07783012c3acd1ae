"""Mud Pig: two to six players take turns to follow a colour."""

from typing import Final

from spitnet.rules.options import Option

_MODES: Final = "classic", "full"
_ORDERS: Final = "clockwise", "fewest-last"

OPTIONS: Final = (
    Option("players", range(2, 7), menu=range(2, 7), at_party=4),
    Option("bots", range(6), menu=range(6), suits_party=False),
    Option("mode", _MODES, menu=_MODES),
    Option("order", _ORDERS, menu=_ORDERS),
    Option("hands", range(1, 100), menu=(None, 1, 2, 3, 5, 10)),
)
