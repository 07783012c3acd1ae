"""Mud Pig's controls: pick a card, and then a colour or a victim if it needs one. A mistake is explained."""

from enum import Enum, auto
from typing import Final

from msgspec import Struct

from spitnet.games.mudpig.rules import playable_slots
from spitnet.games.mudpig.state import (
    BLACK_PIG,
    COLOURS,
    GREEN_PIG,
    SLOTS,
    Discard,
    Phase,
    PigAction,
    PigState,
    Play,
)
from spitnet.player.controls import Pace
from spitnet.player.keymap import BACKSPACE
from spitnet.player.view_model import KeyboardPlace, SeatModel
from spitnet.rules.game import HIDDEN
from spitnet.rules.room import RoomReplica, Stage

# At every level, the computer is slow enough to be followed.
PACE: Final = Pace(1_400_000)


class PickCard(Struct, frozen=True):
    slot: int


class NameColour(Struct, frozen=True):
    colour: str


class PickTarget(Struct, frozen=True):
    seat: int


class Other(Enum):
    SHOW_HAND = auto()  # at a shared keyboard
    TAKE_BACK = auto()  # a pig that is waiting for its colour or target
    UNKNOWN = auto()  # a key that means nothing now, and so needs explaining


PigIntent = PickCard | NameColour | PickTarget | Other


class PigDisplay(Struct, frozen=True):
    is_my_turn: bool
    shows_hand: bool
    lifted: int | None  # the slot of a pig that is waiting for its colour or target
    mistake: str | None  # why the last intent did nothing


PigSeat = SeatModel[PigState, PigAction, PigDisplay]


def intent_of(key: str, seat: PigSeat) -> PigIntent | None:
    keymap = seat.place.keymap
    if not seat.display.shows_hand:
        return Other.SHOW_HAND if key in (keymap.ready(0), keymap.ready(1)) else None
    if seat.display.lifted is None:
        binding = keymap.solo_bindings.get(key)
        if binding and (binding.player, binding.row) == (0, "left") and binding.pile < SLOTS:
            return PickCard(binding.pile)
    elif key == BACKSPACE:
        return Other.TAKE_BACK
    elif key.upper() in COLOURS:
        return NameColour(key.upper())
    elif (
        key in tuple("123") and seat.shown.state.holdings[seat.number].hand[seat.display.lifted] == BLACK_PIG
    ):
        return NameColour(COLOURS[int(key) - 1])  # pinyin input swallows letters
    elif key in tuple("123456"):
        return PickTarget(int(key) - 1)
    return Other.UNKNOWN


class PigControls:
    def __init__(self, replica: RoomReplica[PigState, PigAction], place: KeyboardPlace) -> None:
        self._replica, self._seat, self._is_shared = replica, replica.seat, place.is_shared
        self._lifted: int | None = None
        self._mistake: str | None = None
        self._has_asked = False  # to see the hand
        self._logged = self._hand = 0

    def display(self) -> PigDisplay:
        state = self._replica.shown.state
        is_my_turn = state.phase is Phase.TURN and state.turn == self._seat
        return PigDisplay(is_my_turn, self._has_asked or not self._is_shared, self._lifted, self._mistake)

    def forgive(self) -> None:
        """No mistake costs anything here."""

    def observe(self, now: int) -> None:
        room = self._replica.shown
        state = room.state
        keeps_turn = state.turn == self._seat and state.phase in (Phase.TURN, Phase.SNATCH)
        if not keeps_turn or room.stage is not Stage.PLAYING or state.hand != self._hand:
            self._has_asked = False
        if (state.hand, state.logged) != (self._hand, self._logged):
            self._hand, self._logged, self._lifted, self._mistake = state.hand, state.logged, None, None

    def handle(self, now: int, intent: PigIntent) -> PigAction | None:
        display, state = self.display(), self._replica.shown.state
        if not display.shows_hand:
            self._has_asked = display.is_my_turn and intent is Other.SHOW_HAND
            return None
        result: PigAction | str | None
        if not display.is_my_turn:
            result = "not_your_turn"
        elif self._lifted is not None:
            result = self._aim(state, self._lifted, intent)
        else:
            result = self._pick(state, intent.slot) if isinstance(intent, PickCard) else "not_a_card"
        self._mistake = result if isinstance(result, str) else None
        return None if isinstance(result, str) else result

    def _pick(self, state: PigState, slot: int) -> PigAction | str | None:
        """The move; or the name of the mistake; or None if a pig has been lifted."""
        held, playable = state.holdings[self._seat], playable_slots(state, self._seat)
        if (card := held.hand[slot]) is None:
            return "empty_slot"
        if card == HIDDEN or (not playable and HIDDEN in held.hand):
            return "still_drawing"
        if not playable:
            return Discard(slot, card)
        if slot not in playable:
            return "wrong_colour"
        if card in (BLACK_PIG, GREEN_PIG) and held.to_go > 1:
            self._lifted = slot
            return None
        return Play(slot, card)

    def _aim(self, state: PigState, slot: int, intent: PigIntent) -> PigAction | str | None:
        is_wild = state.holdings[self._seat].hand[slot] == BLACK_PIG
        match intent:
            case Other.TAKE_BACK:
                move = None
            case NameColour(colour) if is_wild:
                move = Play(slot, BLACK_PIG, colour=colour)
            case PickTarget(seat) if not is_wild and seat != self._seat and seat < len(state.holdings):
                move = Play(slot, GREEN_PIG, target=seat)
            case _:
                return "not_a_colour" if is_wild else "not_a_target"
        self._lifted = None
        return move
