"""What the computer plays in Mud Pig."""

from random import Random
from typing import Final

from spitnet.games.mudpig.rules import playable_slots
from spitnet.games.mudpig.state import (
    BLACK_PIG,
    COLOURS,
    GREEN_PIG,
    RED_PIG,
    YELLOW_PIG,
    Card,
    Discard,
    Phase,
    PigAction,
    PigState,
    Play,
)
from spitnet.rules.game import HIDDEN

THINKS_FROM_LEVEL: Final = 3

# A red pig gains a turn. Green and yellow pigs help their victim, and a black one is a sure play later.
_EAGERNESS: Final = {RED_PIG: 2, YELLOW_PIG: -2, GREEN_PIG: -3, BLACK_PIG: -6}


def next_move(view: PigState, seat: int, level: int, rng: Random) -> PigAction | None:
    hand = view.holdings[seat].hand
    if view.phase is not Phase.TURN or view.turn != seat or HIDDEN in hand:
        return None
    cards = {slot: card for slot, card in enumerate(hand) if card}
    thought = 1 if level >= THINKS_FROM_LEVEL else 0  # at 0, only the random part of a score counts

    def length(colour: str) -> int:
        return sum(card[0] == colour for card in cards.values())

    def to_play(card: Card) -> float:
        return thought * (2 * length(card[0]) + _EAGERNESS.get(card, 0)) + rng.random()

    def to_discard(card: Card) -> float:
        # With a deck the aim is a hand of many colours; the unwelcome pigs go first either way.
        return thought * (length(card[0]) - _EAGERNESS.get(card, 0)) + rng.random()

    playable = playable_slots(view, seat)
    if not playable:
        slot = max(cards, key=lambda slot: to_discard(cards[slot]))
        return Discard(slot, cards[slot])

    slot = max(playable, key=lambda slot: to_play(cards[slot]))
    if cards[slot] == BLACK_PIG:
        return Play(slot, BLACK_PIG, colour=max(COLOURS, key=to_play))
    if cards[slot] == GREEN_PIG:
        others = [other for other in range(len(view.holdings)) if other != seat]
        furthest_behind = max(others, key=lambda other: thought * view.holdings[other].to_go + rng.random())
        return Play(slot, GREEN_PIG, target=furthest_behind)
    return Play(slot, cards[slot])
