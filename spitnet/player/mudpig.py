"""A seat at Mud Pig: pick a card, then a colour or a victim if it needs one. A wrong key is explained."""

from typing import Any, Final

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
from spitnet.player.controls import KeyboardPlace, Kit, Pace
from spitnet.player.keymap import BACKSPACE
from spitnet.rules.game import HIDDEN
from spitnet.rules.room import Move, RoomReplica, Stage


class PigControls:
    def __init__(self, replica: RoomReplica[Any, Any], place: KeyboardPlace) -> None:
        self.replica, self.place = replica, place
        self.lifted: int | None = None  # the slot of a pig that awaits a colour or a target
        self.mistake: str | None = None  # why the last key did nothing
        self.has_asked = False  # at a shared keyboard, to see the hand
        self._logged = self._hand = 0

    @property
    def is_my_turn(self) -> bool:
        state: PigState = self.replica.shown.state
        return state.phase is Phase.TURN and state.turn == self.replica.seat

    @property
    def shows_hand(self) -> bool:
        return self.has_asked or not self.place.is_shared

    def observe(self, now: int) -> None:
        room = self.replica.shown
        state: PigState = room.state
        keeps_turn = state.turn == self.replica.seat and state.phase in (Phase.TURN, Phase.SNATCH)
        if not keeps_turn or room.stage is not Stage.PLAYING or state.hand != self._hand:
            self.has_asked = False
        if (state.hand, state.logged) != (self._hand, self._logged):
            self._hand, self._logged, self.lifted, self.mistake = state.hand, state.logged, None, None

    def press(self, now: int, key: str) -> None:
        keymap = self.place.keymap
        if not self.shows_hand:
            self.has_asked = self.is_my_turn and key in (keymap.ready(0), keymap.ready(1))
        elif not self.is_my_turn:
            self.mistake = "not_your_turn"
        elif self.lifted is not None:
            self.mistake = self._aim(now, self.lifted, key)
        elif (binding := keymap.solo_bindings.get(key)) and (binding.player, binding.row) == (0, "left"):
            self.mistake = self._pick(now, binding.pile) if binding.pile < SLOTS else "not_a_card"
        else:
            self.mistake = "not_a_card"

    def _pick(self, now: int, slot: int) -> str | None:
        state: PigState = self.replica.shown.state
        held = state.holdings[self.replica.seat]
        playable = playable_slots(state, self.replica.seat)
        if (card := held.hand[slot]) is None:
            return "empty_slot"
        if card == HIDDEN or (not playable and HIDDEN in held.hand):
            return "still_drawing"
        if not playable:
            self._propose(now, Discard(slot, card))
        elif slot not in playable:
            return "wrong_colour"
        elif card in (BLACK_PIG, GREEN_PIG) and held.to_go > 1:
            self.lifted = slot
        else:
            self._propose(now, Play(slot, card))
        return None

    def _aim(self, now: int, slot: int, key: str) -> str | None:
        state: PigState = self.replica.shown.state
        if key == BACKSPACE:
            self.lifted = None
        elif state.holdings[self.replica.seat].hand[slot] == BLACK_PIG:
            if key.upper() not in COLOURS:
                return "not_a_colour"
            self._propose(now, Play(slot, BLACK_PIG, colour=key.upper()))
        else:
            targets = {
                str(seat + 1): seat for seat in range(len(state.holdings)) if seat != self.replica.seat
            }
            if key not in targets:
                return "not_a_target"
            self._propose(now, Play(slot, GREEN_PIG, target=targets[key]))
        return None

    def _propose(self, now: int, action: PigAction) -> None:
        self.lifted = None
        self.replica.propose(now, Move(action))


# At every level, slow enough to be followed.
PIG_KIT: Final = Kit(PigControls, lambda level, move: Pace(1_400_000))
