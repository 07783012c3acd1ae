"""Simulated machines with real data folders, so that a restart finds only what was really written."""

from concurrent.futures import Executor
from contextlib import contextmanager

import pytest

from sim.world import NAMES, PersistentGuest, World
from spitnet.app.hosting import debts, resumed_storage
from spitnet.app.storage import Storage
from spitnet.games.registry import GAMES
from spitnet.host.gathering import new_log
from spitnet.player.handshake import Handshake
from spitnet.protocol.log import Setup
from spitnet.store import unfinished
from spitnet.store.journal import JOURNAL_VERSION, Hosting, Journal
from spitnet.store.tokens import SeatTokens

HOSTING = Hosting(JOURNAL_VERSION, port=7748)


def new_storage(home):
    return Storage(home, journal=Journal.begin(home, HOSTING), background=Inline())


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
        self.storages = [new_storage(self.homes[0])]
        self.full_until = [0]
        self._opening = opening
        super().__init__(game, opening, own=[None], **{"guests": [None], **options})

    def new_guest(self, machine, token):
        if machine not in self.machines:
            self.homes.append(self.homes[0].with_name(machine.name))
            self.storages.append(None)
            self.full_until.append(0)
        side = [*self.machines, machine].index(machine)
        tokens = SeatTokens(self.homes[side], machine.name)
        self.storages[side] = Storage(self.homes[side], seat_tokens=tokens, background=Inline())
        return PersistentGuest(GAMES, "host", Handshake(machine.hello(), None, tokens.recognised))

    def write(self, machine, writes):
        super().write(machine, writes)
        side = self.machines.index(machine)
        with full_disk(self.now < self.full_until[side]):
            self.storages[side].write(writes)

    def step(self, machine):
        super().step(machine)
        side = self.machines.index(machine)
        with full_disk(self.now < self.full_until[side]):
            self.storages[side].keep_time(self.now)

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
        home = self.homes[0]
        if latest := resume and next(unfinished.claim_each(home, GAMES)):
            contents = latest.read(GAMES)
            self.storages[0] = resumed_storage(latest, contents, HOSTING, None, Inline())
            self.open_table(contents.gathering.entries(), contents.records, debts(home, HOSTING))
        else:
            self.storages[0] = new_storage(home)
            self.open_table(
                new_log(Setup(self.game.name, opening=self._opening), NAMES[:1]), {}, debts(home, HOSTING)
            )
        self.carry_on(machine)
