"""What each game adds to a seat: how a person's intents become moves, and how fast the computer plays."""

from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from spitnet.netcode.interface import Action, State
from spitnet.player.view_model import Display, KeyboardPlace, SeatModel
from spitnet.rules.room import RoomReplica

GameIntent = TypeVar("GameIntent")
_Intent = TypeVar("_Intent", contravariant=True)
_Move = TypeVar("_Move", covariant=True)
_Display = TypeVar("_Display", covariant=True)


class Controls(Protocol[_Move, _Intent, _Display]):
    """One person's controls. They hold whatever the rules don't, such as a card that is half played."""

    def observe(self, now: int) -> None:
        """Called when what the seat's replica shows has changed."""

    def handle(self, now: int, intent: _Intent) -> _Move | None:
        """Returns the move to propose, if the intent makes one."""

    def forgive(self) -> None:
        """The last move was a mistake that a held key made. It is never proposed, and must cost nothing."""

    def display(self) -> _Display:
        """What the screen needs of these controls, frozen."""


class Pace(Struct, frozen=True):
    think_us: int  # the median time for a move
    overlooks: float = 0  # the chance of missing the move, and having to look again
    form: float = 0  # how much one match's pace differs from another's: the sigma of a log-normal
    # A person can't stop a key press this close to making it, so nor does the computer.
    committed_us: int = 150_000


class GameInput(Struct, Generic[State, Action, GameIntent, Display], frozen=True):
    intent_of: Callable[[str, SeatModel[State, Action, Display]], GameIntent | None]  # for a key
    controls: Callable[[RoomReplica[State, Action], KeyboardPlace], Controls[Action, GameIntent, Display]]
    pace: Callable[[int, Action], Pace]  # for a level of the computer, and the move that it has in mind
    is_mistake: Callable[[Action], bool] = lambda move: False  # it costs its player


AnyInput = GameInput[Any, Any, Any, Any]
