"""The tutorial: each lesson is a real table, with a coach drawn over it."""

from functools import partial
from random import Random
from typing import Any, Final

from msgspec.structs import replace

from spitnet.app.console import Console, clock
from spitnet.app.modes import open_table
from spitnet.app.session import Session
from spitnet.app.setup import PlayOptions, TableSetup
from spitnet.app.storage import Storage
from spitnet.games.plugin import Lesson
from spitnet.games.registry import DEFAULT_GAME, GAMES, input_of, plugin
from spitnet.host.gathering import new_log
from spitnet.host.host import Host
from spitnet.host.policies import policy_of
from spitnet.host.table import Table
from spitnet.netcode.clock import earliest
from spitnet.player.controls import AnyInput
from spitnet.player.keymap import ENTER, ESCAPE, SPACE
from spitnet.player.table_keys import QUIT
from spitnet.player.view_model import HallModel
from spitnet.protocol.log import Setup
from spitnet.rules.room import Ready, Stage
from spitnet.store import files, progress
from spitnet.terminal import coach, pause_screens
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.pause_screens import Button

CORRECTION_US: Final = 2_500_000
FIRST_MATCH: Final = {"rounds": 3}
TUTORIAL: Final = plugin(DEFAULT_GAME).lessons


def inputs_of(lesson: Lesson[Any, Any], game: str) -> AnyInput:
    return replace(input_of(game), pace=lesson.rival_pace or input_of(game).pace)


class _Lesson(Session):
    def __init__(self, console: Console, number: int) -> None:
        self._number, self._lesson = number, TUTORIAL[number - 1]
        self._ends_at: int | None = None
        self.went_wrong = False
        words = console.preferences.look.words
        game = self._lesson.game
        setup = Setup(
            game.name, bots=1, level=1, bot_name=words("name.computer"), opening=self._lesson.opening
        )
        table = Table(
            clock(),
            {game.name: game},
            new_log(setup, [console.preferences.name]),
            policy_of,
            rng=Random(0),
            secrets=Random(),
        )
        super().__init__(
            console, Host(table), Storage(files.data_folder()), inputs=partial(inputs_of, self._lesson)
        )
        self.peer.step()
        (self._match,) = table.matches.values()
        for seat in self.peer.players.own:
            seat.propose(clock(), Ready())

    def draw(self, canvas: Canvas, model: HallModel) -> None:
        super().draw(canvas, model)
        if self._match.room.stage is Stage.PLAYING:
            bottom, _ = plugin(DEFAULT_GAME).screens.middle(canvas.width, canvas.height)
            coach.draw(canvas, bottom, self._lesson.name, self._number, len(TUTORIAL))
            if self._ends_at is not None:
                coach.judge(canvas, bottom, self._lesson.name, self.went_wrong)

    async def teach(self) -> bool:
        """Whether the player saw it through."""
        self.step()
        while not self.has_quit:
            await self.listen(earliest(self.deadline(), self._ends_at))
            if self._ends_at is not None and clock() >= self._ends_at:
                return True
            self.step()
            state = self._match.room.state
            if self._ends_at is None and self._lesson.is_done(state):
                self.went_wrong = self._lesson.went_wrong(state)
                self._ends_at = clock() + (CORRECTION_US if self.went_wrong else self._lesson.praise_us)
                self.console.forget_frame()
                self.redraw()
        return False


async def tutorial(console: Console) -> None:
    number = 1
    while number <= len(TUTORIAL):
        lesson = _Lesson(console, number)
        if not await lesson.teach():
            return
        if not lesson.went_wrong:
            number += 1
    progress.update(files.data_folder(), has_done_tutorial=True)
    words = console.preferences.look.words
    lines = [words("lesson.farewell")]
    buttons = [
        Button(ENTER, words("lesson.first_match"), ENTER),
        Button(ESCAPE, words("lesson.close"), ESCAPE),
    ]
    key = None
    while key not in (ENTER, SPACE, ESCAPE, QUIT):  # the last lesson's taps may still be coming
        key = await console.next_key(
            lambda canvas: pause_screens.panel(canvas, words("lesson.finished"), lines, buttons)
        )
    if key in (ENTER, SPACE):
        await open_table(
            console, TableSetup("solo", GAMES[DEFAULT_GAME], FIRST_MATCH, level=1), PlayOptions()
        )
