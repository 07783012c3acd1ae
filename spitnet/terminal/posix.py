"""A terminal's input on Linux and macOS."""

import os
import select
import signal
import sys
from contextlib import suppress
from typing import Any, Final

import trio

assert sys.platform != "win32"

import termios  # noqa: E402
import tty  # noqa: E402

SIGNALS: Final[dict[int, str]] = {
    signal.SIGINT: "interrupt",
    signal.SIGTERM: "terminate",
    signal.SIGHUP: "terminate",
    signal.SIGQUIT: "terminate",
    signal.SIGTSTP: "suspend",
    signal.SIGCONT: "continue",
    signal.SIGWINCH: "resize",
}
KIND: Final = None  # as TERM says
_POLL_S: Final = 0.2


class Keyboard:
    def __init__(self, encoding: str) -> None:
        self.encoding = "utf-8" if encoding == "ascii" else encoding
        self._fd = sys.stdin.fileno()
        self._as_found: list[Any] | None = None

    def take(self) -> None:
        """Whatever was typed ahead is kept."""
        with suppress(termios.error):  # the window has closed, and SIGHUP will follow
            self._as_found = self._as_found or termios.tcgetattr(self._fd)
            tty.setcbreak(self._fd, termios.TCSANOW)
            modes = termios.tcgetattr(self._fd)
            # Ctrl-S is easily typed for a pile key, and would freeze the output.
            modes[tty.IFLAG] &= ~termios.IXON
            # Ctrl-Z would stop a parent script, and give the shell a terminal that was not yet put right.
            modes[tty.CC][termios.VSUSP] = os.fpathconf(self._fd, "PC_VDISABLE")
            termios.tcsetattr(self._fd, termios.TCSANOW, modes)

    def give_back(self) -> None:
        as_found, self._as_found = self._as_found, None
        with suppress(termios.error):
            if as_found:
                termios.tcsetattr(self._fd, termios.TCSADRAIN, as_found)

    def wait(self, timeout_s: float) -> bool:
        return bool(select.select([self._fd], [], [], timeout_s)[0])

    async def ready(self) -> None:
        if sys.platform == "linux":
            await trio.lowlevel.wait_readable(self._fd)
        else:  # kqueue refuses some terminal devices
            while not await trio.to_thread.run_sync(self.wait, _POLL_S, abandon_on_cancel=True):
                pass

    def read(self) -> bytes:
        if not (data := os.read(self._fd, 4096)):
            raise EOFError
        return data


def stop(*, is_typed: bool) -> None:
    """Returns after `fg`. Ctrl-Z stops the whole job, unless there is no shell to bring it back."""
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    if is_typed:
        os.killpg(os.getpgrp(), signal.SIGTSTP)
    else:
        os.kill(os.getpid(), signal.SIGSTOP)
    signal.signal(signal.SIGTSTP, handler)
