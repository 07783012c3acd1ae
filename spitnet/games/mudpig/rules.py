"""The rules of Mud Pig."""

from random import Random
from typing import Final

from msgspec.structs import replace

from spitnet.games.mudpig.losers import scored
from spitnet.games.mudpig.state import (
    BLACK_PIG,
    DECK,
    GREEN_PIG,
    RED_PIG,
    SLOTS,
    YELLOW_PIG,
    Card,
    Discard,
    Holding,
    LogEntry,
    Phase,
    PigAction,
    PigState,
    Play,
    with_holding,
    with_log_entry,
)
from spitnet.games.mudpig.turns import pass_turn
from spitnet.netcode.interface import Rejection
from spitnet.rules.game import HIDDEN, Options

# Both waits are there so that people can follow what happened.
SNATCH_US: Final = 900_000
HAND_END_US: Final = 3_000_000


def opening(options: Options) -> PigState:
    players, mode = options.get("players") or 2, options.get("mode")
    hands = options.get("hands") or (1 if mode == "full" else players)
    return PigState(mode or "classic", options.get("order") or "clockwise", hands, (Holding(),) * players)


def playable_slots(state: PigState, seat: int) -> list[int]:
    return [
        slot
        for slot, card in enumerate(state.holdings[seat].hand)
        if card and card != HIDDEN and (state.colour in (None, card[0]) or card == BLACK_PIG)
    ]


def apply(state: PigState, seat: int, action: PigAction) -> PigState | Rejection:
    if state.phase is not Phase.TURN or seat != state.turn:
        return Rejection.NOT_NOW
    if action.card == HIDDEN or state.holdings[seat].hand[action.slot] != action.card:
        return Rejection.ILLEGAL
    playable = playable_slots(state, seat)
    if isinstance(action, Discard):
        return Rejection.ILLEGAL if playable else _discard(state, seat, action)
    return _play(state, seat, action) if action.slot in playable else Rejection.ILLEGAL


def _play(state: PigState, seat: int, play: Play) -> PigState | Rejection:
    wins = state.holdings[seat].to_go == 1
    colour = target = None
    if play.card == BLACK_PIG and not wins and (colour := play.colour) is None:
        return Rejection.ILLEGAL
    if play.card == GREEN_PIG and not wins:
        target = play.target
        if target is None or target == seat or target >= len(state.holdings):
            return Rejection.ILLEGAL

    played = LogEntry("play", seat, play.card, colour, target)
    state = with_log_entry(_give_up(state, seat, play.slot), played)
    state = replace(state, top=played, missed=False)
    if wins:
        return _win_hand(state, seat)
    state = replace(state, colour=colour or play.card[0])
    if play.card in (RED_PIG, YELLOW_PIG):
        state = replace(state, strikes=(*state.strikes, play.card))
    return replace(state, phase=Phase.SNATCH) if play.card == GREEN_PIG else _after_play(state)


def _after_play(state: PigState) -> PigState:
    return replace(state, owed=1) if state.owed == 2 else pass_turn(state)


def _discard(state: PigState, seat: int, discard: Discard) -> PigState:
    state = _give_up(state, seat, discard.slot, under_deck=state.mode == "full")
    state = with_log_entry(replace(state, missed=True), LogEntry("discard", seat, discard.card))
    return pass_turn(state) if state.holdings[seat].to_go else _win_hand(state, seat)


def _give_up(state: PigState, seat: int, slot: int, *, under_deck: bool = False) -> PigState:
    """Takes a card from its slot and refills the slot. In a view the refill is still masked."""
    held = state.holdings[seat]
    card: tuple[Card, ...] = tuple(filter(None, held.hand[slot : slot + 1]))
    deck, gone = (held.deck + card, held.gone) if under_deck else (held.deck, held.gone + card)
    hand = (*held.hand[:slot], deck[0] if deck else None, *held.hand[slot + 1 :])
    return with_holding(state, seat, replace(held, hand=hand, deck=deck[1:], gone=gone))


def _win_hand(state: PigState, seat: int) -> PigState:
    held = state.holdings[seat]
    state = with_holding(state, seat, replace(held, won=held.won + 1))
    return with_log_entry(replace(state, phase=Phase.WON, turn=seat), LogEntry("won", seat))


def due(state: PigState) -> int | None:
    return {Phase.NEW: 0, Phase.SNATCH: SNATCH_US, Phase.WON: HAND_END_US}.get(state.phase)


def advance(state: PigState, rng: Random) -> PigState:
    if state.phase is Phase.SNATCH:
        return _snatch(state, rng)
    if state.phase is Phase.WON:
        state = scored(state)
    wins = [held.won for held in state.holdings]
    if state.hand >= state.hands and wins.count(max(wins)) == 1:
        return replace(state, phase=Phase.OVER, winner=wins.index(max(wins)))
    return _deal(state, rng)


def _snatch(state: PigState, rng: Random) -> PigState:
    assert state.top is not None
    assert state.top.target is not None
    victim = state.top.target
    hand = state.holdings[victim].hand
    slot = rng.choice([slot for slot, card in enumerate(hand) if card])
    state = with_log_entry(_give_up(state, victim, slot), LogEntry("snatched", victim, hand[slot]))
    if not state.holdings[victim].to_go:
        return _win_hand(state, victim)
    return _after_play(replace(state, phase=Phase.TURN))


def _deal(state: PigState, rng: Random) -> PigState:
    count = len(state.holdings)
    first = (state.first + 1) % count if state.hand else rng.randrange(count)
    holdings = []
    for held in state.holdings:
        cards = tuple(rng.sample(DECK, len(DECK)))
        deck, unused = (cards[SLOTS:], ()) if state.mode == "full" else ((), cards[SLOTS:])
        holdings.append(replace(held, hand=cards[:SLOTS], deck=deck, gone=unused))
    dealt = PigState(state.mode, state.order, state.hands, tuple(holdings), Phase.TURN, state.hand + 1, first)
    return pass_turn(dealt)


def contenders(state: PigState) -> tuple[int, ...]:
    return (state.turn,) if state.phase is Phase.TURN else ()
