"""Watching a record."""

import time
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from spitnet.app.console import Console, clock
from spitnet.app.prompts import pick, pick_or_delete
from spitnet.games.registry import GAMES, input_of, plugin
from spitnet.player.keymap import ESCAPE
from spitnet.player.playback import Playback
from spitnet.player.table_keys import QUIT
from spitnet.protocol.record import Record
from spitnet.rules.game import Review
from spitnet.store import files, records
from spitnet.terminal import playback as screen
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.keys import Suspend
from spitnet.terminal.menus import Line, MenuPage, home_lines
from spitnet.text.problem import Problem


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


async def replays(console: Console) -> None:
    """The list of kept matches."""
    words, found, lines = console.preferences.look.words, [], []
    for path in records.kept(files.data_folder()):
        with suppress(Problem, OSError):  # `spitnet replay FILE` says what is wrong with it
            record, when = records.load_start(path, GAMES), time.localtime(path.stat().st_mtime)
            names = ", ".join(player.name for player in record.start.players)
            label, note = f"{words(f'game.{record.game.name}')}: {names}", f"{words('replay.keys')}\n{path}"
            lines.append(Line("", label, time.strftime("%m-%d %H:%M", when), note))
            found.append(path)
    page, question = MenuPage(words("home.replays"), lines), words("replay.confirm")
    while await pick_or_delete(console, page, question, lambda number: records.delete(found.pop(number))):
        await replay(console, records.load(found[page.selected], GAMES))
    if not found:
        await pick(console, MenuPage(page.title, home_lines(words, ["back"]), words("replay.none")))
