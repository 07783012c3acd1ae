"""The computer in a seat. It sees the seat's replica, takes a person's time, and can lose a race."""

from collections.abc import Callable
from random import Random
from typing import Any, Final

from spitnet.netcode.interface import Rejection
from spitnet.player.controls import Pace
from spitnet.rules.room import Move, Ready, RoomAction, RoomReplica, Stage

# How much one move's time differs from the next: the sigma of a log-normal.
MOVE_SPREAD: Final = 0.3
# A finger that is already falling can't be stopped.
COMMITTED_US: Final = 150_000
LOBBY_PACE: Final = Pace(300_000)


class Bot:
    def __init__(
        self,
        replica: RoomReplica[Any, Any],
        level: int,
        pace: Callable[[int, Any], Pace],
        rng: Random,
        speed: float = 1,
        plays_on: bool = True,
    ) -> None:
        self.replica = replica
        self.acts_at: int | None = None
        self._level, self._pace, self._rng, self._speed, self._plays_on = level, pace, rng, speed, plays_on
        self._intent: RoomAction[Any] | None = None
        self._form = rng.gauss()

    def observe(self, now: int) -> None:
        if self._intent is not None and self.acts_at is not None:
            outlook = self._outlook(self._intent)
            is_falling = self.acts_at - now < COMMITTED_US / self._speed
            if outlook is None or (outlook is Rejection.STALE and is_falling):
                return
        self._intent = self._choose()
        self.acts_at = None if self._intent is None else now + self._delay_us(self._intent)

    def act(self, now: int) -> None:
        assert self._intent is not None
        if isinstance(self._intent, Ready):
            self._form = self._rng.gauss()
        self.replica.propose(now, self._intent)
        self._intent = self.acts_at = None

    def _outlook(self, action: RoomAction[Any]) -> Rejection | None:
        result = self.replica.rules.apply(self.replica.shown, self.replica.seat, action)
        return result if isinstance(result, Rejection) else None

    def _choose(self) -> RoomAction[Any] | None:
        room, seat = self.replica.shown, self.replica.seat
        if room.stage is Stage.PLAYING:
            move = self.replica.rules.game.strategy(room.state, seat, self._level, self._rng)
            return None if move is None else Move(move)
        wants_a_match = room.stage is Stage.LOBBY or (room.stage is Stage.OVER and self._plays_on)
        return Ready() if wants_a_match and not room.players[seat].ready else None

    def _delay_us(self, action: RoomAction[Any]) -> int:
        pace = self._pace(self._level, action.move) if isinstance(action, Move) else LOBBY_PACE
        looks = 1
        while self._rng.random() < pace.overlooks:
            looks += 1
        spread = self._rng.lognormvariate(self._form * pace.form, MOVE_SPREAD)
        return round(pace.think_us * looks * spread / self._speed)
