"""What the benchmarks share: two real players at one table, and the way that figures are printed."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import median

from rig.proxy import Proxy
from rig.window import SPITNET, Window, environment
from spitnet.games.racing.cards import DECK


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def deal_for(seat: int, hand: Sequence[str], spit: str) -> str:
    """A one-pile round in which `seat` holds `hand`."""
    rest = [card for card in DECK if card not in (*hand, spit)]
    hands = [hand, [*rest[:15], spit, *rest[15:]]]
    return "\n".join(" ".join(cards) for cards in hands[:: -1 if seat else 1])


@contextmanager
def hosted(
    deal: str, speed: float = 10, command: str = SPITNET, more: Sequence[str] = ()
) -> Iterator[tuple[Window, int, Path]]:
    """A host in its lobby, its port and its data folder."""
    with scratch() as home:
        (home / "deal").write_text(deal)
        options = ["--bind", "127.0.0.1", "--port", "0", "--deal", str(home / "deal"), "--speed", str(speed)]
        with Window([command, "host", *options, *more], environment(home)) as host:
            yield host, int(host.wait_for(r"join 127\.0\.0\.1:(\d+)")[1]), home


@contextmanager
def lan_table(
    deal: str, round_trip_ms: float, speed: float = 10, command: str = SPITNET
) -> Iterator[tuple[Window, Window, Path]]:
    """A host, a guest and their data folder, with both in the lobby. Only a delay takes a proxy."""
    with (
        hosted(deal, speed, command) as (host, port, home),
        Proxy(port, round_trip_ms) if round_trip_ms else nullcontext() as proxy,
        Window(
            [command, "join", proxy.address if proxy else f"127.0.0.1:{port}", "--name", "Bo"],
            environment(home),
        ) as guest,
    ):
        guest.wait_for("press Space")
        yield host, guest, home


def spread(milliseconds: Sequence[float]) -> str:
    ordered = sorted(milliseconds)
    return (
        f"median {median(ordered):.2f} ms, p99 {ordered[len(ordered) * 99 // 100]:.2f} ms (n={len(ordered)})"
    )


def verdict(line: str, is_met: bool) -> bool:
    print(f"{line}: {'met' if is_met else 'MISSED'}", flush=True)
    return is_met
