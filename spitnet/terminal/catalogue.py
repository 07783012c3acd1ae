"""Each game's screens, by the game's name."""

from typing import Final

from spitnet.terminal.game_screens import AnyScreens
from spitnet.terminal.mudpig import PIG_SCREENS
from spitnet.terminal.spit import SPIT_SCREENS

SCREENS: Final[dict[str, AnyScreens]] = {"spit": SPIT_SCREENS, "mudpig": PIG_SCREENS}
