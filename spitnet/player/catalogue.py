"""Each game's kit, by the game's name."""

from typing import Final

from spitnet.player.controls import Kit
from spitnet.player.mudpig import PIG_KIT
from spitnet.player.spit import SPIT_KIT

KITS: Final[dict[str, Kit]] = {"spit": SPIT_KIT, "mudpig": PIG_KIT}
