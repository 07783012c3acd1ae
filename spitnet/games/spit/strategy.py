"""What the computer plays in Spit. How fast it plays is in `controls`."""

from random import Random
from typing import Final

from spitnet.games.racing.rules import owes_ready
from spitnet.games.racing.state import Phase, Play, Ready
from spitnet.games.racing.strategy import PLANS_FROM_LEVEL, longest_run
from spitnet.games.spit.moves import good_moves
from spitnet.games.spit.state import Choose, Shift, Slap, SpitAction, SpitState

UNCOVERS_FROM_LEVEL: Final = 3
BLOCKS_FROM_LEVEL: Final = 5


def next_move(view: SpitState, seat: int, level: int, rng: Random) -> SpitAction | None:
    if view.phase is Phase.RACE:
        return _racing_move(view, seat, level, rng)
    if owes_ready(view, seat):
        return Ready()
    if view.phase is Phase.CHOOSE and view.first == seat and view.chosen is None:
        return Choose(_thinner(view, rng))
    if view.phase is Phase.SLAP and view.chosen is None and view.early is None:
        return Slap(view.round, _thinner(view, rng), saw_signal=True)
    return None


def _thinner(view: SpitState, rng: Random) -> int:
    return min((0, 1), key=lambda pile: (view.sides[pile].thickness, rng.random()))


def _racing_move(view: SpitState, seat: int, level: int, rng: Random) -> Play | Shift | None:
    moves = good_moves(view, seat)
    if len(moves) < 2:
        return moves[0] if moves else None
    return max(moves, key=lambda move: _worth(view, seat, level, move) + rng.random())


def _worth(view: SpitState, seat: int, level: int, move: Play | Shift) -> int:
    layout = view.sides[seat].layout
    worth = len(layout[move.pile].down) if level >= UNCOVERS_FROM_LEVEL else 0
    if isinstance(move, Play) and level >= PLANS_FROM_LEVEL:
        others = [card for pile in layout for card in pile.up if card != move.card]
        worth += 4 * longest_run(view.fits(seat), move.card, others)
    if isinstance(move, Play) and level >= BLOCKS_FROM_LEVEL:
        fitting = view.fits(1 - seat)
        worth -= 3 * any(move.card in fitting[card] for card in view.sides[1 - seat].cards)
    return worth
