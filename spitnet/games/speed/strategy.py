"""What the computer plays in Speed."""

from random import Random

from spitnet.games.racing.rules import owes_ready, plays
from spitnet.games.racing.state import Phase, Play, Ready
from spitnet.games.racing.strategy import PLANS_FROM_LEVEL, longest_run
from spitnet.games.speed.state import SpeedAction, SpeedState


def next_move(view: SpeedState, seat: int, level: int, rng: Random) -> SpeedAction | None:
    if owes_ready(view, seat):
        return Ready()
    moves = plays(view, seat) if view.phase is Phase.RACE else []

    def worth(play: Play) -> float:
        rest = [card for card in view.sides[seat].hand if card and card != play.card]
        run = longest_run(view.fits(seat), play.card, rest) if level >= PLANS_FROM_LEVEL else 0
        return run + rng.random()

    return max(moves, key=worth, default=None)
