"""The computer in a seat. It sees only the seat's replica, takes a person's time, and can lose a race."""

from collections.abc import Callable
from random import Random
from typing import Final, Generic

from spitnet.netcode.interface import Action, Rejection, State
from spitnet.player.controls import Pace
from spitnet.rules.game import Game
from spitnet.rules.room import Move, Ready, RoomAction, RoomReplica, Stage

# How much one move's time differs from the next: the sigma of a log-normal.
MOVE_SPREAD: Final = 0.3
LOBBY_PACE: Final = Pace(300_000)
# At a party, it looks at each result for as long as a person would.
RESULT_PACE: Final = Pace(4_000_000)


class Bot(Generic[State, Action]):
    def __init__(
        self,
        game: Game[State, Action],
        replica: RoomReplica[State, Action],
        level: int,
        pace: Callable[[int, Action], Pace],
        rng: Random,
        speed: float,
    ) -> None:
        self.acts_at: int | None = None
        self._game, self._replica = game, replica
        self._level, self._pace, self._rng, self._speed = level, pace, rng, speed
        self._planned: RoomAction[Action] | None = None
        self._form = rng.gauss()  # how good a day it is having

    def observe(self, now: int) -> None:
        """Keeps to its plan if that is still good, and otherwise starts thinking again."""
        replica = self._replica
        if self._planned is not None and self.acts_at is not None:
            result = replica.rules.apply(replica.shown, replica.seat, self._planned)
            if not isinstance(result, Rejection):
                return
            committed_us = self._pace_of(self._planned).committed_us / self._speed
            if result is Rejection.STALE and self.acts_at - now < committed_us:
                return
        self._planned = self._choose()
        self.acts_at = None if self._planned is None else now + self._delay_us(self._planned)

    def action_due(self, now: int) -> RoomAction[Action] | None:
        if self.acts_at is None or now < self.acts_at:
            return None
        action, self._planned, self.acts_at = self._planned, None, None
        return action

    def _choose(self) -> RoomAction[Action] | None:
        room, seat = self._replica.shown, self._replica.seat
        if room.stage is Stage.PLAYING:
            move = self._game.strategy(room.state, seat, self._level, self._rng)
            return None if move is None else Move(move)
        is_asked = room.stage is Stage.LOBBY or (room.stage is Stage.OVER and room.is_party)
        return Ready() if is_asked and not room.players[seat].ready else None

    def _pace_of(self, action: RoomAction[Action]) -> Pace:
        if isinstance(action, Move):
            return self._pace(self._level, action.move)
        return RESULT_PACE if self._replica.shown.stage is Stage.OVER else LOBBY_PACE

    def _delay_us(self, action: RoomAction[Action]) -> int:
        pace = self._pace_of(action)
        looks = 1
        while self._rng.random() < pace.overlooks:
            looks += 1
        spread = self._rng.lognormvariate(self._form * pace.form, MOVE_SPREAD)
        return round(pace.think_us * looks * spread / self._speed)
