"""Start-up time, and what a table costs while nobody moves."""

import sys
import time
from statistics import median
from typing import Final

import psutil

from benchmarks.stage import lan_table, scratch, verdict
from rig.window import SPITNET, Window, environment
from sim.trials import RACE_DEAL

LAUNCHES: Final = 41
IDLE_S: Final = 30


def launch_ms(command: list[str], first_words: str, answers_queries: bool = True) -> float:
    with scratch() as home, Window(command, environment(home), answers_queries=answers_queries) as window:
        window.wait_until(lambda: window.first_read_of(first_words))
        return 1000 * ((window.first_read_of(first_words) or 0) - window.launched_at)


def start_up() -> bool:
    launches = {
        "imports": ([sys.executable, "-c", "import trio, blessed, msgpack; print('imported')"], "imported"),
        "menu": ([SPITNET], "Settings"),
        "solo": ([SPITNET, "solo"], "help"),
        "host": ([SPITNET, "host", "--bind", "127.0.0.1", "--port", "0"], "help"),
    }
    rounds = [[launch_ms(*launch) for launch in launches.values()] for _ in range(LAUNCHES)]
    print(f"importing trio, blessed and msgpack: {median(times[0] for times in rounds):.0f} ms")
    # Each is compared within its own round, as the machine's speed drifts.
    ratios = {
        name: median(times[at] / times[0] for times in rounds) for at, name in enumerate(launches) if at
    }
    results = [
        verdict(f"{name}: {ratio:.2f} times that; target 1.25", ratio <= 1.25)
        for name, ratio in ratios.items()
    ]
    silent_ms = median(launch_ms(*launches["menu"], answers_queries=False) for _ in range(5))
    return verdict(
        f"a terminal that answers nothing: {silent_ms:.0f} ms; target 1000", silent_ms < 1000
    ) and all(results)


def idle() -> bool:
    with lan_table(RACE_DEAL, 20) as (*windows, _):
        for window in windows:
            window.send(" ")
        windows[1].wait_for("K♣")
        processes = [psutil.Process(window.process.pid) for window in windows]
        before = [sum(process.cpu_times()[:2]) for process in processes]
        time.sleep(IDLE_S)
        results = []
        for who, process, used in zip(("host", "guest"), processes, before, strict=True):
            share, megabytes = (sum(process.cpu_times()[:2]) - used) / IDLE_S, process.memory_info().rss / 1e6
            line = f"{who}: {share:.2%} of a core, {megabytes:.1f} MB; target 0.5% and 50 MB"
            results.append(verdict(line, share <= 0.005 and megabytes < 50))
    return all(results)
