"""What an endpoint asks to have written to disk. Each is written before anybody is told of it."""

from msgspec import Struct

from spitnet.protocol.setup import SavedTable


class Append(Struct, frozen=True):
    """Bytes to append to the record of the match in play."""

    data: bytes
    starts_match: bytes | None = None  # its id
    is_milestone: bool = False  # worth forcing on to the disk


class Checkpoint(Struct, frozen=True):
    """What a host needs, beside a match's record, to carry on after a restart."""

    match_id: bytes
    tokens: tuple[tuple[int, bytes], ...]
    owed: tuple[int, ...]  # the guests' seats that are to get the result, and haven't yet
    paused_by: int | None = None
    small_window: bool = False
    is_over: bool = False
    holds_score: bool = False  # guests are still at the table, and no later match has begun
    # None leaves each of these as it was.
    own: tuple[int, ...] | None = None  # the seats that this machine's people began it in
    table: SavedTable | None = None


class Finished(Struct, frozen=True):
    """A whole match, for the replays and the statistics."""

    record: bytes
    names: dict[int, str]  # of this machine's people, by seat, as they know themselves


class SaveToken(Struct, frozen=True):
    token: bytes
    is_old_host: bool  # of the first release, which can't say whether a token is its own


Write = Append | Checkpoint | Finished | SaveToken
