"""Finding the moves that a player has: for keys, hints, bots and the rule on being stuck."""

from spitnet.games.spit.cards import FITS
from spitnet.games.spit.state import PILES, Play, Shift, Table
from spitnet.rules.game import HIDDEN


def plays(table: Table, seat: int) -> list[Play]:
    """Leftmost pile first, then left centre pile first."""
    tops = [(to, side.centre[-1]) for to, side in enumerate(table.sides) if side.centre]
    return [
        Play(table.round, number, pile.up[-1], to, top)
        for number, pile in enumerate(table.sides[seat].layout)
        if pile.up
        for to, top in tops
        if top in FITS[pile.up[-1]]
    ]


def shifts(table: Table, seat: int, source: int) -> list[Shift]:
    """Every legal merge of one pile, leftmost first, and then every gap move."""
    layout = table.sides[seat].layout
    if not layout[source].up or (card := layout[source].up[-1]) == HIDDEN:
        return []
    merges, gaps = [], []
    for to, pile in enumerate(layout):
        if not pile.up:
            gaps.append(Shift(table.round, source, card, to, None))
        elif to != source and pile.up[-1][0] == card[0]:
            merges.append(Shift(table.round, source, card, to, pile.up[-1]))
    return merges + gaps


def is_useful(table: Table, seat: int, shift: Shift) -> bool:
    layout = table.sides[seat].layout
    if shift.onto is None:
        return bool(layout[shift.pile].down)
    return any(pile.down for pile in layout)


def useful_shifts(table: Table, seat: int) -> list[Shift]:
    if not _has_useful_shift(table, seat):
        return []
    every = (shift for source in range(PILES) for shift in shifts(table, seat, source))
    return [shift for shift in every if is_useful(table, seat, shift)]


def _has_useful_shift(table: Table, seat: int) -> bool:
    layout = table.sides[seat].layout
    # Fewer than five ranks on show means a gap or a pair.
    return len({pile.up[-1][0] for pile in layout if pile.up}) < PILES and any(pile.down for pile in layout)


def is_stuck(table: Table, seat: int) -> bool:
    playable = FITS[table.sides[0].top] | FITS[table.sides[1].top]
    for pile in table.sides[seat].layout:
        if pile.up and pile.up[-1] in playable:
            return False
    return not _has_useful_shift(table, seat)
