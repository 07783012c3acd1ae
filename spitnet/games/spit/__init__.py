"""Spit: two players, no turns."""

from typing import Final

from spitnet.games.seam import Game
from spitnet.games.spit import report, rules, strategy, table

SPIT: Final = Game[table.Table, table.SpitAction](
    name="spit",
    is_real_time=True,
    state_type=table.Table,
    action_type=table.SpitAction,
    options={"rounds": (None, 1, 3, 5, 10), "deal": ()},
    opening=rules.opening,
    seats=lambda state: 2,
    apply=rules.apply,
    due=rules.due,
    advance=rules.advance,
    view=table.view,
    contenders=rules.contenders,
    winner=lambda state: state.winner,
    is_possible=table.is_possible,
    strategy=strategy.next_move,
    headline=lambda state: {} if state.rounds is None else {"rounds": state.rounds},
    report=report.report,
    tally=report.tally,
)
