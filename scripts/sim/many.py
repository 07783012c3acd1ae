"""Many matches at once under one host, with faults."""

from typing import Final

from sim.faults import schedule_faults
from sim.invariants import Broken, Inspector, require
from sim.links import LINKS
from sim.trials import PATIENCE_US, Outcome
from sim.world import World
from spitnet.games.registry import GAMES
from spitnet.host.table import Table
from spitnet.protocol.log import LogEntry
from spitnet.protocol.record import read_record

MATCHES: Final = 8


class InPairs:
    """The least that a `Policy` can be: each two who come play one match."""

    MOST_PEOPLE = 2 * MATCHES + 1

    def plan(self, now: int, table: Table) -> list[LogEntry]:
        waiting = [person.id for person in table.waiting()]
        return [table.pairing(table.gathering.setup, waiting[:2])] if waiting[1:] else []

    def moves_at(self, table: Table) -> None:
        return None

    def on_show(self, table: Table) -> None:
        return None

    def is_anybody_waiting(self, table: Table) -> bool:
        return False

    def free_seats(self, table: Table) -> int:
        return self.MOST_PEOPLE


def at_once(seed: int) -> Outcome:
    game = GAMES[list(GAMES)[seed % len(GAMES)]]
    opening = game.opening({"rounds": 1, "players": 2, "mode": "full"})
    world = World(game, opening, seed=seed, own=[3], is_watching=True, policy=InPairs())
    Inspector(world)
    guests = [world.add_guest(f"Guest {each}", 3, world.rng.choice(LINKS)) for each in range(2 * MATCHES)]
    try:
        world.run(PATIENCE_US, lambda: len(world.records) == MATCHES)
        require(not world.table.gathering.results, "the matches were not in play together")
        struck = schedule_faults(world, mean_gap_us=1_500_000, most=12)
        world.run(PATIENCE_US, lambda: all(each.record and each.is_running for each in world.machines))
        results, kept = world.table.gathering.results, world.host.records
        require(len(results) == MATCHES, "a match was not counted once")
        for guest in guests:
            ((match, record),) = guest.records.items()
            require(record == kept[match] == world.records[match], "somebody lacks the whole record")
            played = read_record(record, GAMES, "")
            require(guest.name in results[match].names, "somebody has another match's record")
            require(
                results[match].winner == played.start.players[played.winner or 0].name, "a result is wrong"
            )
    except Broken as broken:
        return Outcome(None, world.now, failure=str(broken))
    return Outcome(0, world.now, len(struck))
