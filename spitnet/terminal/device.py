"""The real terminal: taking it, drawing on it, reading it, and giving it back as it was."""

import io
import os
import sys
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Final

import blessed
import trio

from spitnet.terminal import kitty
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.keys import CursorAt, Input, KeyDecoder, Signal, Suspend
from spitnet.terminal.painter import Painter, move
from spitnet.terminal.style import Style
from spitnet.text.problem import Problem

if sys.platform == "win32":
    from spitnet.terminal import windows as system
else:
    from spitnet.terminal import posix as system

SIGNALS: Final = system.SIGNALS
# An answer that came after the exit would be left in the shell, so the exit waits this long for it.
ANSWER_S: Final = 0.5

_PASTE_MODE: Final = "2004"
_MOUSE_MODES: Final = "1000", "1006"  # set by hand, as blessed skips them inside tmux
_WHERE: Final = "\x1b[6n"
# Many terminals in East Asia draw these two cells wide. The cursor shows whether this one does.
_SAMPLE: Final = "─▀█"


def stop(request: Suspend) -> None:
    system.stop(is_typed=request.is_typed)


class _Terminfo(blessed.Terminal):
    def _Terminal__init__capabilities(self) -> None:
        """blessed would spend 15 ms here, on patterns for measuring styled text, which spitnet never does."""


