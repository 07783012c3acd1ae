"""The slap, a house rule: wherever a player would choose a centre pile, both race for one instead."""

from random import Random
from typing import Final

from msgspec.structs import replace

from spitnet.games.racing.state import Phase
from spitnet.games.spit.rounds import next_round
from spitnet.games.spit.state import Slap, SpitState
from spitnet.netcode.interface import Rejection

LONGEST_WAIT_US: Final = 1_500_000
# The loser's slap is still on its way, and both screens then show the margin.
TAKEN_US: Final = 1_500_000


def is_open(state: SpitState) -> bool:
    return state.phase in (Phase.WAIT, Phase.SLAP) and state.early is None


def begin(state: SpitState, rng: Random) -> SpitState:
    return replace(state, phase=Phase.WAIT, signal_in_us=rng.randrange(LONGEST_WAIT_US))


def apply(state: SpitState, seat: int, slap: Slap) -> SpitState | Rejection:
    if slap.round != state.round or not is_open(state):
        return Rejection.NOT_NOW
    if state.chosen is not None:
        return Rejection.STALE
    if state.phase is Phase.WAIT or not slap.saw_signal:
        return replace(state, early=seat)
    return replace(state, first=seat, chosen=slap.pile)


def due(state: SpitState) -> int | None:
    if state.early is not None:
        return 0
    return state.signal_in_us if state.chosen is None else TAKEN_US


def advance(state: SpitState, rng: Random) -> SpitState:
    if state.early is not None:
        return replace(state, phase=Phase.CHOOSE, first=1 - state.early, signal_in_us=None)
    if state.phase is Phase.WAIT:
        return replace(state, phase=Phase.SLAP, signal_in_us=None)
    return next_round(state, rng)
