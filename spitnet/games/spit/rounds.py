"""How a round is dealt, how it ends, and how its cards become the next two hands."""

from random import Random

from msgspec.structs import replace

from spitnet.games.spit.cards import DECK, Cards
from spitnet.games.spit.state import FULL_LAYOUT, PILES, Phase, Pile, Side, Table

HALF_DECK = len(DECK) // 2


def dealt_side(hand: Cards, *, ready: bool) -> Side:
    layout, start = [], 0
    for size in range(1, PILES + 1):
        cards = hand[start : start + size]
        layout.append(Pile(down=cards[:-1], up=cards[-1:]))
        start += size
    return Side(tuple(layout), stock=hand[FULL_LAYOUT:], centre=(), dealt=len(hand), ready=ready)


def layout_cards(side: Side) -> Cards:
    """Pile 1 to pile 5, each bottom card first: also the order in which they were dealt."""
    return tuple(card for pile in side.layout for card in pile.down + pile.up)


def first_deal(table: Table, rng: Random) -> Table:
    hands = [side.stock for side in table.sides]
    if table.shuffle:
        deck = tuple(rng.sample(DECK, len(DECK)))
        hands = [deck[:HALF_DECK], deck[HALF_DECK:]]
    return _deal(table, hands, ready=True)  # the lobby's press counts for round 1


def end_round(table: Table) -> Table:
    """Whoever is out did better; in a blocked round, whoever has fewer layout cards."""
    left, right = (side.to_go for side in table.sides)
    return replace(table, phase=Phase.ENDED, first=None if left == right else int(right < left))


def offers_choice(table: Table) -> bool:
    return table.first is not None and not table.has_one_pile


def next_round(table: Table, rng: Random) -> Table:
    hands = [
        side.stock + taken + layout_cards(side)
        for side, taken in zip(table.sides, _centre_piles_taken(table), strict=True)
    ]
    sizes = [len(hand) for hand in hands]
    is_last = table.rounds is not None and table.round >= table.rounds
    if 0 in sizes or (is_last and sizes[0] != sizes[1]):
        return replace(table, phase=Phase.OVER, winner=sizes.index(min(sizes)))
    if table.shuffle:
        hands = [tuple(rng.sample(hand, len(hand))) for hand in hands]
    return _deal(table, hands, ready=False)


def _centre_piles_taken(table: Table) -> tuple[Cards, Cards]:
    left, right = (side.centre for side in table.sides)
    if table.first is None:
        return left, right  # each their own side; a lone pile lies on the side that had the stock
    if table.has_one_pile:
        return ((), left + right) if table.first == 0 else (left + right, ())
    return (left, right) if table.chosen == table.first else (right, left)


def _deal(table: Table, hands: list[Cards], *, ready: bool) -> Table:
    sides = dealt_side(hands[0], ready=ready), dealt_side(hands[1], ready=ready)
    return Table(Phase.READY, sides, round=table.round + 1, shuffle=True, rounds=table.rounds)
