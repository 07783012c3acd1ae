"""The daily round."""

from hashlib import sha256
from typing import Final

from spitnet.games.plugin import DailyRound
from spitnet.games.racing.cards import DECK, HALF_DECK
from spitnet.games.spit.rounds import last_hands
from spitnet.games.spit.state import SpitState
from spitnet.rules.game import Options


def options(day: str) -> Options:
    """The deck is sorted by a hash, as `random` may shuffle differently in another Python."""
    deck = tuple(sorted(DECK, key=lambda card: sha256(f"spitnet {day} {card}".encode()).digest()))
    return {"rounds": 1, "deal": (deck[:HALF_DECK], deck[HALF_DECK:])}


def margin(state: SpitState) -> int:
    least, most = last_hands(state)
    return most - least


DAILY: Final = DailyRound(options, margin)
