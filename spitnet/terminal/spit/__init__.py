"""Spit on the screen."""

from typing import Final

from spitnet.games.spit.state import SpitAction, SpitState
from spitnet.player.spit import SpitDisplay
from spitnet.terminal.game_screens import GameScreens
from spitnet.terminal.spit import cards, guide, screen

SPIT_SCREENS: Final = GameScreens[SpitState, SpitAction, SpitDisplay](
    screen.draw, guide.intro, guide.keys, lambda move: cards.label(getattr(move, "card", ""))
)
