"""From a key to its finished frame, beside two solitaires that have no network to think of."""

import shutil
import sys
import time
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import median
from typing import Final, NamedTuple

import psutil

from benchmarks.baseline import BASELINE, baseline
from benchmarks.stage import deal_for, lan_table, scratch, spread, verdict
from rig.window import SPITNET, Window, environment
from spitnet.games.racing.faces import label

KEY_GAP_S: Final = 0.2
TURNS: Final = 8
# Dealt so that its cards play in this order, pile by pile, on a king.
RUN: Final = ("AH", "2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "TH", "JH", "QH", "KH", "AD", "2D")
RUN_KEYS: Final = "assdddffffggggg"
RUN_HAND: Final = [
    card for start, end in ((0, 1), (1, 3), (3, 6), (6, 10), (10, 15)) for card in RUN[start:end][::-1]
]
USUAL_MOVES: Final = 300


def _tap(window: Window, key: str, gap_s: float) -> tuple[float, list[tuple[float, bytes]]]:
    before = len(window.chunks)
    sent_at = window.send(key)
    time.sleep(gap_s)
    return sent_at, window.chunks[before:]


class Timing(NamedTuple):
    frame_ms: float
    frame_bytes: int
    face_ms: float | None  # until the card beneath shows its face, which takes the host's word


def _frame_of(window: Window, key: str, card: str, gap_s: float = KEY_GAP_S, beneath: bool = False) -> Timing:
    """Until the write that draws the card in its new place has been read."""
    before = len(window.chunks)
    sent_at, _ = _tap(window, key, gap_s)

    def first_with(*texts: str) -> tuple[float, bytes]:
        """A busy machine can make it later than the gap."""

        def found() -> list[tuple[float, bytes]]:
            return [each for each in window.chunks[before:] if all(t.encode() in each[1] for t in texts)]

        window.wait_until(found)
        return found()[0]

    read_at, data = first_with(label(card)[:-1], "▄")
    # The host's word also turns the pending card's mark into the player's name.
    face_at = first_with("▲")[0] if beneath else None
    return Timing(1000 * (read_at - sent_at), len(data), face_at and 1000 * (face_at - sent_at))


def _solitaire(command: Sequence[str], warm_up: str, key: str) -> list[float]:
    with scratch() as home, Window(command, environment(home), (100, 40)) as window:
        time.sleep(2)
        window.type(*warm_up)
        taps = [_tap(window, key, KEY_GAP_S) for _ in RUN]
    return [1000 * (chunks[-1][0] - sent_at) for sent_at, chunks in taps if chunks]


def plays(
    seat: int,
    round_trip_ms: float,
    command: str = SPITNET,
    matches: int = 1,
    size: tuple[int, int] = (80, 24),
) -> list[Timing]:
    frames = []
    with lan_table(deal_for(seat, RUN_HAND, "KC"), round_trip_ms, command=command) as (*windows, _):
        windows[seat].resize(*size)
        for _match in range(matches):
            for window in windows:
                window.type(" ")
            windows[seat].wait_for("K♣")
            time.sleep(KEY_GAP_S)
            frames += [
                _frame_of(windows[seat], key, card, beneath=key == after)
                for key, after, card in zip(RUN_KEYS, RUN_KEYS[1:] + " ", RUN, strict=True)
            ]
            for window in windows:
                window.wait_for("wins")
    return frames


def key_to_frame() -> bool:
    """The programs take turns, so that the machine's load falls on all alike."""
    soliterm = [
        str(Path(sys.executable).with_name("soliterm")),
        "--deal",
        "klondike:d1:1",
        "--no-animation",
        "--no-sync",
    ]
    if not (in_c := shutil.which("ttysolitaire") or shutil.which("/usr/games/ttysolitaire")):
        raise SystemExit("Install tty-solitaire first.")
    python_ms: list[float] = []
    c_ms: list[float] = []
    timings: dict[tuple[int, int], list[Timing]] = {case: [] for case in product((0, 1), (0, 100))}
    large: list[Timing] = []
    for _ in range(TURNS):
        large += plays(0, 0, size=(200, 55))
        python_ms += _solitaire(soliterm, "", "d")
        c_ms += _solitaire([in_c, "--passes", "99"], " ", " ")
        for case, found in timings.items():
            found += plays(*case)
    print(f"soliterm: {spread(python_ms)}\ntty-solitaire: {spread(c_ms)}")
    results = []
    for (seat, round_trip_ms), found in timings.items():
        times, sizes, faces = zip(*found, strict=True)
        ratio = median(times) / median(c_ms)
        line = (
            f"{('host', 'guest')[seat]}, {round_trip_ms} ms: {spread(times)}, {ratio:.2f} of tty-solitaire's"
        )
        results.append(verdict(f"{line}; target 2.5", ratio <= 2.5))
        if round_trip_ms:  # with none, the confirmation can arrive in the same read
            results.append(verdict(f"  largest frame {max(sizes)} bytes; target 2000", max(sizes) <= 2000))
        else:
            face_ms = median(filter(None, faces))
            line = f"  uncovered face: {face_ms:.2f} ms, {face_ms / median(python_ms):.2f} of soliterm's"
            results.append(verdict(f"{line}; target 0.75", face_ms <= 0.75 * median(python_ms)))
    large_ms, small_ms = (median(each.frame_ms for each in found) for found in (large, timings[0, 0]))
    line = f"host, 200 by 55: {large_ms:.2f} ms, {large_ms / small_ms:.2f} of 80 by 24's; target 1.5"
    return verdict(line, large_ms <= 1.5 * small_ms) and all(results)


def against_baseline() -> bool:
    """In turns, so that the machine's load falls on both alike."""
    results = []
    with baseline() as old:
        for seat, who in enumerate(("host", "guest")):
            times: dict[str, list[float]] = {SPITNET: [], old: []}
            for command in [SPITNET, old, old, SPITNET] * 3:
                times[command] += [each.frame_ms for each in plays(seat, 0, command)]
            now, then = map(median, times.values())
            line = f"{who}'s key to frame: {now:.2f} ms, {now / then:.2f} of {BASELINE}'s; target 1.1"
            results.append(verdict(line, now <= 1.1 * then))
    return all(results)


def long_match() -> bool:
    """The host moves a card to a gap and back, for ten times the moves of a usual match."""
    with lan_table(deal_for(0, ["5H", "9H"], "KC"), 0) as (host, guest, home):
        for window in host, guest:
            window.type(" ")
        host.wait_for("K♣")
        process, tenths = psutil.Process(host.process.pid), []
        for _ in range(10):
            times = [_frame_of(host, "zc"[move % 2], "5H", 0.04)[0] for move in range(USUAL_MOVES)]
            journal = next(home.glob("data/spitnet/unfinished/*/*.spitnet"))
            tenths.append((median(times), process.memory_info().rss // 1000, journal.stat().st_size // 1000))
    (first_ms, first_kb, first_record_kb), (last_ms, last_kb, last_record_kb) = tenths[0], tenths[-1]
    grown_kb, record_kb = last_kb - first_kb, last_record_kb - first_record_kb
    is_steady = verdict(
        f"first 300 moves {first_ms:.2f} ms, last 300 {last_ms:.2f} ms", last_ms < 1.2 * first_ms
    )
    # The allocator takes memory from the system 256 kB at a time.
    return (
        verdict(f"memory grew {grown_kb} kB, the record {record_kb} kB", grown_kb <= record_kb + 262)
        and is_steady
    )
