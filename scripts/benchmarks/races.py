"""Staged races between two real processes. Each reacts to the spit as its own screen shows it."""

import time
from typing import Final

from benchmarks.stage import lan_table, verdict
from sim.trials import RACE_DEAL

RACES: Final = 25
REACTION_S, LEAD_S = 0.4, 0.010


def _race(quicker: int, round_trip_ms: float) -> tuple[bool, float]:
    """Whether the quicker player won, and how far the margin shown was from the true one."""
    with lan_table(RACE_DEAL, round_trip_ms, speed=20) as (*windows, _):
        for window in windows:
            window.send(" ")
        windows[1].wait_until(lambda: windows[1].first_read_of("K♣"))
        seen = [window.first_read_of("K♣") or 0 for window in windows]
        reactions = [0.0, 0.0]
        for due, seat in sorted(
            (seen[seat] + REACTION_S + LEAD_S * (seat != quicker), seat) for seat in (0, 1)
        ):
            time.sleep(max(0, due - time.perf_counter()))
            reactions[seat] = windows[seat].send("a") - seen[seat]
        time.sleep(0.05)
        shown = windows[0].wait_for(r"(Ann|Bo) was (\d+) ms quicker|Dead heat")
    lead_ms = 1000 * (reactions[1 - quicker] - reactions[quicker])
    has_won = shown[1] == ("Ann", "Bo")[quicker]
    return has_won, abs(int(shown[2] or 0) * (1 if has_won else -1) - lead_ms)


def staged_races() -> bool:
    results = []
    for round_trip_ms in 20, 300:
        for quicker, who in enumerate(("host", "guest")):
            wins, errors = zip(*(_race(quicker, round_trip_ms) for _ in range(RACES)), strict=True)
            line = f"{who} 10 ms quicker, {round_trip_ms} ms: won {sum(wins)} of {RACES}"
            line += f", margin out by {max(errors):.1f} ms at most; target 95% and 5 ms"
            results.append(verdict(line, sum(wins) >= 0.95 * RACES and max(errors) <= 5))
    return all(results)
