"""What each game adds to a seat: controls for a person, and a pace for the computer."""

from collections.abc import Callable
from typing import Any, Protocol

from msgspec import Struct

from spitnet.player.keymap import Keymap
from spitnet.rules.room import RoomReplica


class KeyboardPlace(Struct, frozen=True):
    """A person's place at this machine's keyboard."""

    keymap: Keymap
    player: int = 0
    is_shared: bool = False


class Controls(Protocol):
    replica: RoomReplica[Any, Any]

    def observe(self, now: int) -> None:
        """What the replica shows has changed."""

    def press(self, now: int, key: str) -> None: ...


class Pace(Struct, frozen=True):
    think_us: int  # the median
    overlooks: float = 0  # the chance that a look finds nothing, and another is needed
    form: float = 0  # how much one match's pace differs from another's: the sigma of a log-normal


class Kit(Struct, frozen=True):
    controls: Callable[[RoomReplica[Any, Any], KeyboardPlace], Controls]
    pace: Callable[[int, Any], Pace]  # for a level and the move that it has in mind
