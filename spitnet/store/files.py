"""Where things are kept, and how they are read and written whole."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Final

import platformdirs

from spitnet.text.problem import WrongInput

if TYPE_CHECKING:
    from filelock import BaseFileLock

# A file server's clock may run a little ahead of this machine's.
CLOCK_SLACK_NS: Final = 10 * 10**9
_OUR_SIGNATURES: Final = b"spitnet journal\n", b"spitnet seat ", b"spitnet owed "


def _folder(find: Callable[..., Path]) -> Path:
    try:
        return find("spitnet", appauthor=False)
    except RuntimeError:  # there is no home folder
        return Path(_stand_in().name)


@cache
def _stand_in() -> TemporaryDirectory[str]:
    """It is removed as the program ends."""
    return TemporaryDirectory(prefix="spitnet-")


def has_home() -> bool:
    """Without one, nothing outlasts this run."""
    try:
        platformdirs.user_data_path("spitnet")
        platformdirs.user_config_path("spitnet")
    except RuntimeError:
        return False
    return True


def data_folder(*parts: str) -> Path:
    return _folder(platformdirs.user_data_path).joinpath(*parts)


def settings_file() -> Path:
    return _folder(platformdirs.user_config_path) / "settings.toml"


def cause(error: OSError) -> str:
    return error.strerror or type(error).__name__


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise WrongInput("file.unreadable", file=path, cause=cause(error)) from None
    if len(data) > limit:
        raise WrongInput("file.too_big", file=path, kilobytes=limit // 1024)
    return data


def read_text(path: Path, limit: int) -> str:
    try:
        text = read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise WrongInput("file.not_utf8", file=path) from None
    if "\0" in text:  # UTF-16 with no mark is, by accident, valid UTF-8
        raise WrongInput("file.not_utf8", file=path)
    return text


def private(path: str, flags: int) -> int:
    """An opener for files that hold seat tokens or unseen cards."""
    return os.open(path, flags, 0o600)


def replace_whole(path: Path, data: bytes | bytearray) -> None:
    """A reader, or a crash, finds the old contents or the new, and nothing between."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with open(draft, "wb", opener=private) as file:
            file.write(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def claim(path: Path) -> "BaseFileLock | None":
    """Marks a file as this process's until it lets go or dies. None if a living process has it."""
    import filelock  # slow to import, and not needed for the first screen

    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(path.with_suffix(".lock"), timeout=0)
        lock.acquire()
    except filelock.Timeout:
        return None
    return lock


def newest_first(folder: Path, *patterns: str) -> list[Path]:
    """A date in the future came from a wrong clock, so such files count as the oldest."""
    dated, horizon = [], time.time_ns() + CLOCK_SLACK_NS
    for path in (path for pattern in patterns for path in folder.glob(pattern)):
        try:
            date = path.stat().st_mtime_ns
            dated.append((date <= horizon, date, path))
        except OSError:
            continue  # another spitnet has just removed it
    return [path for *_, path in sorted(dated, reverse=True)]


def prune(folder: Path, pattern: str, most: int, newest: Path) -> None:
    for old in [path for path in newest_first(folder, pattern) if path != newest][most - 1 :]:
        with suppress(OSError):
            old.unlink()
            old.with_suffix(".lock").unlink()


def check_not_ours(path: Path, option: str) -> None:
    """For a file that a flag asks to have written."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                is_ours = file.read(16).startswith(_OUR_SIGNATURES)
            named = (settings_file(), data_folder("statistics.sqlite"))
            kept = (
                *data_folder("matches").glob("*"),
                *data_folder("parties").glob("*"),
                *data_folder("unfinished").glob("*/*"),
            )
            if is_ours or any(other.exists() and path.samefile(other) for other in (*named, *kept)):
                raise WrongInput("file.is_ours", file=path, option=option)


def check_writable(path: Path, option: str) -> None:
    """Fails now rather than after a match, and changes nothing."""
    is_new = not os.path.lexists(path)
    check_not_ours(path, option)
    try:
        with path.open("ab", buffering=0) as file:
            file.write(b"")  # a device that takes no writes says so here
        if is_new:
            path.unlink()
    except OSError as error:
        raise WrongInput("file.unwritable", file=path, cause=cause(error), option=option) from None
