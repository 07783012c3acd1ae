"""Spit's parts, gathered for the registry."""

from typing import Final

from spitnet.games.plugin import Invariants, Plugin
from spitnet.games.racing import faces
from spitnet.games.racing.deals import parse_deal
from spitnet.games.spit import controls, guide, invariants, screen
from spitnet.games.spit.controls import SpitDisplay, SpitIntent
from spitnet.games.spit.game import SPIT
from spitnet.games.spit.lessons import LESSONS
from spitnet.games.spit.state import SpitAction, SpitState
from spitnet.player.controls import GameInput
from spitnet.terminal.game_screens import GameScreens

PLUGIN: Final = Plugin[SpitState, SpitAction, SpitIntent, SpitDisplay](
    game=SPIT,
    input=GameInput(controls.intent_of, controls.SpitControls, controls.pace),
    screens=GameScreens(
        screen.draw, guide.intro, guide.keys, lambda move: faces.label(getattr(move, "card", ""))
    ),
    invariants=Invariants(invariants.has_every_card_once, invariants.keeps_secrets),
    file_parsers={"deal": parse_deal},
    lessons=LESSONS,
)
