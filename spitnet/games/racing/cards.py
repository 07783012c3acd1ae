"""A card is its rank and its suit: `7H`, `TD`, `AS`."""

from typing import TYPE_CHECKING, Final, Literal

from spitnet.rules.game import HIDDEN

RANKS: Final = "A23456789TJQK"
SUITS: Final = "SHDC"
DECK: Final = tuple(rank + suit for suit in SUITS for rank in RANKS)
HALF_DECK: Final = len(DECK) // 2

if TYPE_CHECKING:
    Card = str
else:
    Card = Literal[(*DECK, HIDDEN)]  # so that decoding refuses any other text

Cards = tuple[Card, ...]


def _one_rank_from(card: Card) -> frozenset[Card]:
    place = RANKS.index(card[0])
    ranks = RANKS[place - 1], RANKS[(place + 1) % len(RANKS)]  # the ace joins both ends
    return frozenset(other for other in DECK if other[0] in ranks)


# The cards that each can be played on.
FITS: Final[dict[Card | None, frozenset[Card]]] = {
    None: frozenset(),
    HIDDEN: frozenset(),
    **{card: _one_rank_from(card) for card in DECK},
}
