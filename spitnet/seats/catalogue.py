"""Each game's kit, by the game's name."""

from typing import Final

from spitnet.seats.kit import Kit
from spitnet.seats.mudpig import PIG_KIT
from spitnet.seats.spit import SPIT_KIT

KITS: Final[dict[str, Kit]] = {"spit": SPIT_KIT, "mudpig": PIG_KIT}
