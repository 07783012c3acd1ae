"""Spit on the screen."""

from typing import Final

from spitnet.terminal.game_screens import GameScreens
from spitnet.terminal.spit import cards, guide, screen

SPIT_SCREENS: Final = GameScreens(
    screen.draw, guide.intro, guide.keys, lambda move: cards.label(getattr(move, "card", ""))
)
