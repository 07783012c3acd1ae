"""The rules of Spit.

`apply` moves cards and nothing else. Every change of phase is an `advance`, which only the host
makes, so no screen announces a stuck table or a winner on the strength of a prediction.
"""

from random import Random
from typing import Final

from msgspec.structs import replace

from spitnet.games.racing.cards import DECK, FITS
from spitnet.games.spit import rounds
from spitnet.games.spit.moves import is_stuck
from spitnet.games.spit.state import (
    PILES,
    Choose,
    Fumble,
    Phase,
    Pile,
    Play,
    Ready,
    Shift,
    Side,
    SpitAction,
    SpitState,
    with_side,
)
from spitnet.netcode.interface import Rejection
from spitnet.rules.game import HIDDEN, Options

COUNTDOWN_US: Final = 3_000_000
# Long enough to get a hand from the ready key back to the pile keys.
RESPIT_US: Final = 600_000
# A player is still tapping as a round ends, and those taps must not choose a pile.
ROUND_END_US: Final = 1_000_000


def opening(options: Options) -> SpitState:
    fixed = options.get("deal")
    hands = fixed or (DECK[: rounds.HALF_DECK], DECK[rounds.HALF_DECK :])
    left, right = (Side((Pile(),) * PILES, stock=hand, centre=(), dealt=len(hand)) for hand in hands)
    return SpitState(Phase.NEW, (left, right), shuffle=not fixed, rounds=options.get("rounds"))


def apply(state: SpitState, seat: int, action: SpitAction) -> SpitState | Rejection:
    match action:
        case Play():
            return _play(state, seat, action)
        case Shift():
            return _shift(state, seat, action)
        case Ready():
            side = state.sides[seat]
            if side.ready or state.phase not in (Phase.READY, Phase.STUCK):
                return Rejection.NOT_NOW
            return with_side(state, seat, replace(side, ready=True))
        case Choose():
            if state.phase is not Phase.CHOOSE or state.first != seat or state.chosen is not None:
                return Rejection.NOT_NOW
            return replace(state, chosen=action.pile)
        case Fumble():
            return state


def _play(state: SpitState, seat: int, play: Play) -> SpitState | Rejection:
    if play.round == state.round and state.sides[play.to].top not in (play.onto, None):
        return Rejection.STALE
    if rejection := _cannot_lift(state, seat, play):
        return rejection
    if state.sides[play.to].top not in FITS[play.card]:
        return Rejection.ILLEGAL
    side = state.sides[seat]
    layout = list(side.layout)
    layout[play.pile] = _without_top(layout[play.pile], 1)
    state = with_side(state, seat, replace(side, layout=tuple(layout), last=play))
    target = state.sides[play.to]
    state = with_side(state, play.to, replace(target, centre=(*target.centre, play.card)))
    return replace(state, shuffle=False)


def _shift(state: SpitState, seat: int, shift: Shift) -> SpitState | Rejection:
    if rejection := _cannot_lift(state, seat, shift):
        return rejection
    side = state.sides[seat]
    source, target = side.layout[shift.pile], side.layout[shift.to]
    onto = target.up[-1] if target.up else None
    if shift.to == shift.pile or onto != shift.onto or (onto and onto[0] != shift.card[0]):
        return Rejection.ILLEGAL
    layout = list(side.layout)
    layout[shift.pile] = _without_top(source, len(source.up))
    layout[shift.to] = Pile(target.down, target.up + source.up)
    return with_side(state, seat, replace(side, layout=tuple(layout), last=shift))


def _cannot_lift(state: SpitState, seat: int, move: Play | Shift) -> Rejection | None:
    if move.round != state.round or state.phase in (Phase.NEW, Phase.READY):
        return Rejection.NOT_NOW
    if state.phase not in (Phase.RACE, Phase.STUCK) or _somebody_is_out(state):
        return Rejection.FINISHED
    if move.card == HIDDEN or state.sides[seat].layout[move.pile].up[-1:] != (move.card,):
        return Rejection.ILLEGAL
    return None


def _without_top(pile: Pile, count: int) -> Pile:
    if count < len(pile.up):
        return Pile(pile.down, pile.up[:-count])
    # In a view the card that turns up is still masked, and so shows its back until the host answers.
    return Pile(pile.down[:-1], pile.down[-1:])


def _somebody_is_out(state: SpitState) -> bool:
    return state.sides[0].is_out or state.sides[1].is_out


def due(state: SpitState) -> int | None:
    match state.phase:
        case Phase.RACE:
            return 0 if _somebody_is_out(state) or (is_stuck(state, 0) and is_stuck(state, 1)) else None
        case Phase.READY | Phase.STUCK if state.sides[0].ready and state.sides[1].ready:
            return COUNTDOWN_US if state.phase is Phase.READY else RESPIT_US
        case Phase.ENDED:
            return ROUND_END_US
        case Phase.CHOOSE if state.chosen is not None:
            return 0
        case Phase.NEW:
            return 0
    return None


def advance(state: SpitState, rng: Random) -> SpitState:
    match state.phase:
        case Phase.NEW:
            return rounds.first_deal(state, rng)
        case Phase.READY | Phase.STUCK:
            sides = _spit(state.sides[0]), _spit(state.sides[1])
            return replace(state, phase=Phase.RACE, sides=sides, spits=state.spits + 1)
        case Phase.RACE if _somebody_is_out(state) or not any(side.stock for side in state.sides):
            return rounds.end_round(state)
        case Phase.RACE:
            return replace(state, phase=Phase.STUCK)
        case Phase.ENDED if rounds.offers_choice(state):
            return replace(state, phase=Phase.CHOOSE)
    return rounds.next_round(state, rng)


def _spit(side: Side) -> Side:
    return replace(side, stock=side.stock[1:], centre=side.centre + side.stock[:1], ready=False, last=None)


def contenders(state: SpitState) -> tuple[int, ...]:
    return (0, 1) if state.phase is Phase.RACE else ()
