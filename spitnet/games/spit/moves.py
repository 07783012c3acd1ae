"""Finding the moves that a player has: for keys, hints, bots and the rule on being stuck."""

from spitnet.games.racing.cards import FITS
from spitnet.games.spit.state import PILES, Play, Shift, SpitState
from spitnet.rules.game import HIDDEN


def plays(state: SpitState, seat: int) -> list[Play]:
    """Leftmost pile first, then left centre pile first."""
    tops = [(to, side.centre[-1]) for to, side in enumerate(state.sides) if side.centre]
    return [
        Play(state.round, number, pile.up[-1], to, top)
        for number, pile in enumerate(state.sides[seat].layout)
        if pile.up
        for to, top in tops
        if top in FITS[pile.up[-1]]
    ]


def shifts(state: SpitState, seat: int, source: int) -> list[Shift]:
    """Every legal merge of one pile, leftmost first, and then every gap move."""
    layout = state.sides[seat].layout
    if not layout[source].up or (card := layout[source].up[-1]) == HIDDEN:
        return []
    merges, gaps = [], []
    for to, pile in enumerate(layout):
        if not pile.up:
            gaps.append(Shift(state.round, source, card, to, None))
        elif to != source and pile.up[-1][0] == card[0]:
            merges.append(Shift(state.round, source, card, to, pile.up[-1]))
    return merges + gaps


def is_useful(state: SpitState, seat: int, shift: Shift) -> bool:
    layout = state.sides[seat].layout
    if shift.onto is None:
        return bool(layout[shift.pile].down)
    return any(pile.down for pile in layout)


def useful_shifts(state: SpitState, seat: int) -> list[Shift]:
    if not _has_useful_shift(state, seat):
        return []
    every = (shift for source in range(PILES) for shift in shifts(state, seat, source))
    return [shift for shift in every if is_useful(state, seat, shift)]


def _has_useful_shift(state: SpitState, seat: int) -> bool:
    layout = state.sides[seat].layout
    # Fewer than five ranks on show means a gap or a pair.
    return len({pile.up[-1][0] for pile in layout if pile.up}) < PILES and any(pile.down for pile in layout)


def is_stuck(state: SpitState, seat: int) -> bool:
    playable = FITS[state.sides[0].top] | FITS[state.sides[1].top]
    for pile in state.sides[seat].layout:
        if pile.up and pile.up[-1] in playable:
            return False
    return not _has_useful_shift(state, seat)
