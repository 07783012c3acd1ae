"""Who is the mud pig? Players who did equally badly share the name."""

from typing import Final

from msgspec.structs import replace

from spitnet.games.mudpig.state import PigState

# The parts of a placing, in order.
GROUNDS: Final = "hands", "muddied", "left"


def pigs_of_hand(state: PigState) -> list[int]:
    most = max(held.to_go for held in state.holdings)
    return [seat for seat, held in enumerate(state.holdings) if held.to_go == most]


def scored(state: PigState) -> PigState:
    """With the hand that has just been won added to each player's totals."""
    pigs = pigs_of_hand(state)
    holdings = (
        replace(held, muddied=held.muddied + (seat in pigs), left=held.left + held.to_go)
        for seat, held in enumerate(state.holdings)
    )
    return replace(state, holdings=tuple(holdings))


def placing(state: PigState, seat: int) -> tuple[int, ...]:
    held = state.holdings[seat]
    return held.won, -held.muddied, -(held.left or held.to_go)  # an old record has no totals


def pigs_of_match(state: PigState) -> tuple[list[int], str]:
    """The last-placed, and the last of the GROUNDS that set them apart from anybody."""
    pigs, ground = [seat for seat in range(len(state.holdings)) if seat != state.winner], GROUNDS[0]
    for part, name in enumerate(GROUNDS):
        worst = min(placing(state, seat)[part] for seat in pigs)
        if (fewer := [seat for seat in pigs if placing(state, seat)[part] == worst]) != pigs:
            pigs, ground = fewer, name
    is_one_hand = sum(held.won for held in state.holdings) == 1  # whose pig has most cards left
    return pigs, "left" if ground == "muddied" and is_one_hand else ground
