"""Spit's rules, as the engine takes them."""

from functools import partial
from typing import Final

from spitnet.games.racing.handicaps import HANDICAPPING
from spitnet.games.racing.report import lapses, tally
from spitnet.games.racing.review import review
from spitnet.games.racing.state import conceded
from spitnet.games.spit import OPTIONS, report, rules, state, strategy
from spitnet.games.spit.moves import good_moves, is_useful
from spitnet.rules.game import Game

SPIT: Final = Game[state.SpitState, state.SpitAction](
    name="spit",
    is_real_time=True,
    state_type=state.SpitState,
    action_type=state.SpitAction,
    opening=rules.opening,
    seats=lambda state: 2,
    apply=rules.apply,
    due=rules.due,
    advance=rules.advance,
    view=state.view,
    contenders=rules.contenders,
    winner=lambda state: state.winner,
    conceded=conceded,
    is_possible=state.is_possible,
    strategy=strategy.next_move,
    headline=report.headline,
    report=report.report,
    tally=tally,
    to_go=state.to_go,
    options=OPTIONS,
    bests={"reaction_ms": min, "moves_per_minute": max},
    unpraised=frozenset({"moves_per_minute"}),  # it mostly measures the opponent
    lapses=partial(lapses, good_moves),
    review=review,
    handicapping=HANDICAPPING,
    is_useful=lambda before, seat, move: not isinstance(move, state.Shift) or is_useful(before, seat, move),
)
