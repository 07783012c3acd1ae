"""How often the slower player wins, for each pair of levels at each step of the handicap."""

from functools import partial
from itertools import combinations, pairwise
from typing import Final

from sim import trials
from sim.batches import outcomes_of, share
from spitnet.rules.game import LEVELS
from spitnet.rules.handicap import STEPS

GAMES: Final = ("spit", "speed")
CONTEST: Final = 25, 75
# Each step must help this pair more than the step before.
MEASURED_AT_EVERY_STEP: Final = 1, 3


def report(seeds: range) -> bool:
    """Steps are tried in order, until the slower player wins more than half."""
    is_met = True
    for game in GAMES:
        for pair in combinations(LEVELS, 2):
            shares: list[float] = []
            for step in STEPS:
                trial = partial(trials.handicapped, game=game, levels=pair, step=step)
                outcomes = outcomes_of(f"{game} {pair} step {step}", trial, seeds)
                is_met &= not any(outcome.failure for outcome in outcomes)
                shares.append(share(outcomes))
                if shares[-1] > 50 and pair != MEASURED_AT_EVERY_STEP:
                    break
            is_contest = any(CONTEST[0] <= each <= CONTEST[1] for each in shares)
            does_rise = pair != MEASURED_AT_EVERY_STEP or all(low < high for low, high in pairwise(shares))
            is_met &= is_contest and does_rise
            row = " | ".join(f"{each:.1f}" for each in shares)
            verdict = "met" if is_contest and does_rise else "MISSED"
            print(f"{game}, level {pair[0]} against {pair[1]}: {row}; {verdict}", flush=True)
    return is_met
