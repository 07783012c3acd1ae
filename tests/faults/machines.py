"""Simulated machines with real data folders, so that a restart finds only what was really written."""

from concurrent.futures import Executor
from contextlib import contextmanager
from random import Random

import pytest

from sim.world import NAMES, PersistentGuest, World
from spitnet.app.hosting import open_storage, resumed_table
from spitnet.app.storage import Storage
from spitnet.games.registry import GAMES
from spitnet.host.seating import new_seating
from spitnet.rules.room import Player
from spitnet.store import unfinished
from spitnet.store.journal import JOURNAL_VERSION, Hosting
from spitnet.store.tokens import SeatTokens

HOSTING = Hosting(JOURNAL_VERSION, own=(0,), port=7748)


class Inline(Executor):
    def submit(self, job):
        job()


@contextmanager
def full_disk(is_full=True):
    """Every write to a file fails, SQLite's included."""
    if not is_full:
        yield
        return
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


class DiskWorld(World):
    """A host and one guest, unless more are added. Each list has an item for each machine."""

    def __init__(self, folder, game, opening, **options):
        self.homes = [folder / "host"]
        self.storages = [open_storage(self.homes[0], HOSTING, None, Inline())[0]]
        self.full_until = [0]
        self._opening = opening
        super().__init__(game, opening, own=[None], **{"guests": [None], **options})

    def new_guest(self, machine, token):
        if machine not in self.machines:
            self.homes.append(self.homes[0].with_name(machine.name))
            self.storages.append(None)
            self.full_until.append(0)
        side = [*self.machines, machine].index(machine)
        tokens = SeatTokens(self.homes[side], "host", machine.name)
        self.storages[side] = Storage(self.homes[side], seat_tokens=tokens, background=Inline())
        return PersistentGuest(
            GAMES, "host", machine.name, machine.level, None, tokens, machine.role, machine.code
        )

    def write(self, machine, writes):
        super().write(machine, writes)
        side = self.machines.index(machine)
        with full_disk(self.now < self.full_until[side]):
            self.storages[side].write(writes)

    def step(self, machine):
        super().step(machine)
        side = self.machines.index(machine)
        with full_disk(self.now < self.full_until[side]):
            self.storages[side].retry(self.now)

    def quit(self, machine):
        super().quit(machine)
        side = self.machines.index(machine)
        with full_disk(self.now < self.full_until[side]):
            self.storages[side].close()

    def restart(self, machine, resume=True):
        with full_disk():  # a killed process lets go of its locks, and writes nothing more
            self.storages[self.machines.index(machine)].close()
        if machine is not self.host:
            super().restart(machine)
            return
        machine.skew = self.rng.randrange(10**9)
        now, rng = machine.now(), Random(self.rng.random())
        latest = next(unfinished.claim_each(self.homes[0]), None) if resume else None
        self.storages[0], inherited = open_storage(self.homes[0], HOSTING, None, Inline())
        if latest:
            contents = latest.read(GAMES)
            self.storages[0].resume(latest.reopen(contents), contents.record)
            self.host_at(resumed_table(contents, inherited, level=None, now=now, rng=rng))
        else:
            seating = new_seating([Player(NAMES[0])], 1, [])
            self.open_table(self._opening, seating, inherited=inherited)
        self.carry_on(machine)
