"""Everything that one frame at a table is drawn from. It is immutable, so a screen can change nothing."""

from enum import Enum, auto
from typing import Any, Final, Generic, TypeVar

from msgspec import Struct

from spitnet.netcode.interface import Action, State
from spitnet.netcode.replica import Race
from spitnet.player.keymap import Keymap
from spitnet.protocol.endpoint import Status
from spitnet.protocol.messages import Member
from spitnet.rules.game import LEVELS, ONLOOKER, AnyGame, Review
from spitnet.rules.room import VACANT, Presence, Room, RoomAction, Stage, awaited

Display = TypeVar("Display")  # a game's own: what the screen shows of its controls

# After a cut, the rematch key frees the absent player's seat only when they have been gone this long.
REOPEN_AFTER_US: Final = 3_000_000


class KeyboardPlace(Struct, frozen=True):
    """Which of the people at this machine's keyboard somebody is."""

    keymap: Keymap
    player: int = 0
    is_shared: bool = False


class SeatModel(Struct, Generic[State, Action, Display], frozen=True):
    number: int
    shown: Room[State]
    confirmed: Room[State]
    pending: tuple[RoomAction[Action], ...]
    race: Race[RoomAction[Action]] | None
    due_at: int | None  # the end of a countdown
    clock_offset: int  # added to one of the host's times, it gives this machine's
    place: KeyboardPlace
    display: Display

    @property
    def is_person(self) -> bool:
        """Whether somebody at this keyboard plays it."""
        return self.number != ONLOOKER and self.shown.players[self.number].level is None


class GameView(Struct, Generic[State, Action, Display], frozen=True):
    """What a game's own screen is drawn from."""

    seats: tuple[SeatModel[State, Action, Display], ...]  # of the people at this screen
    is_live: bool = True  # as against a replay, where their keys do nothing
    pointed_at: Action | None = None  # in a replay: a move that was there to be made

    @property
    def freshest(self) -> SeatModel[State, Action, Display]:
        """The seat to draw the table from. At a shared keyboard, one with a move in flight is ahead."""
        return self.seats[0] if len(self.seats) == 1 else max(self.seats, key=lambda seat: len(seat.pending))


class Overlay(Enum):
    NONE = auto()
    HELP = auto()
    CONFIRM_QUIT = auto()
    CONFIRM_RESIGN = auto()
    STANDINGS = auto()
    MANAGE = auto()
    INVITATION = auto()
    REPLAY = auto()
    LEVELS = auto()  # for practice
    BOARD = auto()
    LEAVING = auto()  # the player has quit, but a result is still on its way


class Invitation(Struct, frozen=True):
    """One address of the host's machine."""

    address: str  # as `spitnet join` takes it, with any code
    link: str | None = None  # for a browser
    qr: tuple[str, ...] | None = None  # the link's QR code, once it has been made: "#" is a dark module


class HallModel(Struct, frozen=True, kw_only=True):
    """What there is to show besides a match. At a party, somebody who is in none has only this."""

    status: Status
    overlay: Overlay
    address_number: int = 0  # which invitation is on show
    # A host's, the likeliest first. Empty if it is on no LAN.
    invitations: tuple[Invitation, ...] | None = None
    lost_address: str = ""  # the only one that the table listens on, if the machine no longer has it
    likely_causes: tuple[str, ...] = ()  # their sentences' keys, if nobody has got through for a while
    deal_name: str = ""  # if a fixed deal has one
    warning: tuple[int, str] | None = None  # with when it was raised

    @property
    def members(self) -> tuple[Member, ...]:
        return self.status.roster.members if self.status.roster else ()

    @property
    def waiting(self) -> list[Member]:
        here = [member for member in self.members if member.place and member.presence == "here"]
        return sorted(here, key=lambda member: member.place or 0)

    @property
    def host_name(self) -> str:
        return self.status.roster.host if self.status.roster else ""

    @property
    def invitation(self) -> Invitation | None:
        return self.invitations[self.address_number % len(self.invitations)] if self.invitations else None

    @property
    def me(self) -> Member | None:
        if self.status.party:
            return self.status.party.me
        return next((member for member in self.members if member.id == self.status.you), None)

    @property
    def is_in_touch(self) -> bool:
        return bool(self.status.roster) and not (self.status.is_cut_off or self.status.host_has_left)

    @property
    def can_change_place(self) -> bool:
        party = self.status.party
        return self.is_in_touch and not (party and (self.status.is_host or party.stage == "over"))

    @property
    def can_practise(self) -> bool:
        return self.can_change_place

    @property
    def can_watch(self) -> bool:
        return bool(
            self.is_in_touch and self.status.party and self.status.board and self.status.board.matches
        )


