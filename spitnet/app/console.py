"""The inbox, into which keys, signals and the network all post, and the screen, if there is one."""

import math
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, suppress
from typing import Final

import trio

from spitnet.app.preferences import Preferences
from spitnet.terminal import pause_screens
from spitnet.terminal.canvas import HEIGHT, WIDTH, Canvas, Screen
from spitnet.terminal.device import SIGNALS, Terminal, stop
from spitnet.terminal.keys import Click, Input, Signal, Suspend
from spitnet.terminal.menus import MenuPage, PickLine
from spitnet.text.problem import Fatal, Interrupted

_LAUNCHED_NS: Final = time.perf_counter_ns()


def clock() -> int:
    """Microseconds. trio's clock has a random offset, and on Windows `monotonic` may tick every 15.6 ms."""
    return (time.perf_counter_ns() - _LAUNCHED_NS) // 1000


# What happened, and when it was read: a key is stamped then, not when it is dealt with.
Item = tuple[int, object]
# Returns whether it has dealt with the key.
KeyHandler = Callable[[int, str], bool]


class Console:
    def __init__(self, preferences: Preferences, terminal: Terminal | None) -> None:
        self.preferences, self._terminal = preferences, terminal
        self.redraw_at: int | None = None
        self.is_too_small = False
        self.standings: list[str] = []  # of a table that has closed, until they have been shown
        self.keepsake: list[str] = []  # printed at the end, where it can be copied
        self._for_stderr: list[str] = []
        self._canvas: Canvas | None = None
        self._drawn_of: object = None
        self._at_once: KeyHandler | None = None
        # It needs no bound: each reader posts one chunk and yields, and `wait` then empties the inbox.
        self._post, self._inbox = trio.open_memory_channel[Item](math.inf)

    @property
    def is_headless(self) -> bool:
        return self._terminal is None

    def post(self, what: object) -> None:
        self._at_once = None
        self._post.send_nowait((clock(), what))

    def post_inputs(self, inputs: list[tuple[int, Input]]) -> None:
        for at, what in inputs:
            is_done = self._at_once and isinstance(what, str) and self._at_once(at, what)
            self._at_once = None
            self._post.send_nowait((at, None if is_done else what))

    async def wait(self, deadline: int | None, at_once: KeyHandler | None = None) -> Iterator[Item]:
        """All that has come in, or nothing at the deadline. A click comes as what it means on the screen.

        A key that comes before anything else is first offered to `at_once`, to save it a trip through here.
        """
        items = []
        self._at_once = None if self._inbox.statistics().current_buffer_used else at_once
        try:
            with trio.move_on_after(math.inf if deadline is None else max(0, deadline - clock()) / 1e6):
                items.append(await self._inbox.receive())
        finally:
            self._at_once = None
        with suppress(trio.WouldBlock):
            while True:
                items.append(self._inbox.receive_nowait())
        return self._interpreted(items)

    def _interpreted(self, items: list[Item]) -> Iterator[Item]:
        for at, what in items:
            if isinstance(what, Signal):
                self.forget_frame()
            match what:
                case Signal("interrupt"):
                    raise Interrupted("interrupted")
                case Signal("terminate"):
                    raise Fatal("terminated")
                case Signal("suspend"):
                    yield at, Suspend(is_typed=False)
                case Signal("resize") if self._terminal:
                    self._terminal.invalidate()
                case Signal("continue") if self._terminal:  # the shell has had it
                    self._terminal.take()
                case Signal("wide lines"):
                    self.preferences.without_lines()
                case Click(x, y) if self._terminal and self._canvas:
                    if meaning := self._canvas.meaning_at(*self._terminal.on_canvas(x, y)):
                        yield at, meaning
                case _:
                    yield at, what

    async def next_input(self, screen: Screen) -> object:
        """For pages that only wait: draws, then gives one key as typed, or whatever else was posted."""
        while True:
            self.draw(screen)
            for _, what in self._interpreted([await self._inbox.receive()]):
                if not isinstance(what, Suspend):
                    return what
                self.suspend(what)

    async def next_key(self, screen: Screen) -> str:
        while not isinstance(what := await self.next_input(screen), str):
            pass
        return self.preferences.look.keymap.meant(what)

    async def steer(self, page: MenuPage) -> str | None:
        """Shows a menu for one key or click. Returns a key that was not for moving its highlight."""
        while not isinstance(what := await self.next_input(page.draw), str | PickLine):
            pass
        return page.steer(self.preferences.look.keymap.meant(what) if isinstance(what, str) else what)

    def draw(self, screen: Screen, of: object = None, *, fills_window: bool = False) -> None:
        """`of` is all that the screen is drawn from, if that is known, so that no frame is made twice."""
        is_fresh = self.redraw_at is None or clock() < self.redraw_at
        if self._terminal is None or (of is not None and of == self._drawn_of and is_fresh):
            return
        self._drawn_of = of
        look, (columns, lines) = self.preferences.look, self._terminal.size()
        self.is_too_small = columns < WIDTH or lines < HEIGHT
        if self.is_too_small:
            canvas = Canvas(look, clock(), min(columns, WIDTH), min(lines, HEIGHT))
            pause_screens.too_small(canvas, columns, lines)
        else:
            screen(canvas := Canvas(look, clock(), *((columns, lines) if fills_window else (WIDTH, HEIGHT))))
        self._terminal.show(canvas, columns, lines)
        self._canvas, self.redraw_at = canvas, canvas.expires_at

    def prepare(self, screen: Screen) -> None:
        """Makes ready the parts of a frame that may follow the last, and shows nothing."""
        if self._terminal and (last := self._canvas) and not self.is_too_small:
            screen(canvas := Canvas(last.look, clock(), last.width, last.height))
            self._terminal.prepare(canvas)

    def forget_frame(self) -> None:
        self._drawn_of = None

    def say(self, warning: str) -> None:
        """On standard error: at once, or else when the terminal is given back."""
        self._for_stderr.append(warning)
        if self.is_headless:
            self.flush()

    def take_standings(self) -> list[str]:
        lines, self.standings = self.standings, []
        return lines

    def flush(self) -> None:
        with suppress(OSError):
            lines, self.keepsake = [*self.take_standings(), *self.keepsake], []
            for line in lines:
                print(line, flush=True)
            while self._for_stderr:
                print(self._for_stderr.pop(0), file=sys.stderr)

    def suspend(self, request: Suspend) -> None:
        if self._terminal:
            self._terminal.give_back()
        stop(request)
        self.forget_frame()
        if self._terminal:
            self._terminal.take()

    def adopt_settings(self) -> None:
        if self._terminal:
            self._terminal.use_mouse(self.preferences.settings.mouse)
            self._terminal.encoding = self.preferences.encoding


@asynccontextmanager
async def open_console(preferences: Preferences, *, is_headless: bool) -> AsyncIterator[Console]:
    with trio.open_signal_receiver(*SIGNALS) as signals, ExitStack() as taken:
        terminal = None if is_headless else Terminal(preferences.settings.mouse, preferences.encoding)
        console = Console(preferences, terminal)
        taken.callback(console.flush)
        if terminal:
            if not terminal.has_colour:
                preferences.without_colour()
            taken.callback(terminal.give_back)
            terminal.take()
            if not preferences.look.is_ascii:
                terminal.measure_lines()

        async def relay_keys(terminal: Terminal) -> None:
            with suppress(EOFError, OSError):
                while True:
                    console.post_inputs(await terminal.read(clock))
            console.post(Signal("terminate"))

        async def relay_signals() -> None:
            async for number in signals:
                console.post(Signal(SIGNALS[number]))

        async with tasks() as nursery:
            nursery.start_soon(relay_signals)
            if terminal:
                nursery.start_soon(relay_keys, terminal)
            yield console


@asynccontextmanager
async def tasks() -> AsyncIterator[trio.Nursery]:
    """Background tasks that end with the block. A failure comes out as itself, not inside a group."""
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        first: BaseException = group
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
        raise first from None
