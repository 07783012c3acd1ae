"""Mud Pig's parts, gathered for the registry."""

from typing import Final

from spitnet.games.mudpig import controls, guide, invariants, narration, screen
from spitnet.games.mudpig.controls import PigDisplay, PigIntent
from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.mudpig.layout import middle
from spitnet.games.mudpig.state import PigAction, PigState
from spitnet.games.plugin import Invariants, Plugin
from spitnet.player.controls import GameInput
from spitnet.terminal.game_screens import GameScreens

PLUGIN: Final = Plugin[PigState, PigAction, PigIntent, PigDisplay](
    game=MUD_PIG,
    input=GameInput(controls.intent_of, controls.PigControls, lambda level, move: controls.PACE),
    screens=GameScreens(
        screen.draw,
        guide.intro,
        guide.rules,
        lambda action: action.card,
        middle,
        length=lambda words, state: words("pig.length", count=state.hand),
        reason=narration.reason,
        ending=narration.ending,
    ),
    invariants=Invariants(invariants.has_every_card_once, invariants.keeps_secrets),
)
