"""The entries of a gathering's log. Each gives one thing as it now is, and replaces any earlier one of it."""

from collections.abc import Mapping
from typing import Any, Final, Literal

import msgspec
from msgspec import field

from spitnet.netcode.interface import Count, Micros, SeatNumber
from spitnet.protocol.messages import Lapse, Standing
from spitnet.protocol.record import Entry
from spitnet.rules.game import AnyGame
from spitnet.rules.handicap import AUTO, Handicap
from spitnet.rules.room import Fixed, Level

# In a seat, in place of a person's id.
COMPUTER: Final = -1


class Setup(Entry, frozen=True):
    """What the host has chosen to play."""

    game: str
    options: dict[str, Any] = field(default_factory=dict)
    bots: Count = 0
    level: Level = 2  # of the computer
    bot_name: str = "Computer"
    opening: Any = None  # the state that each match starts from, if the options alone don't give it
    fixed: Fixed | None = None
    is_locked: bool = False  # as for the daily round: only the level may change, and no match is void

    def opened(self, games: Mapping[str, AnyGame]) -> Any:
        game = games[self.game]
        if self.opening is None:
            return game.opening(self.options)
        opening = msgspec.convert(self.opening, game.state_type)  # it may have come from the disk
        if game.handicapping and self.options.get("handicap") == AUTO:
            return game.handicapping.given(opening, Handicap(is_auto=True))
        return opening


class Access(Entry, frozen=True):
    """Who may come in, and whether play may go on."""

    code: str | None = None  # of a private table
    is_closed: bool = False  # to newcomers
    is_held: bool = False
    organiser: Count | None = None  # the guest who has been handed the controls


class Party(Entry, frozen=True):
    """One with a new id starts the scores afresh."""

    id: bytes
    length_us: Micros
    left_us: int  # when this was written. It goes below zero while the last matches finish.
    stage: Literal["gathering", "playing", "over"] = "gathering"
    starts_with: Count | None = None  # by itself, once this many have joined


class Person(Entry, frozen=True):
    id: Count
    name: str
    ticket: Count  # the lowest is first in line, or has sat longest
    token: bytes = b""  # none: at the host's keyboard
    device: str = ""
    wants_seat: bool = True  # as against only watching
    has_asked_to_play: bool = False  # ever, and so has a place in a party's ranking
    has_left: bool = False  # they are remembered for their standing
    is_removed: bool = False
    lapse: Lapse | None = None  # until they next have a seat, or ask for one
    earlier: Standing = Standing()  # from before the log began


class Forgotten(Entry, frozen=True):
    person: Count


class Pairing(Entry, frozen=True):
    """Who plays one match, and what. Any change of seats makes a new one."""

    match: bytes
    setup: Setup
    seats: tuple[int | None, ...]  # a person's id, or COMPUTER, or None while it is vacant
    handicap: Handicap | None = None  # an automatic one
    wins: tuple[Count, ...] = ()  # by seat, in the matches just before between the same players
    ready: tuple[SeatNumber, ...] = ()  # as it opened
    done: tuple[SeatNumber, ...] = ()  # whose people have moved on from its result
    paused_by: SeatNumber | None = None
    small_window: bool = False


class Dropped(Entry, frozen=True):
    """Nobody needs this pairing any more."""

    match: bytes


class Result(Entry, frozen=True):
    """How a match counts. Its people are given by id. With no `winner`, it was void."""

    match: bytes
    names: tuple[str, ...]  # by seat, as it began
    winner: str | None = None
    won: int | None = None  # none if the computer did
    lost: tuple[int, ...] = ()
    gave_up: tuple[int, ...] = ()  # those of them who resigned or forfeited
    last: tuple[int, ...] = ()
    reactions_ms: tuple[tuple[int, int], ...] = ()
    people: tuple[int | None, ...] = ()  # by seat
    closest_race: tuple[int, int, int] | None = None  # its margin in microseconds, its winner and its loser


class AutoHandicap(Entry, frozen=True):
    """Where it stands between two players."""

    names: tuple[str, str]
    handicap: Handicap


LogEntry = Setup | Access | Party | Person | Forgotten | Pairing | Dropped | Result | AutoHandicap
KINDS: Final = {kind.__name__.lower(): kind for kind in LogEntry.__args__}
