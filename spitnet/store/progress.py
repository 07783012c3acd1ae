"""What the menu remembers. These are not settings, as no command goes by them."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from spitnet.rules.room import Level
from spitnet.store import files


class Progress(msgspec.Struct, frozen=True):
    version: int = 1
    has_done_tutorial: bool = False
    solo_game: str | None = None
    solo_level: Level | None = None


def load(home: Path) -> Progress:
    try:
        return msgspec.json.decode((home / "progress.json").read_bytes(), type=Progress)
    except (OSError, msgspec.DecodeError):
        return Progress()


def update(home: Path, **changes: Any) -> None:
    with suppress(OSError):  # a table will have warned of the disk
        files.replace_whole(home / "progress.json", msgspec.json.encode(replace(load(home), **changes)))
