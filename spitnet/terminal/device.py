"""The only file that touches the terminal, and the only one with calls that some systems lack."""

import locale
import os
import signal
import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Final

from spitnet.terminal.canvas import Canvas
from spitnet.terminal.keys import Input, KeyDecoder, Suspend, is_unfinished
from spitnet.terminal.painter import Painter
from spitnet.terminal.style import Colour, Style
from spitnet.text.problem import Problem

# blessed waits five seconds for each answer from a terminal that may never give one.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.15")
import blessed

# An arrow key can arrive in pieces; Esc alone should still feel instant.
ESCAPE_DELAY_S: Final = 0.03
# How soon the reader notices that it should stop, and gives up on a sequence that was left open.
POLL_S: Final = 0.2
_PASTE_MODE: Final = "2004"
_MOUSE_MODES: Final = "1000", "1006"  # set by hand, as blessed skips them inside tmux

SIGNALS: Final[dict[int, str]] = {signal.SIGINT: "interrupt", signal.SIGTERM: "terminate"}
_GONE: tuple[type[Exception], ...] = (OSError, EOFError, ValueError)
if sys.platform != "win32":
    import termios

    SIGNALS.update({signal.SIGHUP: "terminate", signal.SIGQUIT: "terminate"})
    SIGNALS.update({signal.SIGTSTP: "suspend", signal.SIGWINCH: "resize"})
    _GONE += (termios.error,)


def output_encoding() -> str:
    """What the terminal can show. Python speaks UTF-8 even under an ASCII locale, so ask the locale."""
    if sys.platform != "win32" and sys.stdout.encoding == "utf-8":
        is_coerced = sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX")
        return "ascii" if is_coerced and not os.environ.get("LC_ALL") else locale.getencoding()
    return sys.stdout.encoding


def _take_control_keys() -> None:
    """Stops the terminal from acting on Ctrl-S and Ctrl-Z itself. Leaving `cbreak` undoes this.

    Ctrl-S is easily typed for a pile key, and would freeze the output. Ctrl-Z would stop a parent script
    at once, and the shell would have the terminal before it had been put right.
    """
    if sys.platform != "win32":
        modes = termios.tcgetattr(sys.stdin)
        modes[0] &= ~termios.IXON
        modes[6][termios.VSUSP] = os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")
        termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)


def stop(request: Suspend) -> None:
    """Returns after `fg`. Ctrl-Z stops the whole job, unless there is no shell to bring it back."""
    if sys.platform != "win32":
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        if request.is_typed:
            os.killpg(os.getpgrp(), signal.SIGTSTP)
        else:
            os.kill(os.getpid(), signal.SIGSTOP)
        signal.signal(signal.SIGTSTP, handler)


class _Blessed(blessed.Terminal):
    def forgive_stray_bytes(self) -> None:
        # A strict decoder keeps a bad byte, and fails again on every key after it.
        self._keyboard_decoder.errors = "replace"


class Terminal:
    def __init__(self, has_mouse: bool) -> None:
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
            raise Problem("terminal.none")
        os.environ.pop("NO_COLOR", None)  # blessed would drop cursor moves too; the theme honours it
        self._term = _Blessed()
        self._term.forgive_stray_bytes()
        self._encoding = output_encoding()
        self._has_mouse = has_mouse
        self._taken = ExitStack()
        self._layout: Hashable = None
        self._bell: Hashable = None
        self._is_coloured = True
        self._origin = 0, 0
        self._painter = self._new_painter()

    def take(self) -> None:
        self._taken.enter_context(self._term.cbreak())
        _take_control_keys()
        self._taken.callback(lambda: self._write(self._switch("l") + self._term.normal + self._leaving()))
        self._write(self._term.enter_fullscreen + self._term.hide_cursor + self._switch("h"))
        self.invalidate()

    def give_back(self) -> None:
        with suppress(*_GONE):  # a closed window has nothing to restore
            self._taken.close()

    def use_mouse(self, has_mouse: bool) -> None:
        self._write(self._switch("l"))
        self._has_mouse = has_mouse
        self._write(self._switch("h"))

    def _switch(self, state: str) -> str:
        return "".join(f"\x1b[?{mode}{state}" for mode in (_PASTE_MODE, *_MOUSE_MODES * self._has_mouse))

    def _leaving(self) -> str:
        return str(self._term.exit_fullscreen or self._term.clear) + str(self._term.normal_cursor)

    def invalidate(self) -> None:
        """What is on the screen can't be trusted, as after a resize."""
        self._layout = None

    def size(self) -> tuple[int, int]:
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
            self._painter = self._new_painter()
            output = self._term.normal + self._term.clear
        output += self._painter.changes(canvas, *self._origin)
        if canvas.bell is not None and canvas.bell != self._bell:
            output += "\a"
        self._bell = canvas.bell
        self._write(output)

    def _new_painter(self) -> Painter:
        return Painter(self._restyle, self._encoding, is_console=self._term.kind == "linux")

    def on_canvas(self, x: int, y: int) -> tuple[int, int]:
        return x - self._origin[0], y - self._origin[1]

    @property
    def has_colour(self) -> bool:
        return self._term.number_of_colors >= 8

    def _write(self, output: str) -> None:
        if output:
            with suppress(OSError):  # the window has closed, and SIGHUP will follow
                sys.stdout.buffer.write(output.encode(self._encoding, "replace"))
                sys.stdout.buffer.flush()

    def _restyle(self, style: Style) -> str:
        term = self._term
        if not self._is_coloured:
            return term.normal + (term.bold if style.bold else "") + (term.reverse if style.reverse else "")
        fg, bg = self._colour(style.fg), self._colour(style.bg)
        return (
            term.normal
            + (term.bold if style.bold and fg != 0 else "")  # bold black is grey on a basic terminal
            + ("" if fg is None else term.color(fg))  # type: ignore[arg-type]
            + ("" if bg is None else term.on_color(bg))  # type: ignore[arg-type]
        )

    def _colour(self, colour: Colour | None) -> int | None:
        return None if colour is None else colour.value[self._term.number_of_colors < 256]

    @contextmanager
    def reading(
        self, on_inputs: Callable[[list[Input]], None], on_gone: Callable[[], None]
    ) -> Iterator[None]:
        """Calls back from a thread of its own, the moment that something is read."""
        done = threading.Event()

        def read() -> None:
            decoder = KeyDecoder()
            try:
                while not done.is_set():
                    if not self._term.kbhit(POLL_S):
                        decoder.give_up()
                    elif not done.is_set() and (inputs := decoder.decode(self._read_burst())):
                        on_inputs(inputs)
            except _GONE:
                on_gone()

        reader = threading.Thread(target=read, daemon=True)
        reader.start()
        try:
            yield
        finally:
            done.set()
            reader.join(2 * POLL_S)

    def _read_burst(self) -> str:
        text = self._term.getch() + self._term.flushinp()
        while is_unfinished(text) and self._term.kbhit(ESCAPE_DELAY_S):
            text += self._term.getch() + self._term.flushinp()
        return text
