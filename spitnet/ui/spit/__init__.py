"""Spit on the screen."""

from typing import Final

from spitnet.ui.game_screens import GameScreens
from spitnet.ui.spit import cards, guide, table

SPIT_SCREENS: Final = GameScreens(
    table.draw, guide.intro, guide.keys, lambda move: cards.label(getattr(move, "card", ""))
)
