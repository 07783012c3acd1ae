"""A program in a pseudo-terminal, read through a terminal emulator."""

import fcntl
import os
import pty
import re
import struct
import subprocess
import sys
import termios
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final, Self

import pyte

SPITNET: Final = str(Path(sys.executable).with_name("spitnet"))
PATIENCE_S: Final = 30
_CONTROL_STRING: Final = re.compile(rb"\x1bP.*?\x1b\\|\x1b\[(>q|<u)")  # pyte would print these


def environment(home: Path, **more: str) -> dict[str, str]:
    """A player's, with settings and data of its own under `home`."""
    kept = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    folders = {"XDG_CONFIG_HOME": str(home / "config"), "XDG_DATA_HOME": str(home / "data")}
    return {**kept, **folders, "TERM": "xterm-256color", "LANG": "C.UTF-8", "LOGNAME": "Ann", **more}


class Window:
    def __init__(
        self,
        command: Sequence[str | Path],
        env: Mapping[str, str],
        size: tuple[int, int] = (80, 24),
        answers_queries: bool = True,
    ) -> None:
        self._master, self._slave = pty.openpty()
        self._answers_queries = answers_queries
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._emulated = 0
        self._arrived = threading.Condition()
        self.chunks: list[tuple[float, bytes]] = []  # each read, with when it came
        self.resize(*size)
        self.first_modes = self.modes
        self.launched_at = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            env=env,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._slave)
        self._reader.join(5)
        os.close(self._master)

    def _read(self) -> None:
        with suppress(OSError):
            while data := os.read(self._master, 65536):
                with self._arrived:
                    self.chunks.append((time.perf_counter(), data))
                    self._arrived.notify_all()
                if self._answers_queries and b"\x1b[6n" in data:
                    os.write(self._master, b"\x1b[1;1R" * data.count(b"\x1b[6n"))

    @property
    def modes(self) -> list[object]:
        return list(termios.tcgetattr(self._master))

    @property
    def foreground(self) -> int:
        """The process group that has the terminal."""
        return os.tcgetpgrp(self._master)

    @property
    def output(self) -> bytes:
        return b"".join(data for _, data in self.chunks)

    @property
    def screen(self) -> pyte.Screen:
        """Emulated only when asked for, so that reading stays quick enough to be timed."""
        fresh = self.chunks[self._emulated :]
        self._emulated += len(fresh)
        output = _CONTROL_STRING.sub(b"", b"".join(data for _, data in fresh))
        # pyte has no alternate screen, so whatever is printed on leaving would land on the last frame.
        self._stream.feed(output.replace(b"\x1b[?1049l", b"\x1b[H\x1b[2J"))
        return self._screen

    @property
    def text(self) -> str:
        screen = self.screen
        rows = ("".join(screen.buffer[y][x].data for x in range(screen.columns)) for y in range(screen.lines))
        return "\n".join(row.rstrip() for row in rows)

    def first_read_of(self, text: str) -> float | None:
        return next((read_at for read_at, data in self.chunks if text.encode() in data), None)

    def send(self, keys: str | bytes) -> float:
        sent_at = time.perf_counter()
        os.write(self._master, keys.encode() if isinstance(keys, str) else keys)
        return sent_at

    def type(self, *keys: str) -> None:
        """At a pace that is neither auto-repeat nor a paste."""
        for key in keys:
            self.send(key)
            time.sleep(0.3 if key == "\x1b" else 0.14)

    def pick(self, label: str) -> None:
        """A line of a menu."""
        self.wait_for(label)
        for _ in range(50):
            if f"▸ {label}" in (before := self.text):
                return self.type("\r")
            self.send("\x1b[B")
            self.wait_until(lambda: self.text != before)
        raise TimeoutError(self.text)

    def click(self, x: int, y: int) -> None:
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, columns: int, lines: int) -> None:
        self.screen.resize(lines, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def wait_until(self, condition: Callable[[], object], timeout_s: float = PATIENCE_S) -> None:
        give_up_at = time.monotonic() + timeout_s
        while True:
            count = len(self.chunks)
            if condition():
                return
            if time.monotonic() > give_up_at:
                raise TimeoutError(f"the screen stayed at:\n{self.text}")
            with self._arrived:
                self._arrived.wait_for(lambda: len(self.chunks) > count, 0.1)  # noqa: B023

    def wait_for(self, pattern: str, timeout_s: float = PATIENCE_S) -> re.Match[str]:
        found: list[re.Match[str]] = []

        def is_found() -> bool:
            found.extend(re.finditer(pattern, self.text))
            return bool(found)

        self.wait_until(is_found, timeout_s)
        return found[0]

    def wait_for_exit(self) -> int:
        return self.process.wait(PATIENCE_S)
