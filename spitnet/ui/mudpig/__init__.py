"""Mud Pig on the screen."""

from typing import Final

from spitnet.ui.game_screens import GameScreens
from spitnet.ui.mudpig import guide, table

PIG_SCREENS: Final = GameScreens(table.draw, guide.intro, guide.rules, lambda action: str(action.card))
