"""How a round is dealt, and how its cards become the next two hands."""

from random import Random

from msgspec.structs import replace

from spitnet.games.racing.cards import Cards
from spitnet.games.racing.rules import first_hands, next_deal
from spitnet.games.racing.state import PILES, Phase
from spitnet.games.spit.state import FULL_LAYOUT, Haul, Pile, Side, SpitState


def dealt_side(hand: Cards, *, ready: bool) -> Side:
    layout, start = [], 0
    for size in range(1, PILES + 1):
        cards = hand[start : start + size]
        layout.append(Pile(down=cards[:-1], up=cards[-1:]))
        start += size
    return Side(layout=tuple(layout), stock=hand[FULL_LAYOUT:], centre=(), dealt=len(hand), ready=ready)


def layout_cards(side: Side) -> Cards:
    """Pile 1 to pile 5, each bottom card first: also the order in which they were dealt."""
    return tuple(card for pile in side.layout for card in pile.down + pile.up)


def first_deal(state: SpitState, rng: Random) -> SpitState:
    return _deal(state, first_hands(state, rng), ready=True)  # the lobby's press counts for round 1


def offers_choice(state: SpitState) -> bool:
    return state.first is not None and not state.has_one_pile


def next_round(state: SpitState, rng: Random) -> SpitState:
    takings = list(zip(state.sides, _centre_piles_taken(state), strict=True))
    hands = [side.stock + taken + layout_cards(side) for side, taken in takings]
    sizes = [len(hand) for hand in hands]
    hauls = tuple(Haul(side.dealt, len(taken)) for side, taken in takings)
    is_last = state.rounds is not None and state.round >= state.rounds
    if 0 in sizes or (is_last and sizes[0] != sizes[1]):
        return replace(state, phase=Phase.OVER, winner=sizes.index(min(sizes)), hauls=hauls)
    if state.shuffle:  # no card was played all round
        hands = [tuple(rng.sample(hand, len(hand))) for hand in hands]
    return replace(_deal(state, hands, ready=False), hauls=hauls)


def _centre_piles_taken(state: SpitState) -> tuple[Cards, Cards]:
    left, right = (side.centre for side in state.sides)
    if state.first is None:
        return left, right  # each their own side; a lone pile lies on the side that had the stock
    if state.has_one_pile:
        return ((), left + right) if state.first == 0 else (left + right, ())
    return (left, right) if state.chosen == state.first else (right, left)


def _deal(state: SpitState, hands: list[Cards], *, ready: bool) -> SpitState:
    sides = dealt_side(hands[0], ready=ready), dealt_side(hands[1], ready=ready)
    return replace(next_deal(state), sides=sides, chosen=None, early=None)


def last_hands(state: SpitState) -> list[int]:
    """Their sizes at the end of a match, the smaller first."""
    sides = zip(state.sides, state.hauls or (), strict=True)
    return sorted(len(side.stock) + side.to_go + haul.took for side, haul in sides)
