"""One seat's end of the netcode, with the person or the bot who plays it.

A guest's seat and the host's own seats are this same class. Only the route that its messages take differs.
"""

from random import Random
from typing import Any, Final, Generic

from spitnet.netcode.clock import earliest
from spitnet.netcode.interface import Action, State
from spitnet.netcode.messages import Event, Probe
from spitnet.player.bot import Bot
from spitnet.player.controls import GameInput
from spitnet.player.view_model import Display, KeyboardPlace, SeatModel
from spitnet.rules.game import ONLOOKER, Game
from spitnet.rules.room import Move, Room, RoomAction, RoomReplica

# Long enough for a held key's next repeat to be read, even if it is Esc.
DOUBT_US: Final = 200_000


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
        self._doubted: RoomAction[Action] | None = None
        self._doubt_ends_at: int | None = None

    def add_bot(self, level: int, rng: Random, speed: float) -> None:
        self.bot = Bot(self.game, self.replica, level, self.input.pace, rng, speed)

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

    def handle(self, now: int, intent: object, may_be_repeat: bool = False) -> None:
        """One of the game's own intents, which its controls may turn into a move."""
        if self.controls and not self.bot and (move := self.controls.handle(now, intent)) is not None:
            (self.doubt if may_be_repeat and self.input.is_mistake(move) else self.propose)(now, Move(move))

    def doubt(self, now: int, action: RoomAction[Action]) -> None:
        """Holds an action back, in case its key turns out to be held down."""
        self._doubted, self._doubt_ends_at = action, now + DOUBT_US

    def settle_doubt(self, now: int, *, was_repeat: bool) -> None:
        action, self._doubted, self._doubt_ends_at = self._doubted, None, None
        if action and not was_repeat:
            self.propose(now, action)
        elif self.controls and isinstance(action, Move):
            self.controls.forgive()

    def observe(self, now: int) -> None:
        """Lets the player react to what has changed. Events that come together are seen together."""
        if self._has_changed:
            self._has_changed = False
            if self.controls:
                self.controls.observe(now)
            if self.bot:
                self.bot.observe(now)

    def keep_time(self, now: int) -> None:
        if self._doubt_ends_at is not None and now >= self._doubt_ends_at:
            self.settle_doubt(now, was_repeat=False)
        if self.bot and (action := self.bot.action_due(now)):
            self.propose(now, action)

    def deadline(self) -> int | None:
        return earliest(self.replica.deadline(), self._doubt_ends_at, self.bot.acts_at if self.bot else None)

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