class ViewModel(HallModel, frozen=True, kw_only=True):
    game: AnyGame
    view: GameView[Any, Any, Any]
    bests: frozenset[tuple[int, str]] = frozenset()  # each seat and figure that this result made a best
    review: Review[Any] | None = None
    has_replay: bool = False

    @property
    def room(self) -> Room[Any]:
        return self.view.freshest.shown

    @property
    def own(self) -> list[int]:
        return [seat.number for seat in self.view.seats]

    @property
    def is_onlooker(self) -> bool:
        return self.own == [ONLOOKER]

    @property
    def can_set_handicap(self) -> bool:
        is_ordinary = not (self.room.practice or self.room.is_party)
        return (
            bool(self.status.hosted and not self.status.hosted.is_locked)
            and self.room.stage is Stage.LOBBY
            and is_ordinary
            and bool(self.game.handicapping)
        )

    @property
    def can_even_up(self) -> bool:
        roster, is_over = self.status.roster, self.room.stage is Stage.OVER
        is_alone = self.status.is_cut_off or self.status.host_has_left
        return bool(
            roster
            and roster.can_even
            and is_over
            and not (self.is_onlooker or is_alone or self.room.practice)
        )

    @property
    def next_level(self) -> int | None:
        """For somebody who has just beaten the computer, with nobody else at the table."""
        room, has_won = self.room, self.own == [self.game.winner(self.room.state)]
        is_alone = room.practice or (self.status.is_host and len(self.members) == 1)
        if not (room.stage is Stage.OVER and has_won and is_alone):
            return None
        level = max(player.level or 0 for seat, player in enumerate(room.players) if seat not in self.own)
        return level + 1 if level + 1 in LEVELS[1:] else None

    @property
    def can_change_place(self) -> bool:
        """A seated host sits out through its menu."""
        if self.room.practice or not super().can_change_place:
            return False
        return self.is_onlooker or not (self.status.is_host or self.room.is_in_match)

    @property
    def can_practise(self) -> bool:
        """Whoever has no seat can, or has one at a table that is waiting for more people."""
        is_waiting = self.is_onlooker or (len(self.own) == 1 and VACANT in self.room.players)
        return is_waiting and super().can_change_place

    @property
    def can_watch(self) -> bool:
        return self.is_onlooker and super().can_watch

    @property
    def may_resign(self) -> list[int]:
        """The seats at this keyboard that could."""
        is_possible = self.room.is_in_match and not (self.status.is_cut_off or self.room.practice)
        return [seat.number for seat in self.view.seats if is_possible and seat.is_person]

    @property
    def is_unreached(self) -> bool:
        """Whether the host is still alone, with a seat to fill, after long enough to wonder why."""
        has_free_seat = any(player.presence is Presence.VACANT for player in self.room.players)
        is_alone = sum(member.presence == "here" for member in self.members) <= 1
        return bool(self.likely_causes) and has_free_seat and is_alone

    @property
    def awaited(self) -> list[int]:
        return awaited(self.game, self.room)

    def absent_since(self, seat: int) -> int:
        return self.room.players[seat].absent_since + self.view.freshest.clock_offset

    @property
    def can_hand_over(self) -> bool:
        return self.status.is_host and self.room.stage is Stage.PAUSED and bool(self.awaited)

    @property
    def can_reopen_at(self) -> int | None:
        """When the host may stop waiting for players who went away from the result screen."""
        if (
            not (self.status.is_host and self.room.stage is Stage.OVER and self.room.away)
            or self.room.is_party
        ):
            return None
        return max(map(self.absent_since, self.room.away)) + REOPEN_AFTER_US
