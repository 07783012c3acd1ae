"""Mud Pig on the screen."""

from typing import Final

from spitnet.games.mudpig.state import PigAction, PigState
from spitnet.player.mudpig import PigDisplay
from spitnet.terminal.game_screens import GameScreens
from spitnet.terminal.mudpig import guide, screen

PIG_SCREENS: Final = GameScreens[PigState, PigAction, PigDisplay](
    screen.draw, guide.intro, guide.rules, lambda action: str(action.card)
)
