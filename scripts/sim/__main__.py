"""Runs the experiments on every core, and prints each figure beside its target."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import click

from sim import edge, handicaps, parties, trials
from sim.batches import Trial, outcomes_of, share
from sim.links import BAD_WIFI, LINKS, STEADY_LINKS, WIFI


@dataclass(frozen=True)
class Experiment:
    title: str
    trial: Trial
    runs: int
    target: tuple[float, float] | None = None  # for seat 0's share, in per cent


def experiments() -> Iterator[tuple[str, Experiment]]:
    for link in LINKS:
        target = 47.5, 54 if link.stalls else 52.5
        yield (
            "fairness",
            Experiment(f"host's share, {link}", partial(trials.equals, link_model=link), 5000, target),
        )
    for link in LINKS:
        trial = partial(trials.equals_by_arrival, link_model=link)
        yield "control", Experiment(f"host's share by arrival, {link}", trial, 500)
    for link in WIFI, BAD_WIFI:
        trial = partial(trials.equals, link_model=link, game="speed")
        yield "speed-fairness", Experiment(f"Speed, host's share, {link}", trial, 5000, (47.5, 52.5))
    for link in STEADY_LINKS:
        trial = partial(trials.race, link_model=link)
        yield "races", Experiment(f"a 5 ms lead wins, {link}", trial, 10_000, (99.9, 100))
    yield "guests", Experiment("the nearer of two guests wins", trials.near_and_far, 10_000, (47.5, 52.5))
    trial = partial(trials.near_and_far, rounds=1)
    yield "short-guests", Experiment("the nearer of two guests wins one round", trial, 10_000, (47.5, 52.5))
    yield "inhuman", Experiment("host's share, inhumanly quick players", trials.inhuman, 1000)
    for level in 2, 3, 4, 5:
        trial = partial(trials.ladder, level=level)
        yield "levels", Experiment(f"level {level} beats level {level - 1}", trial, 500, (65, 95))
    yield "masher", Experiment("blind tapping beats level 4", trials.masher, 500, (0, 4.99))
    yield "mudpig", Experiment("host's share, Mud Pig tables of every kind", trials.pig_table, 1000)
    yield "mudpig", Experiment("level 5 beats level 1, a hand of full", trials.pig_skill, 2000, (60, 100))
    yield "faults", Experiment("host's share, faulty matches of Spit and Mud Pig", trials.faulty, 10_000)
    yield (
        "faults",
        Experiment("host's share, faulty matches of Speed", partial(trials.faulty_race, game="speed"), 2000),
    )
    trial = partial(trials.faulty_race, game="spit", slap=True, rounds=3)
    yield "faults", Experiment("host's share, faulty matches with the slap", trial, 2000)
    yield "party-faults", Experiment("faulty parties that end well", parties.faulty, 200, (100, 100))


def run(experiment: Experiment, seeds: range) -> bool:
    outcomes = outcomes_of(experiment.title, experiment.trial, seeds)
    failures = [
        (seed, outcome.failure) for seed, outcome in zip(seeds, outcomes, strict=True) if outcome.failure
    ]
    low, high = experiment.target or (0, 100)
    is_met = low <= share(outcomes) <= high
    line = f"{experiment.title}: {share(outcomes):.2f}% of {len(seeds)}; {len(failures)} broke an invariant"
    if faults := sum(outcome.faults for outcome in outcomes):
        line += f"; {faults} faults"
    print(
        line + (f"; target {low:g} to {high:g} {'met' if is_met else 'MISSED'}" if experiment.target else "")
    )
    for seed, failure in failures[:10]:
        print(f"  --seed {seed}: {failure}")
    return is_met and not failures


def speed(seeds: range) -> bool:
    began = time.perf_counter()
    simulated_us = sum(trials.equals(seed, LINKS[seed % len(LINKS)]).simulated_us for seed in seeds)
    ratio = simulated_us / 1e6 / (time.perf_counter() - began)
    print(
        f"simulated over wall time, one core: {ratio:.0f}; target 1000 {'met' if ratio >= 1000 else 'MISSED'}"
    )
    return ratio >= 1000


@click.command()
@click.argument(
    "names",
    nargs=-1,
    type=click.Choice([*dict(experiments()), "edge", "handicaps", "party", "party-fairness", "speed"]),
)
@click.option("--runs", type=click.IntRange(1), help="Runs of each experiment, in place of its own number.")
@click.option("--seed", default=0, help="The first seed. With --runs 1, this reproduces a failure.")
def main(names: tuple[str, ...], runs: int | None, seed: int) -> None:
    """Simulates the named experiments, or all of them."""
    results = [
        run(experiment, range(seed, seed + (runs or experiment.runs)))
        for name, experiment in experiments()
        if name in names or not names
    ]
    if "guests" in names or not names:
        near_ms, far_ms = trials.confirmation_ms(range(seed, seed + 50))
        print(f"a move is confirmed to the nearer in {near_ms:.0f} ms, and to the farther in {far_ms:.0f} ms")
    if "edge" in names or not names:
        edge.report(range(seed, seed + (runs or 2000)))
    if "handicaps" in names or not names:
        results.append(handicaps.report(range(seed, seed + (runs or 500))))
    if "party" in names or not names:
        results.append(parties.report(seed, runs))
    if "party-fairness" in names or not names:
        results.append(parties.report_fairness(seed, runs or 5000))
    if "speed" in names or not names:
        results.append(speed(range(seed, seed + (runs or 100))))
    raise SystemExit(not all(results))


if __name__ == "__main__":
    main()
