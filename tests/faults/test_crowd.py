"""People who come, go and press keys at random, under a host who changes things and is killed."""

from random import Random

import pytest

from sim import faults
from sim.invariants import Inspector
from sim.world import KEYMAP
from spitnet.app.table_menu import TableMenu
from spitnet.games.spit.game import SPIT
from spitnet.player.keymap import DOWN, ENTER, ESCAPE, LEFT, SPACE
from spitnet.player.view_model import Overlay
from spitnet.rules.room import Presence, is_possible
from spitnet.text.problem import Problem
from tests.faults.machines import DiskWorld
from tests.host.room import Roomful
from tests.support import ENGLISH

KEYS = [[SPACE]] * 4 + [["w"], ["s"], ["c"], ["o"], [ESCAPE], [ESCAPE, "r", "y"], ["r", "y"]]


def act(room, rng, number):
    world, name = room.world, rng.choice(list(room.machines))
    machine, choice = room.machines[name], rng.random()
    if choice < 0.06:
        room.arrive(f"Guest {number}", rng.choice(["queue", "queue", "watch", "play"]))
    elif choice < 0.2:
        menu = TableMenu(world.endpoint, ENGLISH.words)
        for key in *[DOWN] * rng.randrange(9), *[rng.choice([ENTER, LEFT])] * rng.choice([1, 1, 2]):
            menu.press(world.host.now(), key, KEYMAP)
            world.step(world.host)
    elif not machine.is_running:
        del room.machines[name]
    elif choice < 0.22 and name != "Ann":
        world.quit(machine)
    elif choice < 0.26 and name != "Ann":
        faults.cut(world, machine, rng.choice([1, 5, 30]) * 10**6)
    elif choice < 0.28:
        faults.kill(world, world.host, 10**6)
        room.wait(1.1)
    elif choice < 0.5:
        for each in [each for each, its in room.machines.items() if its.is_running]:
            room[each].press(SPACE)
    else:
        room[name].router.overlay = Overlay.NONE
        room.press(name, *rng.choice(KEYS))
        assert room[name].screen or not room[name].replica
    room.wait(rng.choice([0.05, 0.5, 3, 3, 12]))


class Forgiving(DiskWorld):
    """A guest that is refused or removed says why, and exits."""

    def start(self, machine, endpoint):
        super().start(machine, endpoint)
        received = machine.peer.received

        def receive(*arguments):
            try:
                received(*arguments)
            except Problem as problem:
                if problem.key not in ("join.full", "join.removed", "join.no_seat", "join.closed"):
                    raise
                self.at(self.now, lambda: self.quit(machine))

        machine.peer.received = receive


@pytest.mark.parametrize("seed", range(4))
def test_the_seats_and_the_people_always_agree(tmp_path, seed):
    rng, world = Random(seed), Forgiving(tmp_path, SPIT, SPIT.opening({}), seed=seed, guests=[])
    room = Roomful("Bo", "Cy", world=world)
    Inspector(world)
    for number in range(120):
        act(room, rng, number)
        table, seated = world.table, []
        assert len(table.matches) == 1 or table.gathering.party  # the menu can make it one
        for match in table.matches.values():
            players = match.room.players
            assert is_possible(match.game, match.room)
            held = {seat: table.gathering.people[each].name for seat, each in table.people_in(match).items()}
            assert all(players[seat].name == name or players[seat].level for seat, name in held.items())
            names = [player.name for player in players if player.presence is not Presence.VACANT]
            assert len(names) == len(set(names))
            seated += held.values()
        assert len(set(seated)) == len(seated)
