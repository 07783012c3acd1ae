"""Mud Pig on the screen."""

from typing import Final

from spitnet.games.mudpig import guide, screen
from spitnet.games.mudpig.controls import PigDisplay
from spitnet.games.mudpig.state import PigAction, PigState
from spitnet.terminal.game_screens import GameScreens

PIG_SCREENS: Final = GameScreens[PigState, PigAction, PigDisplay](
    screen.draw, guide.intro, guide.rules, lambda action: str(action.card)
)
