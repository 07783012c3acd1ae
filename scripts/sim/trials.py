"""Single runs, each decided by its seed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from statistics import mean
from typing import Any, Final
from unittest.mock import patch

from msgspec import Struct
from msgspec.structs import replace

from sim.faults import schedule_faults
from sim.invariants import Broken, Inspector
from sim.links import LINKS, WIFI, LinkModel
from sim.people import Masher, Person
from sim.world import Machine, World
from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.racing.deals import parse_deal
from spitnet.games.racing.state import CardMove, Phase
from spitnet.games.registry import GAMES, input_of, options_of
from spitnet.games.spit.game import SPIT
from spitnet.netcode.arbiter import Arbiter
from spitnet.player.controls import AnyInput, Pace
from spitnet.player.keymap import SPACE
from spitnet.protocol.record import read_record
from spitnet.rules.game import LEVELS
from spitnet.rules.room import Stage

PATIENCE_US: Final = 6 * 3600 * 10**6
USUAL_MOVE_US: Final = 700_000
INHUMAN_MOVE_US: Final = 120_000
# The spit is 7H and KC, and each player's only play is pile 1 on to the 7H.
RACE_DEAL: Final = """
8S AH 2H 9C 9S 3H AD KS 4C 4H AC 3C TD JD JH 7H QS 7S KH AS 9H TH 4D QD QH QC
6D 8C 2S 3D 6C 3S 6H 8D KD 4S 7D JC 5D 7C JS KC 2C 2D 5H TS 5C TC 5S 8H 6S 9D
"""


class Outcome(Struct, frozen=True):
    winner: int | None
    simulated_us: int = 0
    faults: int = 0
    failure: str | None = None


def steady_inputs(move_us: int) -> Callable[[str], AnyInput]:
    """Bots with no good or bad days, which would hide a bias in the netcode."""

    def steady(usual: AnyInput) -> AnyInput:
        return replace(
            usual,
            pace=lambda level, move: Pace(move_us) if isinstance(move, CardMove) else usual.pace(level, move),
        )

    return lambda game: steady(input_of(game))


@contextmanager
def in_order_of_arrival() -> Iterator[None]:
    """The control: an arbiter that ignores stamps and waits for nobody."""
    with (
        patch.object(Arbiter, "_clamp", lambda self, now, seat, stamp: now),
        patch.object(Arbiter, "_awaited", lambda self, held: []),
    ):
        yield


def play_out(world: World, faults: list[str] | None = None) -> Outcome:
    inspector = Inspector(world)
    host, machines = world.host, world.machines

    def is_done() -> bool:
        return host.record is not None and all(
            m.is_running and m.peer.endpoint.status().winner and m.peer.players.own for m in machines
        )

    try:
        world.run(PATIENCE_US, is_done)
        inspector.check_the_end()
    except Broken as broken:
        return Outcome(None, world.now, failure=str(broken))
    return Outcome(world.game.winner(world.room.state), world.now, len(faults or ()))


def equals(seed: int, link_model: LinkModel, move_us: int = USUAL_MOVE_US, game: str = "spit") -> Outcome:
    rules, inputs = GAMES[game], steady_inputs(move_us)
    return play_out(
        World(rules, rules.opening({}), seed=seed, own=[3], guests=[3], link_model=link_model, inputs=inputs)
    )


def _two_guests(seed: int, rounds: int | None = None) -> World:
    """Under a host who only watches. The guest on the nearer link has seat 0 when the seed is even."""
    inputs = steady_inputs(USUAL_MOVE_US)
    world = World(SPIT, SPIT.opening({"rounds": rounds}), seed=seed, own=[3], is_watching=True, inputs=inputs)
    links = [LinkModel(20, 10), LinkModel(100, 20)][:: -1 if seed % 2 else 1]
    for name, link_model in zip(("Bo", "Cy"), links, strict=True):
        world.add_guest(name, 3, link_model, "queue")
        world.run(world.now + 1_000_000)
    return world


def near_and_far(seed: int, rounds: int | None = None) -> Outcome:
    """Seat 0 in the outcome is the nearer guest, wherever it sat."""
    outcome = play_out(_two_guests(seed, rounds))
    return outcome if outcome.winner is None else replace(outcome, winner=outcome.winner ^ seed % 2)


def confirmation_ms(seeds: range) -> tuple[float, float]:
    """For the nearer guest and the farther: the mean time from a move until its verdict is back."""
    waits: tuple[list[int], list[int]] = [], []
    for seed in seeds:
        world, since = _two_guests(seed), dict[tuple[int, int], int]()

        def note(
            machine: Machine,
            world: World = world,
            since: dict[tuple[int, int], int] = since,
            seed: int = seed,
        ) -> None:
            for seat in machine.peer.players.seats.values():
                for number in seat.replica.pending:
                    since.setdefault((seat.number, number), world.now)
                for key in [
                    key for key in since if key[0] == seat.number and key[1] not in seat.replica.pending
                ]:
                    waits[seat.number ^ seed % 2].append(world.now - since.pop(key))

        world.after_step = note
        world.run(PATIENCE_US, lambda: world.host.record is not None)  # noqa: B023
    return mean(waits[0]) / 1000, mean(waits[1]) / 1000


def equals_by_arrival(seed: int, link_model: LinkModel) -> Outcome:
    with in_order_of_arrival():
        return equals(seed, link_model)


def inhuman(seed: int) -> Outcome:
    return equals(seed, LINKS[seed % len(LINKS)], Random(seed).choice((INHUMAN_MOVE_US, 2 * INHUMAN_MOVE_US)))


def ladder(seed: int, level: int) -> Outcome:
    """Seat 0 in the outcome is the higher level, wherever it sat."""
    return handicapped(seed, "spit", (level, level - 1), 0)


def handicapped(seed: int, game: str, levels: tuple[int, int], step: float) -> Outcome:
    """The first level gets the help, and is seat 0 in the outcome wherever it sat."""
    seat = 1 - seed % 2
    own, bot = levels[::-1] if seat else levels
    opening = GAMES[game].opening({"handicap": f"0:{step}" if seat else f"{step}:0"})
    outcome = play_out(World(GAMES[game], opening, seed=seed, own=[own], bots=[bot]))
    return outcome if outcome.winner is None else replace(outcome, winner=outcome.winner ^ seat)


def masher(seed: int) -> Outcome:
    world = World(SPIT, SPIT.opening({}), seed=seed, own=[None], bots=[4])
    Masher(world, world.host, taps_per_second=world.rng.uniform(6, 10))
    return play_out(world)


def race(seed: int, link_model: LinkModel, lead_us: int = 5000) -> Outcome:
    """Each reacts to the spit as their own screen shows it. Seat 0 in the outcome is the quicker."""
    opening = SPIT.opening({"deal": parse_deal(RACE_DEAL)})
    world = World(SPIT, opening, seed=seed, own=[None], guests=[None], link_model=link_model)
    quicker, reaction_us = seed % 2, world.rng.randrange(250_000, 700_000)
    people = {machine: Person(world, machine) for machine in world.machines}
    for person in people.values():
        person.press_after(2_000_000, SPACE)

    def react(machine: Machine) -> None:
        replica = people[machine].replica if machine in people else None
        if replica and replica.shown.state.phase is Phase.RACE:
            people.pop(machine).press_after(reaction_us + lead_us * (replica.seat != quicker), "a")

    world.after_step = react
    world.run(10_000_000)
    winner = ("8S", "6D").index(world.room.state.sides[0].top)
    return Outcome(int(winner != quicker), world.now)


def _pig_world(seed: int) -> World:
    rng = Random(seed)
    options: dict[str, Any] = {
        name: rng.choice(options_of("mudpig")[name].menu) for name in ("players", "mode", "order")
    }
    guests = rng.randint(1, options["players"] - 1)
    own, *others = (rng.randint(1, 5) for _ in range(options["players"]))
    opening, link_model = MUD_PIG.opening(options), rng.choice(LINKS)
    return World(
        MUD_PIG,
        opening,
        seed=seed,
        own=[own],
        guests=others[:guests],
        bots=others[guests:],
        link_model=link_model,
    )


def pig_table(seed: int) -> Outcome:
    return play_out(_pig_world(seed))


def pig_skill(seed: int) -> Outcome:
    """Two hands of `full`, level 5 in seat 0 against level 1. The seed picks which is counted."""
    opening = MUD_PIG.opening({"mode": "full", "hands": 2})
    world = World(MUD_PIG, opening, seed=seed // 2, own=[5], bots=[1])
    outcome = play_out(world)
    steps = read_record(bytes(world.journal), GAMES, "journal").steps
    winners = [line["winner"] for step in steps for line in MUD_PIG.report(step) if line["event"] == "hand"]
    return replace(outcome, winner=int(winners[seed % 2] != 0))


def faulty(seed: int) -> Outcome:
    if seed % 2:
        world = _pig_world(seed)
    else:
        link_model = Random(seed).choice((WIFI, *LINKS))
        world = World(
            SPIT, SPIT.opening({"rounds": 3}), seed=seed, own=[4], guests=[4], link_model=link_model
        )
    return _with_faults(world)


def faulty_race(seed: int, game: str, **options: object) -> Outcome:
    """At any step of the handicap."""
    rng, rules = Random(seed), GAMES[game]
    opening = rules.opening({"handicap": rng.choice(options_of(game)["handicap"].menu), **options})
    own, guest = rng.sample(LEVELS[1:], 2)
    return _with_faults(
        World(rules, opening, seed=seed, own=[own], guests=[guest], link_model=rng.choice(LINKS))
    )


def _with_faults(world: World) -> Outcome:
    world.run(PATIENCE_US, lambda: world.room.stage is Stage.PLAYING and not world.in_flight)
    return play_out(world, schedule_faults(world, mean_gap_us=8_000_000, most=6))
