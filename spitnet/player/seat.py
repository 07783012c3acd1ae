"""One seat's end of the netcode, with the person or the bot who plays it.

A guest's seat and the host's own seats are this same class. Only the route that its messages take differs.
"""

from random import Random
from typing import Any, Generic

from spitnet.netcode.clock import earliest
from spitnet.netcode.interface import Action, State
from spitnet.netcode.messages import Event, Probe
from spitnet.player.bot import Bot
from spitnet.player.controls import GameInput
from spitnet.player.view_model import Display, KeyboardPlace, SeatModel
from spitnet.rules.game import ONLOOKER, Game
from spitnet.rules.room import Move, Room, RoomAction, RoomReplica


class Seat(Generic[State, Action, Display]):
    def __init__(
        self,
        game: Game[State, Action],
        game_input: GameInput[State, Action, Any, Display],
        number: int,
        now: int,
        first: Event[Room[State]],
        place: KeyboardPlace | None,
    ) -> None:
        """Without a place at a keyboard, nobody sees this seat, and it has no controls."""
        self.game, self.input, self.number, self.place = game, game_input, number, place
        self.replica = RoomReplica(game, number, now, first)
        self.controls = game_input.controls(self.replica, place) if place else None
        self.bot: Bot[State, Action] | None = None
        self._has_changed = True

    def add_bot(self, level: int, rng: Random, speed: float, *, plays_on: bool) -> None:
        self.bot = Bot(self.game, self.replica, level, self.input.pace, rng, speed, plays_on)

    def receive(self, now: int, message: Event[Room[State]] | Probe) -> None:
        if isinstance(message, Probe):
            self.replica.probe(message)
        else:
            self.replica.reconcile(now, message)
            self._has_changed = True

    def propose(self, now: int, action: RoomAction[Action]) -> None:
        if self.number != ONLOOKER:
            self.replica.propose(now, action)
            self._has_changed = True

    def handle(self, now: int, intent: object) -> None:
        """One of the game's own intents, which its controls may turn into a move."""
        if self.controls and not self.bot and (move := self.controls.handle(now, intent)) is not None:
            self.propose(now, Move(move))

    def observe(self, now: int) -> None:
        """Lets the player react to what has changed. Events that come together are seen together."""
        if self._has_changed:
            self._has_changed = False
            if self.controls:
                self.controls.observe(now)
            if self.bot:
                self.bot.observe(now)

    def keep_time(self, now: int) -> None:
        if self.bot and (action := self.bot.action_due(now)):
            self.propose(now, action)

    def deadline(self) -> int | None:
        return earliest(self.replica.deadline(), self.bot.acts_at) if self.bot else self.replica.deadline()

    def model(self) -> SeatModel[State, Action, Display]:
        assert self.controls is not None
        assert self.place is not None
        replica = self.replica
        return SeatModel(
            self.number,
            replica.shown,
            replica.confirmed,
            tuple(replica.pending.values()),
            replica.race,
            replica.due_at,
            replica.clock.when(0),
            self.place,
            self.controls.display(),
        )
