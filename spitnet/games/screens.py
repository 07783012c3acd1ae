"""Each game's screens, by the game's name."""

from typing import Final

from spitnet.games.mudpig.plugin import PIG_SCREENS
from spitnet.games.spit.plugin import SPIT_SCREENS
from spitnet.terminal.game_screens import AnyScreens

SCREENS: Final[dict[str, AnyScreens]] = {"spit": SPIT_SCREENS, "mudpig": PIG_SCREENS}
