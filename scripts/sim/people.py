"""Scripted people at the keyboard."""

from typing import Any

from sim.world import KEYMAP, Machine, World
from spitnet.games.racing.state import Phase
from spitnet.player.intents import Intent
from spitnet.player.keymap import SPACE
from spitnet.player.router import InputRouter
from spitnet.rules.room import RoomReplica, Stage


class Person:
    def __init__(self, world: World, machine: Machine) -> None:
        self.world, self.machine = world, machine
        self.router = InputRouter(machine.peer, stand_in_level=3, on_quit=self._quit)
        self.has_quit = False
        self._peer = machine.peer

    def _quit(self) -> None:
        self.has_quit = True

    @property
    def replica(self) -> RoomReplica[Any, Any] | None:
        replicas = [seat.replica for seat in self._peer.players.own]
        return max(replicas, key=lambda replica: len(replica.pending), default=None)

    def press(self, *keys: str | Intent) -> None:
        """An intent stands for a click."""
        for key in keys:
            if isinstance(key, str):
                self.router.press(self.machine.now(), key)
            else:
                self.router.handle(self.machine.now(), key)
        self.world.step(self.machine)

    def press_after(self, delay_us: int, *keys: str) -> None:
        self.world.at(self.world.now + delay_us, lambda: self.press(*keys))


class Masher(Person):
    """Taps pile keys blindly, but looks up to spit and to take the thinner pile."""

    def __init__(self, world: World, machine: Machine, taps_per_second: float) -> None:
        super().__init__(world, machine)
        self._gap_us = 1e6 / taps_per_second
        self._tap()

    def _tap(self) -> None:
        rng, replica, keys = self.world.rng, self.replica, KEYMAP.row("left")
        if replica and replica.shown.stage is not Stage.OVER:
            table = replica.shown.state
            if table.phase is Phase.RACE:
                self.press(rng.choice(keys))
            else:
                self.press(
                    keys[0] if table.sides[0].thickness < table.sides[1].thickness else keys[-1], SPACE
                )
        self.world.at(self.world.now + round(self._gap_us * rng.uniform(0.7, 1.3)), self._tap)
