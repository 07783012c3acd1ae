"""Speed's parts, gathered for the registry."""

from typing import Final

from spitnet.games.plugin import Invariants, Plugin
from spitnet.games.racing.cards import HALF_DECK, Cards
from spitnet.games.racing.controls import RacingControls, RacingDisplay, RacingIntent
from spitnet.games.racing.deals import parse_deal
from spitnet.games.racing.faces import card_of, describe
from spitnet.games.racing.layout import middle
from spitnet.games.racing.state import Fumble
from spitnet.games.racing.view_model import after_each_play
from spitnet.games.speed import controls, invariants, screen
from spitnet.games.speed.game import SPEED
from spitnet.games.speed.state import SpeedAction, SpeedState
from spitnet.player.controls import GameInput
from spitnet.terminal.game_screens import GameScreens
from spitnet.text.problem import WrongInput


def _parse_deal(text: str) -> tuple[Cards, Cards]:
    first, second = parse_deal(text)
    if len(first) != HALF_DECK:
        raise WrongInput("deal.uneven", first=len(first), second=len(second))
    return first, second


PLUGIN: Final = Plugin[SpeedState, SpeedAction, RacingIntent, RacingDisplay](
    game=SPEED,
    input=GameInput(
        controls.intent_of,
        RacingControls[SpeedState, SpeedAction],
        controls.pace,
        lambda move: isinstance(move, Fumble),
    ),
    screens=GameScreens(
        screen.draw,
        screen.intro,
        screen.keys,
        card_of,
        middle,
        describe,
        lambda words, state: words("speed.length", count=state.spits),
        screen.reason,
        after_each_play=after_each_play,
    ),
    invariants=Invariants(invariants.has_every_card_once, invariants.keeps_secrets),
    file_parsers={"deal": _parse_deal},
)
