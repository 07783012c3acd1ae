"""What must hold of every state of Mud Pig. These are written apart from the rules, so as to check them."""

from spitnet.games.mudpig.state import DECK, Phase, PigState
from spitnet.rules.game import HIDDEN


def has_every_card_once(state: PigState) -> bool:
    return state.phase is Phase.NEW or all(
        sorted(filter(None, held.hand + held.deck + held.gone)) == sorted(DECK) for held in state.holdings
    )


def keeps_secrets(view: PigState, seat: int) -> bool:
    secret = [entry.card for entry in view.log if entry.what != "play" and entry.seat != seat]
    for owner, held in enumerate(view.holdings):
        secret += held.deck + held.gone + (() if owner == seat else held.hand)
    return set(secret) <= {HIDDEN, None}
