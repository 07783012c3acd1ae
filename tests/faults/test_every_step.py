"""Every fault at every step of an evening, and then pairs of them."""

from itertools import product
from random import Random

import pytest

from sim import faults
from tests.faults.evening import GUEST, HOST, ONE_WAY_MS, OPENINGS, Evening

LONG_US = 5_000_000


def fill_disk(world, victim, lasting_us):
    world.full_until[victim is not world.host] = world.now + lasting_us


FAULTS = {
    "reset": (faults.reset, GUEST, 0),
    "cut": (faults.cut, GUEST, LONG_US),
    "silent host": (faults.silence, HOST, LONG_US),
    "silent guest": (faults.silence, GUEST, LONG_US),
    "host sleeps": (faults.sleep, HOST, LONG_US),
    "guest sleeps": (faults.sleep, GUEST, LONG_US),
    "host killed": (faults.kill, HOST, 1_000_000),
    "guest killed": (faults.kill, GUEST, 1_000_000),
    "host's disk full": (fill_disk, HOST, LONG_US),
    "guest's disk full": (fill_disk, GUEST, LONG_US),
}
# With the key's own message on the wire, and with the answer to it on the wire.
DELAYS_MS = 0, ONE_WAY_MS + 10
STEPS = 26


def play(folder, game, strikes):
    """Each strike is a step, a delay and a fault."""
    evening, names = Evening(folder, game), []
    world = evening.world
    for number, name in enumerate(evening.steps()):
        names.append(name)
        for _, delay_ms, fault in (strike for strike in strikes if strike[0] == number):
            print(f"{fault}, {delay_ms} ms after step {number}: {name}")
            evening.wait(delay_ms)
            inject, side, lasting_us = FAULTS[fault]
            if inject is faults.kill:  # what neither the disk nor the process keeps is lost indeed
                world.run(world.full_until[side] + 3_000_000 * (world.full_until[side] > 0))
            if not evening.has_quit[side]:
                evening.until(lambda: world.machines[side].is_running)  # noqa: B023
                inject(world, world.machines[side], lasting_us)
            if inject is not fill_disk:
                evening.troubled_until = max(evening.troubled_until, world.now + lasting_us)
    assert len(names) == STEPS
    evening.check_what_is_kept()


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("game", OPENINGS)
def test_one_fault_at_each_step(tmp_path, is_long, game, fault):
    grid = list(product(range(STEPS), DELAYS_MS))
    for step, delay_ms in grid if is_long else Random(game + fault).sample(grid, 5):
        play(tmp_path / f"{step}-{delay_ms}", game, [(step, delay_ms, fault)])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", OPENINGS)
def test_a_second_fault_soon_after_the_first(tmp_path, is_long, game, seed):
    rng = Random(seed)
    for run in range(40 if is_long else 3):
        first = rng.randrange(STEPS)
        steps = first, first + rng.choice((0, 0, 1, 2))
        strikes = [(step, rng.choice((*DELAYS_MS, 700, 2500)), rng.choice(list(FAULTS))) for step in steps]
        play(tmp_path / str(run), game, strikes)
