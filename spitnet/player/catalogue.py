"""Each game's kit, by the game's name."""

from typing import Final

from spitnet.player.controls import AnyInput
from spitnet.player.mudpig import PIG_INPUT
from spitnet.player.spit import SPIT_INPUT

INPUTS: Final[dict[str, AnyInput]] = {"spit": SPIT_INPUT, "mudpig": PIG_INPUT}
