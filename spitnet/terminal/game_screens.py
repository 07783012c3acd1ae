"""What each game adds to the screens."""

from collections.abc import Callable, Iterable
from typing import Any, Generic

from msgspec import Struct

from spitnet.netcode.interface import Action, State
from spitnet.player.view_model import Display, GameView
from spitnet.terminal.canvas import Canvas
from spitnet.text.words import Words


class GameScreens(Struct, Generic[State, Action, Display], frozen=True):
    # The game in play, and in a replay.
    play: Callable[[Canvas, GameView[State, Action, Display]], None]
    # Rows 2 to 12 of the lobby, for the opening state and a seat: the goal, and an example.
    intro: Callable[[Canvas, State, int], None]
    # Rows 2 to 21 of the help, for whether the keyboard is shared.
    help: Callable[[Canvas, bool], None]
    # The card that a move plays, for a replay's caption.
    card_of: Callable[[Action], str]
    # For a window's columns and lines: the first row of the table's middle, and a free one under that.
    middle: Callable[[int, int], tuple[int, int]] = lambda columns, lines: (lines // 3, 2 * lines // 3)
    # One of its lapses' moves, in words.
    describe: Callable[[Words, Any], str] = lambda words, move: ""
    # For the result: how far a match ran, in the game's own measure.
    length: Callable[[Words, State], str] = lambda words, state: ""
    # Why its winner won, if it was played out.
    reason: Callable[[Words, State], str] = lambda words, state: ""
    # Anything more, to the right of the result's banner: for the names, and the banner's top row.
    ending: Callable[[Canvas, State, list[str], int], None] = lambda canvas, state, names, top: None
    # The views that a key could give at that time, in a game that is quick enough to draw them ahead.
    after_each_play: Callable[
        [GameView[State, Action, Display], int], Iterable[GameView[State, Action, Display]]
    ] = lambda view, now: ()


AnyScreens = GameScreens[Any, Any, Any]
