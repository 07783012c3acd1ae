"""Every fault at every step of a lunch break: through the line, and on to the other games."""

from random import Random

import pytest

from sim import faults
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.player.keymap import ESCAPE, SPACE
from spitnet.player.view_model import Overlay
from spitnet.rules.room import Stage
from spitnet.store import statistics
from tests.faults.machines import DiskWorld
from tests.host.room import Roomful

NAMES = "Ann", "Bo", "Cy"
STEPS = 8
FAULTS = [(faults.kill, name, 1) for name in NAMES] + [(faults.sleep, "Ann", 3)]
FAULTS += [(fault, name, 3) for fault in (faults.reset, faults.cut) for name in NAMES[1:]]


def until(room, is_done, act=lambda: None):
    """Somebody whose key seems to have been lost presses it again."""
    for _ in range(60):
        if is_done():
            return
        act()
        room.wait(0.2)
    raise AssertionError("\n".join(room[name].screen for name in NAMES))


def is_together(room):
    models = [room.machines[name].is_running and room[name].router.view_model() for name in NAMES]
    return all(
        model and not model.status.is_cut_off and model.room.epoch == room.world.room.epoch
        for model in models
    ) and all(map(room.world.table.is_here, room.world.table.gathering.people.values()))


def lunch(room):
    world = room.world

    def get_ready():
        for name in room.seated:
            room[name].press(SPACE)

    def resign(name):
        if world.room.is_in_match:
            room[name].router.overlay = Overlay.NONE
            room.press(name, *[ESCAPE] * (room[name].replica.shown.stage is not Stage.PAUSED), "r")
            room[name].press("y")

    for loser, then in ("Bo", (["Ann", "Cy"], ["Bo"])), ("Ann", (["Bo", "Cy"], ["Ann"])):
        until(room, lambda: world.room.is_in_match, get_ready)
        yield
        resign(loser)
        yield
        until(room, lambda: not world.room.is_in_match, lambda: resign(loser))  # noqa: B023
        until(room, lambda: world.room.stage is Stage.LOBBY)
        yield
        assert (room.seated, room.line) == then
    for game, seated in ("mudpig", 3), ("speed", 2):
        room.manage("Game")
        yield
        assert (world.match.game.name, len(room.seated), world.room.absent) == (game, seated, [])


@pytest.mark.parametrize(("fault", "victim", "lasting_s"), FAULTS)
def test_one_fault_at_each_step(tmp_path, is_long, fault, victim, lasting_s):
    for step in range(STEPS) if is_long else Random(victim + fault.__name__).sample(range(STEPS), 3):
        world = DiskWorld(tmp_path / str(step), SPIT, SPIT.opening({}), seed=0, guests=[])
        room = Roomful(*NAMES[1:], world=world)
        for number, _ in enumerate(lunch(room)):
            if number == step:
                print(f"at step {step}")
                fault(world, room.machines[victim], lasting_s * 10**6)
                room.wait(lasting_s + 0.1)
                until(room, lambda: is_together(room))  # noqa: B023
        assert number == STEPS - 1
        room.wait(2)
        for name, home in zip(NAMES, world.homes, strict=True):
            assert room.standings(name) == {"Ann": (1, 1, 0), "Bo": (0, 1, 0), "Cy": (1, 0, 1)}
            (player,) = statistics.summary(home, GAMES)["players"]
            assert (player["wins"], player["losses"]) == room.standings()[name][:2]
