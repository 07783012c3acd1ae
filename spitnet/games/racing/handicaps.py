"""Handicaps, as the engine takes them."""

from collections.abc import Sequence
from typing import Any, Final

from msgspec.structs import replace

from spitnet.games.racing.report import RacingStep
from spitnet.games.racing.state import Play, RacingState
from spitnet.rules.game import Handicapping

# A match is lopsided if its winner made four plays to the loser's three.
LOPSIDED_SHARE: Final = 4 / 7


def is_lopsided(steps: Sequence[RacingStep]) -> bool:
    seats = [step.seat for step in steps if isinstance(step.action, Play) and not step.rejection]
    return bool(seats) and seats.count(steps[-1].after.winner) >= LOPSIDED_SHARE * len(seats)


def headline(state: RacingState) -> dict[str, object]:
    return {"handicap": list(state.handicap.steps)} if state.handicap else {}


HANDICAPPING: Final = Handicapping[Any, Any](
    lambda state: state.handicap, lambda state, handicap: replace(state, handicap=handicap), is_lopsided
)
