"""What each game adds to the screens."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from spitnet.terminal.canvas import Canvas


class GameScreens(Struct, frozen=True):
    # For the controls of this machine's seats, and whether their keys work (in a replay they don't).
    table: Callable[[Canvas, Sequence[Any], bool], None]
    # The lobby's rows 2 to 12, for the opening state: the goal, and an example.
    intro: Callable[[Canvas, Any], None]
    # Rows 2 to 21, for whether the keyboard is shared.
    help: Callable[[Canvas, bool], None]
    # The card that an action moves.
    card_of: Callable[[Any], str]
