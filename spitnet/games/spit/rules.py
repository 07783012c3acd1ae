"""The rules of Spit."""

from random import Random

from msgspec.structs import replace

from spitnet.games.racing.cards import DECK, HALF_DECK
from spitnet.games.racing.rules import (
    apply_play,
    apply_ready,
    cannot_lift,
    due_between_races,
    end_round,
    spit,
)
from spitnet.games.racing.state import PILES, Fumble, Phase, Play, Ready, with_side
from spitnet.games.spit import rounds, slap
from spitnet.games.spit.moves import is_stuck
from spitnet.games.spit.state import Choose, Pile, Shift, Side, Slap, SpitAction, SpitState
from spitnet.netcode.interface import Rejection
from spitnet.rules.game import Options
from spitnet.rules.handicap import parse_handicap


def opening(options: Options) -> SpitState:
    fixed = options.get("deal")
    hands = fixed or (DECK[:HALF_DECK], DECK[HALF_DECK:])
    left, right = (Side(layout=(Pile(),) * PILES, stock=hand, centre=(), dealt=len(hand)) for hand in hands)
    return SpitState(
        phase=Phase.NEW,
        sides=(left, right),
        shuffle=not fixed,
        rounds=options.get("rounds"),
        slap=bool(options.get("slap")),
        handicap=parse_handicap(options.get("handicap")),
    )


def apply(state: SpitState, seat: int, action: SpitAction) -> SpitState | Rejection:
    match action:
        case Play():
            return apply_play(state, seat, action)
        case Shift():
            return _shift(state, seat, action)
        case Ready():
            return apply_ready(state, seat)
        case Choose():
            if state.phase is not Phase.CHOOSE or state.first != seat or state.chosen is not None:
                return Rejection.NOT_NOW
            return replace(state, chosen=action.pile)
        case Slap():
            return slap.apply(state, seat, action)
        case Fumble():
            return state


def _shift(state: SpitState, seat: int, shift: Shift) -> SpitState | Rejection:
    if rejection := cannot_lift(state, seat, shift):
        return rejection
    side = state.sides[seat]
    source, target = side.layout[shift.pile], side.layout[shift.to]
    onto = target.up[-1] if target.up else None
    if shift.to == shift.pile or onto != shift.onto or (onto and onto[0] != shift.card[0]):
        return Rejection.ILLEGAL
    layout = list(side.layout)
    layout[shift.pile] = source.without_top(len(source.up))
    layout[shift.to] = Pile(target.down, target.up + source.up)
    return with_side(state, seat, replace(side, layout=tuple(layout), last=shift))


def due(state: SpitState) -> int | None:
    match state.phase:
        case Phase.RACE:
            return 0 if state.is_anybody_out or (is_stuck(state, 0) and is_stuck(state, 1)) else None
        case Phase.CHOOSE if state.chosen is not None:
            return 0
        case Phase.WAIT | Phase.SLAP:
            return slap.due(state)
    return due_between_races(state)


def advance(state: SpitState, rng: Random) -> SpitState:
    match state.phase:
        case Phase.NEW:
            return rounds.first_deal(state, rng)
        case Phase.READY | Phase.STUCK:
            return replace(spit(state), hauls=None)
        case Phase.RACE if state.is_anybody_out or not any(side.stock for side in state.sides):
            return end_round(state)
        case Phase.RACE:
            return replace(state, phase=Phase.STUCK)
        case Phase.ENDED if rounds.offers_choice(state):
            return slap.begin(state, rng) if state.slap else replace(state, phase=Phase.CHOOSE)
        case Phase.WAIT | Phase.SLAP:
            return slap.advance(state, rng)
    return rounds.next_round(state, rng)


def contenders(state: SpitState) -> tuple[int, ...]:
    return (0, 1) if state.phase is Phase.RACE or slap.is_open(state) else ()
