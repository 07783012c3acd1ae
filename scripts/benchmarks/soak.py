"""Headless matches between real processes, while links are cut, processes killed and strangers call."""

import socket
import subprocess
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from typing import Final

import psutil

from benchmarks.stage import scratch, verdict
from rig.proxy import Proxy
from rig.window import SPITNET, environment
from spitnet.games.catalogue import GAMES
from spitnet.store import records

MATCHES: Final = 100
STRANGERS: Final = 200
PATIENCE_S: Final = 150


class Pair:
    """A headless host and guest. Each writes a record, and at the end the two must be the same."""

    def __init__(self, speed: int, host_prefix: Sequence[str] = (), guest_prefix: Sequence[str] = ()) -> None:
        self.running = ExitStack()
        self._home = self.running.enter_context(scratch())
        self._speed, self._prefixes = speed, {"host": host_prefix, "guest": guest_prefix}
        self.processes: dict[str, subprocess.Popen[str]] = {}

    def record(self, who: str) -> Path:
        return self._home / f"{who}.spitnet"

    def start(self, who: str, *arguments: str) -> None:
        play = "--headless", "--bot", "4", "--speed", str(self._speed), "--record", str(self.record(who))
        command = [*self._prefixes[who], SPITNET, *arguments, *play]
        process = subprocess.Popen(
            command, env=environment(self._home / who), stdout=subprocess.PIPE, text=True
        )
        self.processes[who] = self.running.enter_context(process)
        self.running.callback(process.kill)

    def host(self, *arguments: str) -> int:
        self.start("host", *arguments)
        assert self.processes["host"].stdout is not None
        return int(self.processes["host"].stdout.readline().split()[-1])

    def kill(self, who: str) -> None:
        self.processes[who].kill()
        self.processes[who].wait()

    def play_for(self, more_bytes: int) -> bytes | None:
        """Waits for the record to grow, and returns it; or None if the match ends first."""
        path, give_up_at = self.record("host"), time.monotonic() + PATIENCE_S
        wanted = more_bytes + (path.stat().st_size if path.exists() else 0)
        while self.processes["host"].poll() is None and time.monotonic() < give_up_at:
            if path.exists() and path.stat().st_size >= wanted:
                record = records.load(path, GAMES)
                return record.data if record.winner is None else None
            time.sleep(0.005)
        return None

    def ends_well(self, so_far: bytes = b"") -> bool:
        outputs = [process.communicate(timeout=PATIENCE_S)[0] for process in self.processes.values()]
        if any(process.returncode for process in self.processes.values()):
            return False
        mine, theirs = (records.load(self.record(who), GAMES) for who in self.processes)
        is_agreed = len({output.splitlines()[-1] for output in outputs}) == 1
        return (
            is_agreed
            and mine.winner is not None
            and mine.data == theirs.data
            and mine.data.startswith(so_far)
        )


def _faulty_match(seed: int) -> tuple[bool, list[str]]:
    rng, pair, struck, so_far = Random(seed), Pair(speed=25), [], b""
    game = ("--game", "mudpig", "--mode", "full", "--hands", "4") if seed % 2 else ("--rounds", "3")
    with pair.running:
        proxy = pair.running.enter_context(
            Proxy(pair.host("host", "--bind", "127.0.0.1", "--port", "0", *game), 4)
        )
        pair.start("guest", "join", proxy.address)
        for fault in rng.sample(("cut", "stall", "host killed", "guest killed"), 3):
            if (record := pair.play_for(rng.randrange(1000, 3000))) is None:
                break
            so_far = record
            struck.append(fault)
            if fault == "cut":
                proxy.cut()
            elif fault == "stall":
                proxy.stall()
                time.sleep(rng.uniform(0.5, 3))
                proxy.flow()
            elif fault == "host killed":
                pair.kill("host")
                pair.host("resume")
            else:
                pair.kill("guest")
                pair.start("guest", "join", proxy.address)
        return pair.ends_well(so_far), struck


def cuts_and_kills() -> bool:
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(_faulty_match, range(MATCHES)))
    lost = [seed for seed, (is_whole, _) in enumerate(results) if not is_whole]
    faults = dict(Counter(fault for _, struck in results for fault in struck))
    return verdict(f"{MATCHES} matches with {faults}; lost or diverged: {lost}; target none", not lost)


def strangers() -> bool:
    rng, pair, peak = Random(0), Pair(speed=10), 0
    junk = (
        b"",
        b"GET / HTTP/1.1\r\n\r\n",
        b"SSH-2.0-OpenSSH\r\n",
        rng.randbytes(100_000),
        b"\0\0\7\0half a frame",
    )
    with pair.running:
        port = pair.host("host", "--bind", "127.0.0.1", "--port", "0", "--rounds", "5")
        pair.start("guest", "join", f"127.0.0.1:{port}")
        host, waves = psutil.Process(pair.processes["host"].pid), 0
        while waves < 10 and pair.play_for(1500):
            waves += 1
            with ExitStack() as callers, suppress(psutil.Error):
                for number in range(STRANGERS):
                    with suppress(OSError):
                        caller = callers.enter_context(
                            socket.create_connection(("127.0.0.1", port), timeout=2)
                        )
                        caller.sendall(junk[number % len(junk)])
                    peak = max(peak, host.memory_info().rss)
                time.sleep(0.3)
        line = f"{waves} waves of {STRANGERS} strangers: the host peaked at {peak / 1e6:.1f} MB; target 80"
        return verdict(line, pair.ends_well() and waves > 0 and peak < 80e6)
