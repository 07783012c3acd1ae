"""What a key means at a table, given what the screen shows."""

from typing import Final

from spitnet.player.intents import Command, GetReady, Intent, Practise, Resign
from spitnet.player.keymap import ESCAPE, HELP, SPACE
from spitnet.player.view_model import HallModel, Overlay, ViewModel
from spitnet.rules.game import LEVELS
from spitnet.rules.room import Stage

QUIT: Final = "q"
CONFIRM: Final = "y"
HAND_OVER: Final = "c"
OFFER_SEATS: Final = "o"
NEXT_ADDRESS: Final = "n"
PICTURE: Final = "p"
RESIGN: Final = "r"
STANDINGS: Final = "s"
PLACE: Final = "w"
MANAGE: Final = "m"
HANDICAP: Final = "h"
EVEN_UP: Final = "e"
NEXT_LEVEL: Final = "l"
REPLAY: Final = "r"
REVIEW: Final = "i"
PRACTISE: Final = "t"
WATCH: Final = "v"
BOARD: Final = "b"

_PAUSE_MENU: Final = {
    QUIT: Command.ASK_TO_QUIT,
    HAND_OVER: Command.HAND_OVER,
    OFFER_SEATS: Command.OFFER_SEATS,
    NEXT_ADDRESS: Command.NEXT_ADDRESS,
    PICTURE: Command.PICTURE,
    RESIGN: Command.ASK_TO_RESIGN,
    MANAGE: Command.MANAGE,
    STANDINGS: Command.STANDINGS,
    PRACTISE: Command.PRACTISE,
    ESCAPE: Command.RESUME,
}
_WHEN_NOT_PLAYING: Final = {
    STANDINGS: Command.STANDINGS,
    PLACE: Command.CHANGE_PLACE,
    MANAGE: Command.MANAGE,
    NEXT_ADDRESS: Command.NEXT_ADDRESS,
    PRACTISE: Command.PRACTISE,
    WATCH: Command.WATCH_NEXT,
    BOARD: Command.BOARD,
}
_IN_THE_HALL: Final = _WHEN_NOT_PLAYING | {
    HELP: Command.HELP,
    PICTURE: Command.PICTURE,
    SPACE: Command.START,
    QUIT: Command.ASK_TO_QUIT,
    ESCAPE: Command.ASK_TO_QUIT,
}
# These give way to a ready key that has been put in their place.
_BETWEEN_MATCHES: Final = {
    HANDICAP: Command.HANDICAP,
    EVEN_UP: Command.EVEN_UP,
    NEXT_LEVEL: Command.NEXT_LEVEL,
    REPLAY: Command.REPLAY,
    REVIEW: Command.REVIEW,
    PICTURE: Command.PICTURE,
}
_ON_CONFIRM: Final = {Overlay.CONFIRM_QUIT: Command.QUIT, Overlay.LEAVING: Command.QUIT_NOW}


def is_in_play(model: ViewModel) -> bool:
    return model.room.stage is Stage.PLAYING and not model.status.is_cut_off and not model.is_onlooker


def is_for_game(key: str, model: ViewModel) -> bool:
    return model.overlay is Overlay.NONE and key not in (HELP, ESCAPE) and is_in_play(model)


def resignation_keys(model: ViewModel) -> dict[str, Resign]:
    """At a shared keyboard, each player has a digit."""
    seats = model.may_resign
    return {str(number) if seats[1:] else CONFIRM: Resign(seat) for number, seat in enumerate(seats, start=1)}


def hall_intent(key: str, model: HallModel) -> Intent | None:
    """With no match on the screen, or with something open over it."""
    if model.overlay is Overlay.NONE:
        return _IN_THE_HALL.get(key)
    if model.overlay in (Overlay.INVITATION, Overlay.BOARD, Overlay.STANDINGS) and key in (
        NEXT_ADDRESS,
        PICTURE,
        BOARD,
    ):
        return _IN_THE_HALL[key]
    if model.overlay is Overlay.LEVELS and key in map(str, LEVELS):
        return Practise(int(key))
    return _ON_CONFIRM.get(model.overlay, Command.CLOSE) if key == CONFIRM else Command.CLOSE


def table_intent(key: str, now: int, model: ViewModel) -> Intent | None:
    if model.overlay is Overlay.CONFIRM_RESIGN:
        return resignation_keys(model).get(key, Command.CLOSE)
    if model.overlay is not Overlay.NONE:
        return hall_intent(key, model)
    if model.room.practice == "ending":
        return None
    if key == HELP:
        return Command.HELP
    if key in _WHEN_NOT_PLAYING and (model.is_onlooker or not model.room.is_in_match):
        return _WHEN_NOT_PLAYING[key]
    if model.is_onlooker and key == ESCAPE:
        return Command.STOP_WATCHING if model.room.is_party else Command.ASK_TO_QUIT
    if not model.room.is_in_match:
        return _between_matches(key, now, model)
    if model.room.stage is Stage.PAUSED or model.status.is_cut_off:
        return _PAUSE_MENU.get(key)
    if model.is_onlooker:
        return Command.ASK_TO_QUIT if key == QUIT else None
    return Command.PAUSE if key == ESCAPE else None


def _between_matches(key: str, now: int, model: ViewModel) -> Intent | None:
    binding = model.view.freshest.place.keymap.bindings.get(key)
    if binding and binding.row == "ready":
        if model.can_reopen_at is not None and now >= model.can_reopen_at:
            return Command.REOPEN
        return GetReady(binding.player)
    if key == ESCAPE and model.room.practice:
        return Command.PRACTISE
    if key == QUIT and model.room.stage is Stage.OVER and not (model.room.is_party or model.room.practice):
        return Command.QUIT
    return Command.ASK_TO_QUIT if key in (QUIT, ESCAPE) else _BETWEEN_MATCHES.get(key)