class Terminal:
    def __init__(self, has_mouse: bool, encoding: str) -> None:
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
            raise Problem("terminal.none")
        os.environ.pop("NO_COLOR", None)  # blessed would drop cursor moves too; the theme honours it
        if "STY" in os.environ:
            os.environ.pop("COLORTERM", None)  # it describes the terminal that is outside GNU screen
        # With no real stream, blessed sends no queries. Some terminals print those, and some never answer.
        self._term = _Terminfo(system.KIND, io.StringIO(), force_styling=True)
        # The real xterm's TERM understates it.
        is_real_xterm = self._term.kind == "xterm" and "XTERM_VERSION" in os.environ
        self._has_palette = self._term.number_of_colors >= 256 or is_real_xterm
        self._keyboard = system.Keyboard(encoding)
        self._decoder = KeyDecoder(self._keyboard.encoding)
        self.encoding = encoding
        self._has_mouse = has_mouse
        self._is_taken = False
        self._answer_by: float | None = None  # of a query that is unanswered
        self._layout: Hashable = None
        self._size: tuple[int, int] | None = None
        self._bell: Hashable = None
        self._caret: tuple[int, int] | None = None
        self._is_coloured = True
        self._origin = 0, 0
        self._painter = self._new_painter(is_ascii=False)

    def take(self) -> None:
        """Again, too, after something else has had the terminal."""
        self._keyboard.take()
        entering = self._term.enter_fullscreen + self._term.hide_cursor + self._switch("h") + kitty.PUSH
        self._write(self._leaving() * self._is_taken + entering)
        self._is_taken, self._caret = True, None
        self.invalidate()

    def measure_lines(self) -> None:
        """The answer comes later, from `read`, as a signal if they are wide."""
        self._ask(self._term.home + _SAMPLE, then=self._term.clear)

    def _ask(self, first: str, then: str = "") -> None:
        self._write(first + _WHERE + then)
        self._answer_by = time.monotonic() + ANSWER_S

    def give_back(self) -> None:
        with suppress(OSError, EOFError):  # a closed window has nothing to restore
            self._write(self._leaving())
            # The last key's release may be on its way, and the answer comes after it.
            if self._decoder.has_kitty_keys:
                self._ask("")
            while self._answer_by and self._keyboard.wait(max(0, self._answer_by - time.monotonic())):
                self._decoded(0, self._keyboard.read())
            self._keyboard.give_back()
        self._is_taken = False

    def _leaving(self) -> str:
        term = self._term
        modes = kitty.POP * (self._caret is None) + self._switch("l") + term.normal
        return modes + str(term.exit_fullscreen or term.clear) + str(term.normal_cursor)

    async def read(self, clock: Callable[[], int]) -> list[tuple[int, Input]]:
        """Each input has the time that it was read. Raises EOFError or OSError if the window has closed."""
        if (deadline := self._decoder.deadline()) is None:
            await self._keyboard.ready()
        else:
            with trio.move_on_after(max(0, deadline - clock()) / 1e6):
                await self._keyboard.ready()
            if not self._keyboard.wait(0):
                return self._decoder.expire()
        now = clock()
        return self._decoded(now, data) if (data := self._keyboard.read()) else []

    def _decoded(self, now: int, data: bytes) -> list[tuple[int, Input]]:
        inputs: list[tuple[int, Input]] = []
        for at, each in self._decoder.decode(now, data):
            if not isinstance(each, CursorAt):
                inputs.append((at, each))
            elif self._answer_by:  # or else it is Shift and F3
                self._answer_by = None
                inputs += [(at, Signal("wide lines"))] * (each.x > len(_SAMPLE))
        return inputs

    def use_mouse(self, has_mouse: bool) -> None:
        self._write(self._switch("l"))
        self._has_mouse = has_mouse
        self._write(self._switch("h"))

    def _switch(self, state: str) -> str:
        return "".join(f"\x1b[?{mode}{state}" for mode in (_PASTE_MODE, *_MOUSE_MODES * self._has_mouse))

    def invalidate(self) -> None:
        """What is on the screen can't be trusted, as after a resize."""
        self._layout = self._size = None

    def size(self) -> tuple[int, int]:
        self._size = self._size or self._measure()
        return self._size

    def _measure(self) -> tuple[int, int]:
        with suppress(OSError):
            columns, lines = os.get_terminal_size(sys.stdout.fileno())
            if columns and lines:
                return columns, lines
        return 80, 24

    def show(self, canvas: Canvas, columns: int, lines: int) -> None:
        output, layout = "", (columns, lines, canvas.width, canvas.height, canvas.look)
        if layout != self._layout:
            self._layout, self._origin = layout, ((columns - canvas.width) // 2, (lines - canvas.height) // 2)
            self._is_coloured = canvas.look.theme.has_colour
            self._painter = self._new_painter(is_ascii=canvas.look.is_ascii)
            output = self._term.normal + self._term.clear
        output += self._painter.changes(canvas)
        if canvas.caret or self._caret:
            output += self._follow_caret(canvas.caret, has_painted=bool(output))
        if canvas.bell is not None and canvas.bell != self._bell:
            output += "\a"
        self._bell = canvas.bell
        self._write(output)

    def prepare(self, canvas: Canvas) -> None:
        self._painter.prepare(canvas)

    def _follow_caret(self, caret: tuple[int, int] | None, *, has_painted: bool) -> str:
        """An input method opens at the cursor. Under the kitty protocol, some terminals drop its text."""
        was, self._caret = self._caret, caret
        if caret is None:
            return str(self._term.hide_cursor) + kitty.PUSH if was else ""
        (x, y), (left, top) = caret, self._origin
        output = move(top + y, left + x) if has_painted or caret != was else ""
        return output if was else output + kitty.POP + str(self._term.normal_cursor)

    def _new_painter(self, *, is_ascii: bool) -> Painter:
        is_console = self._term.kind == "linux"
        return Painter(
            self._restyle, self.encoding, is_ascii=is_ascii, is_console=is_console, origin=self._origin
        )

    def on_canvas(self, x: int, y: int) -> tuple[int, int]:
        return x - self._origin[0], y - self._origin[1]

    @property
    def has_colour(self) -> bool:
        return self._term.number_of_colors >= 8

    def _write(self, output: str) -> None:
        if output:
            with suppress(OSError):  # the window has closed, and SIGHUP will follow
                sys.stdout.buffer.write(output.encode(self.encoding, "replace"))
                sys.stdout.buffer.flush()

    def _restyle(self, style: Style) -> str:
        """blessed counts colours by COLORTERM but writes them by TERM, so the codes are made here."""
        has_palette, codes = self._has_palette, ["0"]
        if style.reverse and not self._is_coloured:
            codes.append("7")
        for layer, colour in (("3", style.fg), ("4", style.bg)) if self._is_coloured else ():
            if colour and (number := colour.value[not has_palette]) is not None:
                codes.append(f"{layer}8;5;{number}" if has_palette else f"{layer}{number}")
        if style.bold and "30" not in codes:  # bold black is grey on a basic terminal
            codes.append("1")
        return f"\x1b[{';'.join(codes)}m"
