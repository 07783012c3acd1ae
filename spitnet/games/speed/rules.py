"""The rules of Speed."""

from random import Random

from msgspec.structs import replace

from spitnet.games.racing.cards import DECK, HALF_DECK, Cards
from spitnet.games.racing.rules import (
    apply_play,
    apply_ready,
    can_play,
    due_between_races,
    end_round,
    first_hands,
    next_deal,
    shuffled_hands,
    spit,
)
from spitnet.games.racing.state import PILES, Fumble, Phase, Play, Ready
from spitnet.games.speed.state import TO_SHED, Side, SpeedAction, SpeedState
from spitnet.netcode.interface import Rejection
from spitnet.rules.game import Options
from spitnet.rules.handicap import parse_handicap


def opening(options: Options) -> SpeedState:
    fixed = options.get("deal")
    left, right = (Side(stock=cards, centre=()) for cards in fixed or (DECK[:HALF_DECK], DECK[HALF_DECK:]))
    handicap = parse_handicap(options.get("handicap"))
    return SpeedState(phase=Phase.NEW, sides=(left, right), shuffle=not fixed, handicap=handicap)


def apply(state: SpeedState, seat: int, action: SpeedAction) -> SpeedState | Rejection:
    match action:
        case Play():
            return apply_play(state, seat, action)
        case Ready():
            return apply_ready(state, seat)
        case Fumble():
            return state


def due(state: SpeedState) -> int | None:
    if state.phase is Phase.RACE:
        return 0 if state.is_anybody_out or not (can_play(state, 0) or can_play(state, 1)) else None
    return due_between_races(state)


def advance(state: SpeedState, rng: Random) -> SpeedState:
    match state.phase:
        case Phase.NEW:
            return _deal(state, first_hands(state, rng), ready=True)  # the lobby's press counts
        case Phase.READY | Phase.STUCK:
            return spit(state if any(side.stock for side in state.sides) else _reshuffled(state, rng))
        case Phase.RACE if state.is_anybody_out or _is_blocked(state):
            return end_round(state)
        case Phase.RACE:
            return replace(state, phase=Phase.STUCK)
        case _ if state.first is None:
            return _deal(state, shuffled_hands(rng), ready=False)
    return replace(state, phase=Phase.OVER, winner=state.first)


def _deal(state: SpeedState, hands: list[Cards], *, ready: bool) -> SpeedState:
    sides = tuple(
        Side(hand=cards[:PILES], draw=cards[PILES:TO_SHED], stock=cards[TO_SHED:], centre=(), ready=ready)
        for cards in hands
    )
    return replace(next_deal(state), sides=sides)


def _reshuffled(state: SpeedState, rng: Random) -> SpeedState:
    sides = (
        replace(side, stock=tuple(rng.sample(side.centre, len(side.centre))), centre=())
        for side in state.sides
    )
    return replace(state, sides=tuple(sides))


def _is_blocked(state: SpeedState) -> bool:
    """No number of spits could turn up a card that anybody can play on."""
    to_come = [card for side in state.sides for card in side.centre + side.stock]
    return all(
        state.fits(seat)[card].isdisjoint(to_come)
        for seat, side in enumerate(state.sides)
        for card in side.hand
    )


def contenders(state: SpeedState) -> tuple[int, ...]:
    return (0, 1) if state.phase is Phase.RACE else ()
