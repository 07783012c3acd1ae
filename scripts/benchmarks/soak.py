"""Headless matches between real processes, while links are cut, processes killed and strangers call."""

import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random
from typing import Final

import psutil

from benchmarks.stage import verdict
from rig.pair import Pair
from rig.proxy import Proxy

MATCHES: Final = 100
STRANGERS: Final = 200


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
        b"GET / HT",
        b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n",
        b"GET /elsewhere HTTP/1.1\r\nHost: localhost\r\n\r\n",
        b"GET /socket HTTP/1.1\r\nHost: localhost\r\nOrigin: http://elsewhere.example\r\n\r\n",
        b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 10_000,
        b"\x16\x03\x01",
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
