"""Spit: two players race to shed their cards, with no turns."""

from typing import Final

from spitnet.games.racing import DEAL, HANDICAP
from spitnet.rules.options import FLAG, Option

OPTIONS: Final = (
    Option("rounds", range(1, 1000), menu=(None, 1, 3, 5, 10), at_party=1),
    DEAL,
    HANDICAP,
    Option("slap", FLAG, menu=(None, True)),
)
