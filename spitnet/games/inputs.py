"""Each game's kit, by the game's name."""

from typing import Final

from spitnet.games.mudpig.controls import PIG_INPUT
from spitnet.games.spit.controls import SPIT_INPUT
from spitnet.player.controls import AnyInput

INPUTS: Final[dict[str, AnyInput]] = {"spit": SPIT_INPUT, "mudpig": PIG_INPUT}
