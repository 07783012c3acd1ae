"""Spit on the screen."""

from typing import Final

from spitnet.games.spit import faces, guide, screen
from spitnet.games.spit.controls import SpitDisplay
from spitnet.games.spit.state import SpitAction, SpitState
from spitnet.terminal.game_screens import GameScreens

SPIT_SCREENS: Final = GameScreens[SpitState, SpitAction, SpitDisplay](
    screen.draw, guide.intro, guide.keys, lambda move: faces.label(getattr(move, "card", ""))
)
