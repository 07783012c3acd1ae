"""How far ahead the computer looks in a race."""

from typing import Final

from spitnet.games.racing.cards import Card
from spitnet.games.racing.reach import Fits

PLANS_FROM_LEVEL: Final = 4


def longest_run(fitting: Fits, top: Card, cards: list[Card]) -> int:
    """How many of these could follow one another on that top."""
    one_of_each_rank = {card[0]: card for card in cards if top in fitting[card]}.values()
    return max(
        (
            1 + longest_run(fitting, card, [other for other in cards if other != card])
            for card in one_of_each_rank
        ),
        default=0,
    )
