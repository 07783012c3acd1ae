"""Each game's screens, by the game's name."""

from typing import Final

from spitnet.ui.game_screens import GameScreens
from spitnet.ui.mudpig import PIG_SCREENS
from spitnet.ui.spit import SPIT_SCREENS

SCREENS: Final[dict[str, GameScreens]] = {"spit": SPIT_SCREENS, "mudpig": PIG_SCREENS}
