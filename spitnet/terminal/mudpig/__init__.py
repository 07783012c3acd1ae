"""Mud Pig on the screen."""

from typing import Final

from spitnet.terminal.game_screens import GameScreens
from spitnet.terminal.mudpig import guide, screen

PIG_SCREENS: Final = GameScreens(screen.draw, guide.intro, guide.rules, lambda action: str(action.card))
