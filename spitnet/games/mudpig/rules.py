"""The rules of Mud Pig."""

from random import Random
from typing import Final

from msgspec.structs import replace

from spitnet.games.mudpig.state import (
    BLACK_PIG,
    DECK,
    GREEN_PIG,
    RED_PIG,
    SLOTS,
    YELLOW_PIG,
    Card,
    Discard,
    Happening,
    Holding,
    Phase,
    PigAction,
    Play,
    Table,
    with_happening,
    with_holding,
)
from spitnet.games.mudpig.turns import pass_turn
from spitnet.rules.game import HIDDEN, Options, Rejection

# Both waits are there so that people can follow what happened.
SNATCH_US: Final = 900_000
HAND_END_US: Final = 3_000_000


def opening(options: Options) -> Table:
    players, mode = options.get("players") or 2, options.get("mode")
    hands = options.get("hands") or (1 if mode == "full" else players)
    return Table(mode or "classic", options.get("order") or "clockwise", hands, (Holding(),) * players)


def playable_slots(table: Table, seat: int) -> list[int]:
    return [
        slot
        for slot, card in enumerate(table.holdings[seat].hand)
        if card and card != HIDDEN and (table.colour in (None, card[0]) or card == BLACK_PIG)
    ]


def apply(table: Table, seat: int, action: PigAction) -> Table | Rejection:
    if table.phase is not Phase.TURN or seat != table.turn:
        return Rejection.NOT_NOW
    if action.card == HIDDEN or table.holdings[seat].hand[action.slot] != action.card:
        return Rejection.ILLEGAL
    playable = playable_slots(table, seat)
    if isinstance(action, Discard):
        return Rejection.ILLEGAL if playable else _discard(table, seat, action)
    return _play(table, seat, action) if action.slot in playable else Rejection.ILLEGAL


def _play(table: Table, seat: int, play: Play) -> Table | Rejection:
    wins = table.holdings[seat].to_go == 1
    colour = target = None
    if play.card == BLACK_PIG and not wins and (colour := play.colour) is None:
        return Rejection.ILLEGAL
    if play.card == GREEN_PIG and not wins:
        target = play.target
        if target is None or target == seat or target >= len(table.holdings):
            return Rejection.ILLEGAL

    played = Happening("play", seat, play.card, colour, target)
    table = with_happening(_give_up(table, seat, play.slot), played)
    table = replace(table, top=played, missed=False)
    if wins:
        return _win_hand(table, seat)
    table = replace(table, colour=colour or play.card[0])
    if play.card in (RED_PIG, YELLOW_PIG):
        table = replace(table, strikes=(*table.strikes, play.card))
    return replace(table, phase=Phase.SNATCH) if play.card == GREEN_PIG else _after_play(table)


def _after_play(table: Table) -> Table:
    return replace(table, owed=1) if table.owed == 2 else pass_turn(table)


def _discard(table: Table, seat: int, discard: Discard) -> Table:
    table = _give_up(table, seat, discard.slot, under_deck=table.mode == "full")
    table = with_happening(replace(table, missed=True), Happening("discard", seat, discard.card))
    return pass_turn(table) if table.holdings[seat].to_go else _win_hand(table, seat)


def _give_up(table: Table, seat: int, slot: int, *, under_deck: bool = False) -> Table:
    """Takes a card from its slot and refills the slot. In a view the refill is still masked."""
    held = table.holdings[seat]
    card: tuple[Card, ...] = tuple(filter(None, held.hand[slot : slot + 1]))
    deck, gone = (held.deck + card, held.gone) if under_deck else (held.deck, held.gone + card)
    hand = (*held.hand[:slot], deck[0] if deck else None, *held.hand[slot + 1 :])
    return with_holding(table, seat, Holding(hand, deck[1:], gone, held.won))


def _win_hand(table: Table, seat: int) -> Table:
    held = table.holdings[seat]
    table = with_holding(table, seat, replace(held, won=held.won + 1))
    return with_happening(replace(table, phase=Phase.WON, turn=seat), Happening("won", seat))


def due(table: Table) -> int | None:
    return {Phase.NEW: 0, Phase.SNATCH: SNATCH_US, Phase.WON: HAND_END_US}.get(table.phase)


def advance(table: Table, rng: Random) -> Table:
    if table.phase is Phase.SNATCH:
        return _snatch(table, rng)
    wins = [held.won for held in table.holdings]
    if table.hand >= table.hands and wins.count(max(wins)) == 1:
        return replace(table, phase=Phase.OVER, winner=wins.index(max(wins)))
    return _deal(table, rng)


def _snatch(table: Table, rng: Random) -> Table:
    assert table.top is not None
    assert table.top.target is not None
    victim = table.top.target
    hand = table.holdings[victim].hand
    slot = rng.choice([slot for slot, card in enumerate(hand) if card])
    table = with_happening(_give_up(table, victim, slot), Happening("snatched", victim, hand[slot]))
    if not table.holdings[victim].to_go:
        return _win_hand(table, victim)
    return _after_play(replace(table, phase=Phase.TURN))


def _deal(table: Table, rng: Random) -> Table:
    count = len(table.holdings)
    first = (table.first + 1) % count if table.hand else rng.randrange(count)
    holdings = []
    for held in table.holdings:
        cards = tuple(rng.sample(DECK, len(DECK)))
        deck, unused = (cards[SLOTS:], ()) if table.mode == "full" else ((), cards[SLOTS:])
        holdings.append(Holding(cards[:SLOTS], deck, unused, held.won))
    dealt = Table(table.mode, table.order, table.hands, tuple(holdings), Phase.TURN, table.hand + 1, first)
    return pass_turn(dealt)


def contenders(table: Table) -> tuple[int, ...]:
    return (table.turn,) if table.phase is Phase.TURN else ()
