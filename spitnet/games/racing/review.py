"""Which kind of move cost a player most time in a match, if the figures bear any out."""

from collections.abc import Callable, Sequence
from itertools import product
from math import sqrt
from typing import Any, Final

from spitnet.games.racing.report import RacingStep, times_taken
from spitnet.games.racing.state import CardMove, Play
from spitnet.rules.game import Lapse, Review

KINDS: Final[dict[str, Callable[[CardMove], bool]]] = {
    "ace": lambda move: isinstance(move, Play) and "A" in (move.card[0], move.onto[0]),
    "shifts": lambda move: not isinstance(move, Play),
    "right_pile": lambda move: isinstance(move, Play) and move.to == 1,
}
LEAST_MOVES: Final = 4  # of the kind, and of the plays that it is compared with
LEAST_RATIO: Final = 1.3
# By chance, a kind reaches this in 1 match in 200.
LEAST_Z: Final = 2.58


def review(steps: Sequence[RacingStep], seat: int) -> Review[Any] | None:
    from statistics import median  # slow to import, and not needed for the first screen

    moves: list[tuple[int, Any, int]] = [
        (index, steps[index].action, took_us) for index, took_us in times_taken(steps, seat).items()
    ]
    found = []
    for kind, is_of_kind in KINDS.items():
        its = [took_us for _, move, took_us in moves if is_of_kind(move)]
        others = [took_us for _, move, took_us in moves if isinstance(move, Play) and not is_of_kind(move)]
        if min(len(its), len(others)) < LEAST_MOVES or _z_score(its, others) < LEAST_Z:
            continue
        if median(its) >= LEAST_RATIO * median(others):
            lapses = tuple(Lapse(index, seat, move, us) for index, move, us in moves if is_of_kind(move))
            found.append(Review(kind, seat, round(median(its)), round(median(others)), lapses))
    return max(found, key=lambda each: each.lost_us, default=None)


def _z_score(slow: Sequence[int], quick: Sequence[int]) -> float:
    """Mann and Whitney's test. It goes by ranks, so one look out of the window proves nothing."""
    pairs = len(slow) * len(quick)
    slower = sum((one > other) + (one == other) / 2 for one, other in product(slow, quick))
    return (slower - pairs / 2) / sqrt(pairs * (len(slow) + len(quick) + 1) / 12)
