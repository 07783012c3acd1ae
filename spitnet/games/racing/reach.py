"""Which ranks a seat may play on. A handicap changes this and nothing else, so nobody is made to wait."""

from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Final, NamedTuple

from spitnet.games.racing.cards import DECK, RANKS, SUITS, Card
from spitnet.rules.game import HIDDEN
from spitnet.rules.handicap import Handicap

Fits = Mapping[Card | None, frozenset[Card]]


class Reach(NamedTuple):
    name: str
    rises: tuple[int, ...]  # how many ranks above the centre card one's own may be
    rises_in_suit: tuple[int, ...] = ()  # and if it is of the same suit


USUAL: Final = Reach("usual", (-1, 1))
EQUAL: Final = Reach("equal", (-1, 0, 1))
WIDE: Final = Reach("wide", (-2, -1, 0, 1, 2))
MOSTLY_UPWARD: Final = Reach("mostly_upward", (1,), (-1,))
UPWARD: Final = Reach("upward", (1,))

# For each step: the helped seat's reach, and the other's.
REACHES: Final[dict[float, tuple[Reach, Reach]]] = {
    0: (USUAL, USUAL),
    1: (EQUAL, USUAL),
    2: (WIDE, USUAL),
    2.5: (EQUAL, MOSTLY_UPWARD),
    3: (USUAL, UPWARD),
    4: (WIDE, UPWARD),
}


def reach_of(handicap: Handicap | None, seat: int) -> Reach:
    return REACHES[handicap.step][seat != handicap.helped] if handicap else USUAL


@cache
def fits(handicap: Handicap | None, seat: int) -> Fits:
    """For each of a seat's cards, those that it can be played on."""
    reach = reach_of(handicap, seat)

    def tops(card: Card) -> frozenset[Card]:
        place = RANKS.index(card[0])
        ways = [*product(reach.rises, SUITS), *product(reach.rises_in_suit, card[1])]
        return frozenset(RANKS[(place - rise) % len(RANKS)] + suit for rise, suit in ways)  # round the ace

    return {None: frozenset(), HIDDEN: frozenset(), **{card: tops(card) for card in DECK}}
