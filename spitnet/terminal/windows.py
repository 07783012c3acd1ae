"""A console's input on Windows.

It is read as records, not as a file. A file would be in a code page, end at Ctrl-Z, and lack resizes.
"""

import codecs
import signal
import sys
from typing import Final

import trio

assert sys.platform == "win32"

import msvcrt  # noqa: E402

from jinxed import win32  # noqa: E402

SIGNALS: Final[dict[int, str]] = {
    signal.SIGINT: "interrupt",
    signal.SIGTERM: "terminate",
    signal.SIGBREAK: "terminate",
}
KIND: Final = "xterm-256color"  # whatever TERM a Unix-like shell has left
_POLL_S: Final = 0.2
_RESIZED: Final = "\x1b[48;0;0;0;0t"  # as a terminal reports it in band
_INPUT_MODE: Final = (
    win32.ENABLE_PROCESSED_INPUT
    | win32.ENABLE_VIRTUAL_TERMINAL_INPUT
    | win32.ENABLE_WINDOW_INPUT
    | win32.ENABLE_MOUSE_INPUT
    | win32.ENABLE_EXTENDED_FLAGS  # without quick edit, in which a click selects text and freezes the output
)
_OUTPUT_MODE: Final = win32.ENABLE_PROCESSED_OUTPUT | win32.ENABLE_VIRTUAL_TERMINAL_PROCESSING
_ALT: Final = 0x12
# By virtual key, for a console that gives these no characters.
_SEQUENCES: Final = {0x1B: "\x1b", 0x25: "\x1b[D", 0x26: "\x1b[A", 0x27: "\x1b[C", 0x28: "\x1b[B"}


class Keyboard:
    def __init__(self, encoding: str) -> None:
        self.encoding = "utf-8"
        self._console = win32.ConsoleInput(sys.stdin.fileno())
        self._screen = msvcrt.get_osfhandle(sys.stdout.fileno())
        self._utf16 = codecs.getincrementaldecoder("utf-16-le")("ignore")  # an emoji is two records
        self._as_found: dict[int, int] = {}

    def take(self) -> None:
        handles = self._console.handle, self._screen
        self._as_found = self._as_found or {handle: win32.get_console_mode(handle) for handle in handles}
        win32.set_console_mode(self._console.handle, _INPUT_MODE)
        win32.set_console_mode(self._screen, self._as_found[self._screen] | _OUTPUT_MODE)

    def give_back(self) -> None:
        while self._as_found:
            win32.set_console_mode(*self._as_found.popitem())

    def wait(self, timeout_s: float) -> bool:
        return bool(self._console.wait(timeout_s))

    async def ready(self) -> None:
        while not await trio.to_thread.run_sync(self.wait, _POLL_S, abandon_on_cancel=True):
            pass

    def read(self) -> bytes:
        text = ""
        while self._console.peek():
            record = self._console.read()
            key = record.Event.KeyEvent
            if record.EventType == win32.WINDOW_BUFFER_SIZE_EVENT:
                text += _RESIZED
            elif record.EventType == win32.KEY_EVENT and (key.bKeyDown or key.wVirtualKeyCode == _ALT):
                # A character that is typed by its number comes as Alt goes up.
                text += key.uChar.strip("\0") or _SEQUENCES.get(key.wVirtualKeyCode, "")
        return self._utf16.decode(text.encode("utf-16-le", "surrogatepass")).encode()


def stop(*, is_typed: bool) -> None:
    """Windows has no job control, so Ctrl-Z only pauses."""
