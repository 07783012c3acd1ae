"""Parties on the real host: how much people play, whether faults spoil the count, and whether it is fair."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing import Pool
from random import Random
from typing import Any, Final, NamedTuple

from sim import faults
from sim.invariants import Broken, Inspector, require
from sim.links import BAD_WIFI, LINKS, WIFI, LinkModel
from sim.trials import PATIENCE_US, USUAL_MOVE_US, Outcome, steady_inputs
from sim.world import Machine, World
from spitnet.games.registry import GAMES, input_of
from spitnet.host.gathering import new_party
from spitnet.host.party_clock import MINUTE_US
from spitnet.player.controls import AnyInput
from spitnet.protocol import wire
from spitnet.protocol.record import read_record
from spitnet.rules.game import LEVELS

LOOK_EVERY_US: Final = 250_000


def party_of(
    seed: int,
    levels: Sequence[int | None],
    minutes: float,
    game: str = "speed",
    links: Sequence[LinkModel] = (WIFI,),
    inputs: Callable[[str], AnyInput] = input_of,
) -> World:
    """It starts by itself. The guests take the links in turn."""
    party = new_party(Random(seed), round(minutes * MINUTE_US), len(levels) or None)
    world = World(GAMES[game], None, seed=seed, own=[None], party=party, inputs=inputs)
    for number, level in enumerate(levels):
        world.add_guest(f"Guest {number}", level, links[number % len(links)])
    return world


def results_of(world: World) -> Any:
    world.run(world.now + PATIENCE_US, lambda: world.ranking is not None)
    require(world.ranking, "the party never ended")
    return json.loads(world.ranking or b"")


class Busyness(NamedTuple):
    share: float  # of the clock that people spent in a match, in per cent
    longest_wait_s: float  # of somebody who was free while another was


def busyness(seed: int, people: int, minutes: float = 10, game: str = "speed") -> Busyness:
    world = party_of(seed, Random(seed).choices(LEVELS, k=people), minutes, game)
    table, playing, looks, longest_us = world.table, 0, 0, 0
    waits = Counter[int]()
    world.run(PATIENCE_US, lambda: table.is_party_on)
    while table.clock.left_us(world.host.now()) > 0:
        world.run(world.now + LOOK_EVERY_US)
        looks += 1
        playing += sum(match.room.is_in_match for match, _ in table.seats.values())
        free = [each.id for each in table.waiting()]
        waits = Counter({each: waits[each] + LOOK_EVERY_US * (len(free) > 1) for each in free})
        longest_us = max([longest_us, *waits.values()])
    return Busyness(100 * playing / looks / people, longest_us / 1e6)


def near_and_far(seed: int, minutes: float = 10) -> tuple[int, int]:
    """Of the matches between a near guest and a far one: how many the nearer won, and how many there were."""
    world = party_of(seed, [3] * 12, minutes, links=(WIFI, BAD_WIFI), inputs=steady_inputs(USUAL_MOVE_US))
    near = {guest.name for guest in world.guests[::2]}
    mixed = [
        each
        for each in results_of(world)["matches"]
        if each["winner"] and len(near & set(each["players"])) == 1
    ]
    return sum(each["winner"] in near for each in mixed), len(mixed)


def faulty(seed: int, people: int = 16, minutes: float = 2) -> Outcome:
    """With cuts, sleeps, killed hosts and guests, two idlers, two latecomers and a board."""
    rng = Random(seed)
    world = party_of(seed, rng.choices(LEVELS[1:], k=people), minutes, list(GAMES)[seed % len(GAMES)], LINKS)
    Inspector(world)
    world.tap = partial(_eavesdrop, world)
    for name, level in ("Idle 1", None), ("Idle 2", None), ("Late 1", 3), ("Late 2", 3):
        world.at(rng.randrange(round(minutes * MINUTE_US / 2)), partial(world.add_guest, name, level, WIFI))
    world.add_guest("Board", None, WIFI, "board")
    world.run(PATIENCE_US, lambda: world.table.is_party_on)
    struck = faults.schedule_faults(world, mean_gap_us=3_000_000, most=12, host_share=0.25)
    try:
        results = results_of(world)
        world.run(world.now + PATIENCE_US, lambda: len(struck) == 12)
        world.run(world.now + 40_000_000)
        _check(world, results)
    except Broken as broken:
        return Outcome(None, world.now, failure=str(broken))
    return Outcome(0, world.now, len(struck))


def _check(world: World, results: Any) -> None:
    """The count is made again, from the records alone."""
    records = [read_record(bytes(data), GAMES, "") for data in world.records.values()]
    won = {
        each.start.match_id.hex(): each.start.players[each.winner].name
        for each in records
        if each.winner is not None
    }
    listed = [(each["id"], each["winner"]) for each in results["matches"] if each["winner"]]
    require(won and sorted(listed) == sorted(won.items()), "a finished match was not counted once")
    wins, losses, forfeits = Counter[str](), Counter[str](), set[tuple[str, str]]()
    for record in (each for each in records if each.winner is not None):
        names, winner = [player.name for player in record.start.players], won[record.start.match_id.hex()]
        losses.update(name for name in names if name != winner)
        gave_up = {(winner, names[seat]) for seat in record.resigned}
        wins[winner] += len(gave_up) < len(names) - 1 or not gave_up <= forfeits
        forfeits |= gave_up
    standings = [(each["place"], each["name"], each["wins"], each["losses"]) for each in results["standings"]]
    require(all(row[2:] == (wins[row[1]], losses[row[1]]) for row in standings), "a score is wrong")
    for machine in world.machines:
        status = machine.peer.endpoint.status()
        members = status.roster.members if status.roster else ()
        shown = [
            (each.rank, each.name, each.standing.wins, each.standing.losses) for each in members if each.rank
        ]
        require(sorted(shown) == sorted(standings), "the screens disagree on the ranking")
        require(status.party and status.party.champion == standings[0][1], "the screens name two champions")


def _eavesdrop(world: World, receiver: Machine, data: bytes) -> None:
    """On what a guest is sent. `Inspector` checks each view against the seat that it was sent for."""
    for body in wire.FrameReader(len(data)).feed(data) if receiver is not world.host else ():
        if (message := wire.unpack(body, {"event": dict, "part": dict})) is None:
            continue
        require(receiver.role != "board", "the board was sent cards")
        match = message["match"]
        gathering = world.table.gathering
        pairing, result = gathering.pairings.get(match), gathering.results.get(match)
        names = result.names if result else gathering.names(pairing) if pairing else [receiver.name]
        require(receiver.name in names, "a guest was sent another match's cards")


def report(seed: int, runs: int | None) -> bool:
    is_met = True
    with Pool() as pool:
        for people, parties in (8, 20), (17, 10), (32, 4), (100, 2):
            found = pool.map(partial(busyness, people=people), range(seed, seed + (runs or parties)), 1)
            share, wait_s = (
                sum(each.share for each in found) / len(found),
                max(each.longest_wait_s for each in found),
            )
            is_met &= (is_good := share >= 70 and wait_s <= 20)
            print(
                f"{people} people, {len(found)} parties: {share:.1f}% of the clock in a match;"
                f" the longest wait {wait_s:.1f} s; targets 70 and 20 {'met' if is_good else 'MISSED'}",
                flush=True,
            )
    return is_met


def report_fairness(seed: int, matches: int) -> bool:
    won = played = 0
    with Pool() as pool:
        for near_won, count in pool.imap(near_and_far, range(seed, seed + matches)):
            won, played = won + near_won, played + count
            if played >= matches:
                break
    is_met = abs(100 * won / played - 50) <= 2.5
    print(
        f"within parties, the nearer won {won / played:.2%} of {played};"
        f" target 47.5 to 52.5 {'met' if is_met else 'MISSED'}"
    )
    return is_met
