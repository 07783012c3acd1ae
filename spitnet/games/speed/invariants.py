"""What must hold of every state of Speed. These are written apart from the rules, so as to check them."""

from spitnet.games.racing.cards import DECK
from spitnet.games.speed.state import SpeedState, all_cards
from spitnet.rules.game import HIDDEN


def has_every_card_once(state: SpeedState) -> bool:
    return sorted(all_cards(state)) == sorted(DECK)


def keeps_secrets(view: SpeedState, seat: int) -> bool:
    secret: list[str | None] = []
    for owner, side in enumerate(view.sides):
        secret += side.draw + side.stock + side.centre[:-1] + (() if owner == seat else side.hand)
    return set(secret) <= {HIDDEN, None}
