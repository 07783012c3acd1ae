"""Speed's rules, as the engine takes them."""

from functools import partial
from typing import Final

from spitnet.games.racing import handicaps
from spitnet.games.racing.report import lapses, tally
from spitnet.games.racing.review import review
from spitnet.games.racing.rules import plays
from spitnet.games.racing.state import conceded
from spitnet.games.speed import OPTIONS, report, rules, state, strategy
from spitnet.rules.game import Game

SPEED: Final = Game[state.SpeedState, state.SpeedAction](
    name="speed",
    is_real_time=True,
    state_type=state.SpeedState,
    action_type=state.SpeedAction,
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
    headline=handicaps.headline,
    report=report.report,
    tally=tally,
    to_go=state.to_go,
    options=OPTIONS,
    bests={"reaction_ms": min},
    lapses=partial(lapses, plays),
    review=review,
    handicapping=handicaps.HANDICAPPING,
)
