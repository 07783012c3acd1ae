"""Finding the moves that a player has: for keys, hints, bots and the rule on being stuck."""

from spitnet.games.racing.rules import can_play, plays
from spitnet.games.racing.state import PILES, Play
from spitnet.games.spit.state import Shift, SpitState
from spitnet.rules.game import HIDDEN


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
    return not (can_play(state, seat) or _has_useful_shift(state, seat))


def good_moves(state: SpitState, seat: int) -> list[Play | Shift]:
    """Plays come first, as the opponent can take a centre pile but can't spoil a merge."""
    return [*(plays(state, seat) or useful_shifts(state, seat))]
