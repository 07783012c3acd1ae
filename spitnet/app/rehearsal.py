"""Draws, unseen and while nothing is happening, the frame that each possible play would give.

Half of a frame's cost is in parts that have never been drawn, such as a card's face. A key then meets none.
"""

from functools import partial
from typing import Final

from msgspec.structs import replace

from spitnet.app.console import Console, clock
from spitnet.games.registry import plugin
from spitnet.player.table_keys import is_in_play
from spitnet.player.view_model import HallModel, ViewModel
from spitnet.terminal import screens

# Long enough for a move's messages to have passed on a LAN, and shorter than any reaction.
QUIET_US: Final = 30_000


class Rehearsal:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._room: object = None
        self.due_at: int | None = None

    def follow(self, model: HallModel | None) -> None:
        """`model` is on the screen."""
        if not (isinstance(model, ViewModel) and is_in_play(model)):
            self.due_at = None
        elif model.room is not self._room:
            self._room, self.due_at = model.room, clock() + QUIET_US
        elif self.due_at is not None and clock() >= self.due_at:
            self.due_at = None
            game = plugin(model.game.name).screens
            for view in game.after_each_play(model.view, clock()):
                self._console.prepare(partial(screens.draw, model=replace(model, view=view), game=game))
