"""The board: how every match stands, in a form that can be read from the back of a room. It has no card."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from spitnet.netcode.interface import MAX_SEATS, Count, SeatNumber
from spitnet.netcode.messages import Message
from spitnet.protocol.messages import MatchId
from spitnet.text.names import clean_name


class Progress(Struct, frozen=True, omit_defaults=True):
    """Of one match."""

    match: MatchId
    names: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MAX_SEATS)]  # by seat
    to_go: tuple[Count, ...]
    whole: Annotated[int, Meta(ge=1, lt=2**31)]  # how far there is to go at the deal
    winner: SeatNumber | None = None
    race: tuple[SeatNumber, Count] | None = None  # who has just won one, and by how many ms
    times_out_in_s: Count | None = None  # while somebody who keeps it waiting is counted down

    def __post_init__(self) -> None:
        force_setattr(self, "names", tuple(map(clean_name, self.names)))
        if len(self.to_go) != len(self.names) or max(self.winner or 0, (self.race or [0])[0]) >= len(
            self.names
        ):
            raise ValueError("no such seat")


class Highlight(Struct, frozen=True):
    what: Literal["reaction", "race", "streak", "last_places"]
    names: Annotated[tuple[str, ...], Meta(min_length=1, max_length=2)]
    value: Count  # in ms, or a count

    def __post_init__(self) -> None:
        force_setattr(self, "names", tuple(map(clean_name, self.names)))


class Board(Message, frozen=True):
    game: str
    matches: tuple[Progress, ...] = ()
    highlights: tuple[Highlight, ...] = ()


class Invite(Message, frozen=True):
    """For a board to show."""

    link: str = ""
    qr: tuple[str, ...] = ()  # "#" is a dark module
