"""Spit's parts, gathered for the registry."""

from typing import Final

from spitnet.games.plugin import Invariants, Plugin
from spitnet.games.racing.controls import RacingDisplay, RacingIntent, intent_of
from spitnet.games.racing.deals import parse_deal
from spitnet.games.racing.faces import card_of, describe
from spitnet.games.racing.layout import middle
from spitnet.games.racing.view_model import after_each_play
from spitnet.games.spit import controls, guide, invariants, screen
from spitnet.games.spit.game import SPIT
from spitnet.games.spit.lessons import LESSONS
from spitnet.games.spit.state import SpitAction, SpitState
from spitnet.player.controls import GameInput
from spitnet.terminal.game_screens import GameScreens

PLUGIN: Final = Plugin[SpitState, SpitAction, RacingIntent, RacingDisplay](
    game=SPIT,
    input=GameInput(intent_of, controls.SpitControls, controls.pace, controls.is_mistake),
    screens=GameScreens(
        screen.draw,
        guide.intro,
        guide.keys,
        card_of,
        middle,
        describe,
        lambda words, state: words("spit.length", count=state.round),
        screen.reason,
        after_each_play=after_each_play,
    ),
    invariants=Invariants(invariants.has_every_card_once, invariants.keeps_secrets),
    file_parsers={"deal": parse_deal},
    lessons=LESSONS,
)
