"""Runs a trial for many seeds, on every core."""

from collections.abc import Callable
from functools import partial
from multiprocessing import Pool

from tqdm import tqdm

from sim.trials import Outcome

Trial = Callable[[int], Outcome]


def guarded(trial: Trial, seed: int) -> Outcome:
    try:
        return trial(seed)
    except Exception as error:
        return Outcome(None, failure=repr(error))


def outcomes_of(title: str, trial: Trial, seeds: range) -> list[Outcome]:
    with Pool() as pool:
        running = pool.imap(partial(guarded, trial), seeds, chunksize=4)
        return list(tqdm(running, desc=title, total=len(seeds), leave=False, mininterval=1))


def share(outcomes: list[Outcome]) -> float:
    return 100 * sum(outcome.winner == 0 for outcome in outcomes) / len(outcomes)
