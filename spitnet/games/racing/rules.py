"""The rules that the racing games share: a play, getting ready, and the spit.

A move changes cards and nothing else. Every change of phase is an `advance`, which only the host
makes, so no screen announces a stuck table or a winner on the strength of a prediction.
"""

from random import Random
from typing import Final

from msgspec.structs import replace

from spitnet.games.racing.cards import DECK, HALF_DECK, Cards
from spitnet.games.racing.state import CardMove, Phase, Play, Racing, RacingState, with_side
from spitnet.netcode.interface import Rejection
from spitnet.rules.game import HIDDEN

COUNTDOWN_US: Final = 3_000_000
# Long enough to get a hand from the ready key back to the pile keys.
RESPIT_US: Final = 600_000
# A player is still tapping as a round ends, and those taps must not choose a pile.
ROUND_END_US: Final = 1_000_000


def plays(state: RacingState, seat: int) -> list[Play]:
    """Leftmost pile first, then left centre pile first."""
    tops = [(to, side.centre[-1]) for to, side in enumerate(state.sides) if side.centre]
    fitting = state.fits(seat)
    return [
        Play(state.round, pile, card, to, top)
        for pile, card in enumerate(state.sides[seat].cards)
        if card
        for to, top in tops
        if top in fitting[card]
    ]


def can_play(state: RacingState, seat: int) -> bool:
    tops, fitting = (state.sides[0].top, state.sides[1].top), state.fits(seat)
    return any(not fitting[card].isdisjoint(tops) for card in state.sides[seat].cards)


def apply_play(state: Racing, seat: int, play: Play) -> Racing | Rejection:
    if play.round == state.round and state.sides[play.to].top not in (play.onto, None):
        return Rejection.STALE
    if rejection := cannot_lift(state, seat, play):
        return rejection
    if state.sides[play.to].top not in state.fits(seat)[play.card]:
        return Rejection.ILLEGAL
    sides = list(state.sides)
    sides[seat] = sides[seat].after(play)
    sides[play.to] = replace(sides[play.to], centre=(*sides[play.to].centre, play.card))
    return replace(state, sides=tuple(sides), shuffle=False)


def cannot_lift(state: RacingState, seat: int, move: CardMove) -> Rejection | None:
    if move.round != state.round or state.phase in (Phase.NEW, Phase.READY):
        return Rejection.NOT_NOW
    if state.phase not in (Phase.RACE, Phase.STUCK) or state.is_anybody_out:
        return Rejection.FINISHED
    if move.card == HIDDEN or state.sides[seat].cards[move.pile] != move.card:
        return Rejection.ILLEGAL
    return None


def owes_ready(state: RacingState, seat: int) -> bool:
    return state.phase in (Phase.READY, Phase.STUCK) and not state.sides[seat].ready


def apply_ready(state: Racing, seat: int) -> Racing | Rejection:
    if not owes_ready(state, seat):
        return Rejection.NOT_NOW
    return with_side(state, seat, replace(state.sides[seat], ready=True))


def due_between_races(state: RacingState) -> int | None:
    match state.phase:
        case Phase.NEW:
            return 0
        case Phase.READY | Phase.STUCK if state.sides[0].ready and state.sides[1].ready:
            return COUNTDOWN_US if state.phase is Phase.READY else RESPIT_US
        case Phase.ENDED:
            return ROUND_END_US
    return None


def spit(state: Racing) -> Racing:
    sides = tuple(
        replace(side, stock=side.stock[1:], centre=side.centre + side.stock[:1], ready=False, last=None)
        for side in state.sides
    )
    return replace(state, phase=Phase.RACE, sides=sides, spits=state.spits + 1)


def end_round(state: Racing) -> Racing:
    """Whoever is out did better; in a blocked round, whoever has fewer cards to go."""
    left, right = (side.to_go for side in state.sides)
    return replace(state, phase=Phase.ENDED, first=None if left == right else int(right < left))


def shuffled_hands(rng: Random) -> list[Cards]:
    deck = tuple(rng.sample(DECK, len(DECK)))
    return [deck[:HALF_DECK], deck[HALF_DECK:]]


def first_hands(state: RacingState, rng: Random) -> list[Cards]:
    return shuffled_hands(rng) if state.shuffle else [side.stock for side in state.sides]


def next_deal(state: Racing) -> Racing:
    """All but its cards."""
    return replace(state, phase=Phase.READY, round=state.round + 1, spits=0, shuffle=True, first=None)
