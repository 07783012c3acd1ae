"""Mud Pig's rules, as the engine takes them."""

from typing import Final

from spitnet.games.mudpig import OPTIONS, report, rules, state, strategy
from spitnet.games.mudpig.losers import pigs_of_match, placing
from spitnet.rules.game import Game

MUD_PIG: Final = Game[state.PigState, state.PigAction](
    name="mudpig",
    is_real_time=False,
    state_type=state.PigState,
    action_type=state.PigAction,
    opening=rules.opening,
    seats=lambda state: len(state.holdings),
    apply=rules.apply,
    due=rules.due,
    advance=rules.advance,
    view=state.view,
    contenders=rules.contenders,
    winner=lambda state: state.winner,
    conceded=state.conceded,
    is_possible=state.is_possible,
    strategy=strategy.next_move,
    headline=report.headline,
    report=report.report,
    tally=report.tally,
    to_go=state.to_go,
    options=OPTIONS,
    placing=placing,
    last_placed=lambda state: pigs_of_match(state)[0],
)
