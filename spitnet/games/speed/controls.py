"""Speed's controls are the racing ones, without the keys that merge."""

from spitnet.games.racing import controls as racing
from spitnet.games.racing.controls import RACING_PACES, READY_PACE, RacingIntent, RacingSeat, TapPile
from spitnet.games.racing.state import Play
from spitnet.games.speed.state import SpeedAction
from spitnet.player.controls import Pace


def intent_of(key: str, seat: RacingSeat) -> RacingIntent | None:
    intent = racing.intent_of(key, seat)
    return None if isinstance(intent, TapPile) and not intent.centres else intent


def pace(level: int, move: SpeedAction) -> Pace:
    return RACING_PACES[level] if isinstance(move, Play) else READY_PACE
