"""Everything that a game brings, in one value. Its type parameters hold the parts to the same state."""

from collections.abc import Callable, Mapping
from typing import Any, Generic

from msgspec import Struct, field

from spitnet.netcode.interface import Action, State
from spitnet.player.controls import GameInput, GameIntent, Pace
from spitnet.player.view_model import Display
from spitnet.rules.game import Game, Options
from spitnet.terminal.game_screens import GameScreens


class Lesson(Struct, Generic[State, Action], frozen=True):
    """A position for the tutorial, to be played on the real engine until `is_done` says so."""

    name: str
    game: Game[State, Action]
    opening: State
    is_done: Callable[[State], bool]
    went_wrong: Callable[[State], bool]  # asked once it is done; if so, it is set again
    rival_pace: Callable[[int, Action], Pace] | None = None  # if not the computer's usual
    # It stays on show this long once it is done: too short for the match to run on to a result.
    praise_us: int = 900_000


class Invariants(Struct, Generic[State], frozen=True):
    """What the simulator checks after every step."""

    has_every_card_once: Callable[[State], bool]
    keeps_secrets: Callable[[State, int], bool]  # for a view, and the seat that it is for


class DailyRound(Struct, Generic[State], frozen=True):
    options: Callable[[str], Options]  # for a date such as 2026-01-31, with a deal that depends on it alone
    margin: Callable[[State], int]  # of a finished match, in cards


class Plugin(Struct, Generic[State, Action, GameIntent, Display], frozen=True):
    game: Game[State, Action]
    input: GameInput[State, Action, GameIntent, Display]
    screens: GameScreens[State, Action, Display]
    invariants: Invariants[State]
    # For each option that names a file: what turns the file's text into the option's value.
    file_parsers: Mapping[str, Callable[[str], object]] = field(default_factory=dict)
    lessons: tuple[Lesson[State, Action], ...] = ()


AnyPlugin = Plugin[Any, Any, Any, Any]
