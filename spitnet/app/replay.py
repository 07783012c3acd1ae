"""Watching a record."""

from collections.abc import Collection
from typing import Any

from spitnet.app.console import Console, clock
from spitnet.games.registry import input_of, plugin
from spitnet.player.keymap import ESCAPE
from spitnet.player.playback import Playback
from spitnet.player.table_keys import QUIT
from spitnet.protocol.record import Record
from spitnet.rules.game import Review
from spitnet.terminal import playback as screen
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.keys import Suspend


class Viewer:
    """A replay's keys and screen. It is open until `press` returns False."""

    def __init__(
        self,
        console: Console,
        record: Record,
        own: Collection[int],
        speed: float = 1,
        review: Review[Any] | None = None,
    ) -> None:
        self._keymap = keymap = console.preferences.look.keymap
        self._playback = Playback(record, input_of(record.game.name), keymap, clock(), speed, own)
        if review:
            self._playback.go_round(clock(), review.lapses)

    def press(self, now: int, typed: str) -> bool:
        self._playback.press(now, key := self._keymap.meant(typed))
        return key not in (ESCAPE, QUIT)

    def draw(self, canvas: Canvas) -> None:
        playback = self._playback
        playback.keep_time(canvas.now)
        screen.draw(canvas, playback, plugin(playback.record.game.name).screens)
        if (deadline := playback.deadline()) is not None:
            canvas.is_before(deadline)


async def replay(console: Console, record: Record, speed: float = 1) -> None:
    players = list(enumerate(record.start.players))
    own = [seat for seat, player in players if player.name == console.preferences.name]
    viewer = Viewer(console, record, own or [seat for seat, player in players if not player.level], speed)
    while True:
        console.draw(viewer.draw, fills_window=True)
        for at, what in await console.wait(console.redraw_at):
            if isinstance(what, str) and not viewer.press(at, what):
                return
            if isinstance(what, Suspend):
                console.suspend(what)
