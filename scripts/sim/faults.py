"""Things that go wrong, each at a random moment of a match."""

from collections.abc import Callable
from typing import Final

from sim.invariants import require
from sim.world import Machine, World
from spitnet.protocol.record import Resumed, checksummed
from spitnet.protocol.requests import Wake


def _guest_of(world: World, victim: Machine) -> Machine:
    """Whose link is struck."""
    return victim if victim in world.guests else world.rng.choice(world.guests)


def cut(world: World, victim: Machine, lasting_us: int) -> None:
    """The link goes dead without a word."""
    guest = _guest_of(world, victim)
    assert guest.route is not None
    guest.route.down_until = world.now + lasting_us
    for connection in world.connections.values():
        connection.is_open &= connection.guest is not guest


def reset(world: World, victim: Machine, lasting_us: int) -> None:
    """Both ends are told that the connection has gone."""
    guest = _guest_of(world, victim)
    for link in [link for link, each in world.connections.items() if each.guest is guest]:
        world.connections[link].is_open = False
        for machine in guest, world.host:
            if machine.is_running:
                machine.peer.endpoint.closed(machine.now(), link)
                world.step(machine)


def stall(world: World, victim: Machine, lasting_us: int) -> None:
    """Nothing is lost, but all of it comes late."""
    guest = _guest_of(world, victim)
    assert guest.route is not None
    guest.route.hold(world.now + lasting_us)


def silence(world: World, victim: Machine, lasting_us: int) -> None:
    """The victim still hears, but what it says comes late."""
    guest = _guest_of(world, victim)
    assert guest.route is not None
    guest.route.silent_until[victim is guest] = world.now + lasting_us


def sleep(world: World, victim: Machine, lasting_us: int) -> None:
    """A closed lid stops the monotonic clock too."""

    def wake() -> None:
        victim.skew -= lasting_us
        victim.peer.endpoint.request(victim.now(), Wake())
        world.carry_on(victim)

    world.stop(victim)
    world.at(world.now + lasting_us, wake)


def kill(world: World, victim: Machine, lasting_us: int) -> None:
    states = {match.id: match.room.state for match in world.table.matches.values()}
    world.stop(victim)
    for link, connection in list(world.connections.items()):
        if victim in (world.host, connection.guest):
            world.send(victim, link, None)  # the system closes a dead process's sockets
    if victim is world.host and world.table.matches and world.room.is_in_match:
        unfinished_entry = checksummed(Resumed(0, (), ()))
        world.records[world.match.id] += unfinished_entry[: world.rng.randrange(len(unfinished_entry) - 1)]

    def start_again() -> None:
        world.restart(victim)
        matches = world.table.matches.values() if victim is world.host else ()
        is_kept = all(match.room.state == states.get(match.id, match.room.state) for match in matches)
        require(is_kept, "a confirmed move was lost")

    world.at(world.now + lasting_us, start_again)


FAULTS: Final[tuple[Callable[[World, Machine, int], None], ...]] = (cut, reset, stall, silence, sleep, kill)


def schedule_faults(world: World, mean_gap_us: int, most: int, host_share: float = 0) -> list[str]:
    """Schedules faults from now on. The list that it returns fills with their names as they strike."""
    struck: list[str] = []

    def strike() -> None:
        fault, victim = world.rng.choice(FAULTS), world.rng.choice(world.machines)
        victim = world.host if host_share and world.rng.random() < host_share else victim
        lasting_us = round(world.rng.choice((1, 3, 20)) * 1e6 * world.rng.random()) + 1
        fault(world, victim, lasting_us)
        struck.append(fault.__name__)
        if len(struck) < most:
            schedule(lasting_us + 1)  # one at a time, though the next may spoil the recovery

    def schedule(after_us: int) -> None:
        world.at(world.now + after_us + round(mean_gap_us * world.rng.expovariate(1)), strike)

    schedule(0)
    return struck
