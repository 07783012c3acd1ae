"""What must hold of every state of Spit. These are written apart from the rules, so as to check them."""

from typing import Final

from spitnet.games.racing.cards import DECK
from spitnet.games.spit.state import SpitState, all_cards
from spitnet.rules.game import HIDDEN

_WHOLE_DECK: Final = frozenset(DECK)


def has_every_card_once(state: SpitState) -> bool:
    cards = all_cards(state)
    return len(cards) == len(DECK) and set(cards) == _WHOLE_DECK


def keeps_secrets(view: SpitState, seat: int) -> bool:
    secret: list[str] = []
    for side in view.sides:
        secret += side.stock + side.centre[:-1]
        for pile in side.layout:
            secret += pile.down
    return secret.count(HIDDEN) == len(secret) and view.signal_in_us is None
