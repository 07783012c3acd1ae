"""The records that this machine's tables have yet to deliver. Any later table that listens takes them on."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Final

import msgspec

from spitnet.host.deliveries import MOST_DEBTS
from spitnet.protocol.record import MAX_RECORD_BYTES
from spitnet.protocol.writes import Debt
from spitnet.store import files, records
from spitnet.text.problem import Problem

SIGNATURE: Final = b"spitnet owed 1\n"
# A guest who hasn't come back by then won't. The record itself stays.
KEPT_S: Final = 7 * 86_400


def _path(home: Path, debt: Debt) -> Path:
    return home / "owed" / f"{debt.match[:16].hex()}-{debt.seat}.owed"


def add(home: Path, debt: Debt) -> None:
    files.replace_whole(_path(home, debt), SIGNATURE + msgspec.msgpack.encode(debt))


def settle(home: Path, debt: Debt) -> None:
    _path(home, debt).unlink(missing_ok=True)


def load(home: Path) -> dict[Debt, bytes]:
    """Each with its record, the oldest first."""
    owed: dict[Debt, bytes] = {}
    for path in files.newest_first(home / "owed", "*.owed"):
        with suppress(OSError, Problem, msgspec.DecodeError):
            if time.time() - path.stat().st_mtime > KEPT_S:
                path.unlink()
            elif len(owed) < MOST_DEBTS:
                debt = msgspec.msgpack.decode(path.read_bytes().removeprefix(SIGNATURE), type=Debt)
                owed[debt] = files.read_bytes(records.path_of(home, debt.match), MAX_RECORD_BYTES)
    return dict(reversed(owed.items()))
