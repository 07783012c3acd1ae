"""Speed: Spit's one-minute cousin, played from a hand of five."""

from typing import Final

from spitnet.games.racing import DEAL, HANDICAP

OPTIONS: Final = (DEAL, HANDICAP)
