"""The tutorial: each lesson is a real table, with a coach drawn over it."""

from random import Random
from typing import Final

from spitnet.app.archive import Archive
from spitnet.app.console import Console, clock
from spitnet.app.session import Session
from spitnet.games.catalogue import TUTORIAL
from spitnet.seats.keymap import ESCAPE
from spitnet.sync.end import earliest
from spitnet.sync.host import Host
from spitnet.sync.room import Player, Ready, Stage
from spitnet.sync.seating import new_seating
from spitnet.ui import breaks, coach
from spitnet.ui.canvas import Canvas

# Long enough to see what one did, and too short for the match to run on to a result.
PRAISE_US: Final = 900_000


class _Lesson(Session):
    def __init__(self, console: Console, number: int) -> None:
        self._number, self._lesson = number, TUTORIAL[number - 1]
        self._ends_at: int | None = None
        words = console.preferences.look.words
        seating = new_seating(
            [Player(console.preferences.name)], 0, [Player(words("name.computer"), level=1)]
        )
        self._host = Host(
            self._lesson.game, self._lesson.opening, seating, now=clock(), rng=Random(0), secrets=Random()
        )
        super().__init__(console, self._host, Archive(None))
        self.peer.publish(clock())
        for replica in self._host.replicas.values():
            replica.propose(clock(), Ready())

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._host.arbiter.room.stage is Stage.PLAYING:
            coach.draw(canvas, self._lesson, self._number, len(TUTORIAL), self._ends_at is not None)

    async def teach(self) -> bool:
        """Whether the player saw it through."""
        self.step()
        while not self.desk.has_quit:
            await self.listen(earliest(self.peer.deadline(), self.console.redraw_at, self._ends_at))
            if self._ends_at is not None and clock() >= self._ends_at:
                return True
            self.step()
            if self._ends_at is None and self._lesson.is_done(self._host.arbiter.room.game):
                self._ends_at = clock() + PRAISE_US
                self.console.draw(self.draw)
        return False


async def tutorial(console: Console) -> None:
    for number in range(1, len(TUTORIAL) + 1):
        if not await _Lesson(console, number).teach():
            return
    words = console.preferences.look.words
    lines, buttons = [words("lesson.farewell")], [(ESCAPE, words("lesson.close"))]
    await console.next_key(lambda canvas: breaks.panel(canvas, words("lesson.finished"), lines, buttons))
