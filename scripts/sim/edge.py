"""Where the host's small edge comes from. Races and moves are counted, as whole matches are too few."""

from collections import Counter
from functools import partial
from multiprocessing import Pool
from typing import Final

from sim.links import BAD_WIFI, STALLING, LinkModel
from sim.trials import PATIENCE_US, USUAL_MOVE_US, steady_inputs
from sim.world import World
from spitnet.games.racing.state import Play
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.games.spit.state import Shift
from spitnet.protocol.record import read_record

# The second has no jitter at all, and the third has it for everything but probes.
CASES: Final = (BAD_WIFI, LinkModel(100), LinkModel(100, 20, prompt_probes=True), STALLING)

Counts = Counter[tuple[int, str]]


def count(link_model: LinkModel, seed: int) -> Counts:
    inputs = steady_inputs(USUAL_MOVE_US)
    world = World(
        SPIT, SPIT.opening({}), seed=seed, own=[3], guests=[3], link_model=link_model, inputs=inputs
    )
    world.run(PATIENCE_US, lambda: world.host.record is not None)
    counts: Counts = Counter()
    for step in read_record(bytes(world.journal), GAMES, "journal").steps:
        if step.rival is not None:
            counts[step.rival, "races"] += 1
        elif isinstance(step.action, Play | Shift) and not step.rejection:
            counts[step.seat, "moves"] += 1
            counts[step.seat, "unseen_us"] += step.at - step.stamp
    return counts


def report(seeds: range) -> None:
    for link_model in CASES:
        with Pool() as pool:
            total: Counts = sum(pool.imap(partial(count, link_model), seeds, chunksize=8), Counter())
        races, moves = (total[0, what] + total[1, what] for what in ("races", "moves"))
        host_ms, guest_ms = (total[seat, "unseen_us"] / total[seat, "moves"] / 1000 for seat in (0, 1))
        print(
            f"{link_model}: the host won {total[0, 'races'] / races:.2%} of {races} races"
            f" (± {0.98 / races**0.5:.2%}), and made {total[0, 'moves'] / moves:.2%} of {moves} moves;"
            f" stamp to commit: host {host_ms:.1f} ms, guest {guest_ms:.1f} ms",
            flush=True,
        )
