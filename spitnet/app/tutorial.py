"""The tutorial: each lesson is a real table, with a coach drawn over it."""

from random import Random
from typing import Final

from spitnet.app.console import Console, clock
from spitnet.app.session import Session
from spitnet.app.storage import Storage
from spitnet.games.registry import DEFAULT_GAME, plugin
from spitnet.host.match import Match
from spitnet.host.seating import new_seating
from spitnet.host.table import Table
from spitnet.netcode.clock import earliest
from spitnet.player.keymap import ESCAPE
from spitnet.rules.room import Player, Ready, Stage
from spitnet.store import files
from spitnet.terminal import coach, pause_screens
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.pause_screens import Button

# Long enough to see what one did, and too short for the match to run on to a result.
PRAISE_US: Final = 900_000
CORRECTION_US: Final = 2_500_000
TUTORIAL: Final = plugin(DEFAULT_GAME).lessons


class _Lesson(Session):
    def __init__(self, console: Console, number: int) -> None:
        self._number, self._lesson = number, TUTORIAL[number - 1]
        self._ends_at: int | None = None
        self.went_wrong = False
        words = console.preferences.look.words
        seating = new_seating(
            [Player(console.preferences.name)], 0, [Player(words("name.computer"), level=1)]
        )
        game, opening = self._lesson.game, self._lesson.opening
        self._match = Match(game, opening, seating, now=clock(), rng=Random(0), secrets=Random())
        super().__init__(
            console, Table(self._match, seating, clock(), Random()), Storage(files.data_folder())
        )
        self.peer.step()
        for seat in self.peer.players.seats.values():
            seat.propose(clock(), Ready())

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._match.room.stage is Stage.PLAYING:
            coach.draw(canvas, self._lesson.name, self._number, len(TUTORIAL))
            if self._ends_at is not None:
                coach.judge(canvas, self._lesson.name, self.went_wrong)

    async def teach(self) -> bool:
        """Whether the player saw it through."""
        self.step()
        while not self.has_quit:
            await self.listen(earliest(self.peer.deadline(), self.console.redraw_at, self._ends_at))
            if self._ends_at is not None and clock() >= self._ends_at:
                return True
            self.step()
            state = self._match.room.state
            if self._ends_at is None and self._lesson.is_done(state):
                self.went_wrong = self._lesson.went_wrong(state)
                self._ends_at = clock() + (CORRECTION_US if self.went_wrong else PRAISE_US)
                self.console.draw(self.draw)
        return False


async def tutorial(console: Console) -> None:
    number = 1
    while number <= len(TUTORIAL):
        lesson = _Lesson(console, number)
        if not await lesson.teach():
            return
        if not lesson.went_wrong:
            number += 1
    words = console.preferences.look.words
    lines, buttons = [words("lesson.farewell")], [Button(ESCAPE, words("lesson.close"), ESCAPE)]
    await console.next_key(
        lambda canvas: pause_screens.panel(canvas, words("lesson.finished"), lines, buttons)
    )
