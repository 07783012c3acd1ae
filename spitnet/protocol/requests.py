"""What a machine asks of its endpoint. A guest's are its own messages, and these are the host's besides."""

from msgspec import Struct

from spitnet.protocol.board import Invite
from spitnet.protocol.log import Setup
from spitnet.protocol.menu import Pick
from spitnet.protocol.messages import Even, Place, Practise, Resign, Watch


class Wake(Struct, frozen=True):
    """This process has been asleep or stopped, so its clock can't be trusted."""


class HandOver(Struct, frozen=True):
    """Let the computer play the seats that the match is waiting for."""

    level: int


class OfferSeats(Struct, frozen=True):
    """Let the next newcomers take those seats, or withdraw that."""

    is_offered: bool


class Reopen(Struct, frozen=True):
    """At a result, stop waiting for the absent."""


class Change(Struct, frozen=True):
    """Between matches, play something else, or with other computer players."""

    setup: Setup


class NextLevel(Struct, frozen=True):
    """Between matches, make the computer a level harder."""


class Hold(Struct, frozen=True):
    """Pause the whole table, or let it go on."""

    is_held: bool


class Void(Struct, frozen=True):
    """End a match so that it counts for nobody."""

    match: bytes


class Close(Struct, frozen=True):
    """Close the table to newcomers, or open it again."""

    is_closed: bool


class Remove(Struct, frozen=True):
    """Send a guest away and keep them out, or let them back."""

    person: int
    is_removed: bool = True


class Rename(Struct, frozen=True):
    person: int
    name: str


class Appoint(Struct, frozen=True):
    """Hand a guest the controls, or take them back."""

    person: int | None


class NewParty(Struct, frozen=True):
    """With those who are here, and no scores."""

    length_us: int


class Start(Struct, frozen=True):
    """A party's clock."""


class AddTime(Struct, frozen=True):
    """To a party's clock, or (if it is negative) from it."""

    time_us: int


class EndParty(Struct, frozen=True):
    """Put its clock to zero; and after that, stop waiting for the last matches."""


class ShowBoard(Struct, frozen=True):
    """Keep the board up to date from now on, for the host's own screen."""


Request = (
    Place
    | Resign
    | Even
    | Practise
    | Watch
    | Pick
    | Invite
    | Wake
    | HandOver
    | OfferSeats
    | Reopen
    | Change
    | NextLevel
    | Hold
    | Void
    | Close
    | Remove
    | Rename
    | Appoint
    | NewParty
    | Start
    | AddTime
    | EndParty
    | ShowBoard
)
