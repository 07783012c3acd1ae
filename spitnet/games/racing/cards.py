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
