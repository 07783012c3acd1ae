"""Mud Pig: two to six players take turns to follow a colour."""

from typing import Final

from spitnet.games.mudpig import report, rules, state, strategy
from spitnet.netcode.interface import MAX_SEATS
from spitnet.rules.game import Game

MUD_PIG: Final = Game[state.PigState, state.PigAction](
    name="mudpig",
    is_real_time=False,
    state_type=state.PigState,
    action_type=state.PigAction,
    options={
        "players": tuple(range(2, MAX_SEATS + 1)),
        "bots": tuple(range(MAX_SEATS)),
        "mode": ("classic", "full"),
        "order": ("clockwise", "fewest-last"),
        "hands": (None, 1, 2, 3, 5, 10),
    },
    opening=rules.opening,
    seats=lambda state: len(state.holdings),
    apply=rules.apply,
    due=rules.due,
    advance=rules.advance,
    view=state.view,
    contenders=rules.contenders,
    winner=lambda state: state.winner,
    is_possible=state.is_possible,
    strategy=strategy.next_move,
    headline=report.headline,
    report=report.report,
    tally=report.tally,
)
