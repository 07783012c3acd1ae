"""A seat at Mud Pig: pick a card, then a colour or a victim if it needs one. A wrong key is explained."""

from typing import Final

from spitnet.games.mudpig.rules import playable_slots
from spitnet.games.mudpig.state import (
    BLACK_PIG,
    COLOURS,
    GREEN_PIG,
    SLOTS,
    Discard,
    Phase,
    PigAction,
    Play,
    Table,
)
from spitnet.netcode.replica import Replica
from spitnet.player.controls import Kit, Pace, Place
from spitnet.player.keymap import BACKSPACE
from spitnet.rules.game import HIDDEN
from spitnet.rules.room import Move, Stage


class PigControls:
    def __init__(self, replica: Replica, place: Place) -> None:
        self.replica, self.place = replica, place
        self.lifted: int | None = None  # the slot of a pig that awaits a colour or a target
        self.slip: str | None = None  # why the last key did nothing
        self.has_asked = False  # at a shared keyboard, to see the hand
        self._logged = self._hand = 0

    @property
    def is_my_turn(self) -> bool:
        table: Table = self.replica.shown.game
        return table.phase is Phase.TURN and table.turn == self.replica.seat

    @property
    def shows_hand(self) -> bool:
        return self.has_asked or not self.place.is_shared

    def notice(self, now: int) -> None:
        room = self.replica.shown
        table: Table = room.game
        keeps_turn = table.turn == self.replica.seat and table.phase in (Phase.TURN, Phase.SNATCH)
        if not keeps_turn or room.stage is not Stage.PLAYING or table.hand != self._hand:
            self.has_asked = False
        if (table.hand, table.logged) != (self._hand, self._logged):
            self._hand, self._logged, self.lifted, self.slip = table.hand, table.logged, None, None

    def press(self, now: int, key: str) -> None:
        keymap = self.place.keymap
        if not self.shows_hand:
            self.has_asked = self.is_my_turn and key in (keymap.ready(0), keymap.ready(1))
        elif not self.is_my_turn:
            self.slip = "not_your_turn"
        elif self.lifted is not None:
            self.slip = self._aim(now, self.lifted, key)
        elif (binding := keymap.solo_bindings.get(key)) and (binding.player, binding.row) == (0, "left"):
            self.slip = self._pick(now, binding.pile) if binding.pile < SLOTS else "not_a_card"
        else:
            self.slip = "not_a_card"

    def _pick(self, now: int, slot: int) -> str | None:
        table: Table = self.replica.shown.game
        held = table.holdings[self.replica.seat]
        playable = playable_slots(table, self.replica.seat)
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
        table: Table = self.replica.shown.game
        if key == BACKSPACE:
            self.lifted = None
        elif table.holdings[self.replica.seat].hand[slot] == BLACK_PIG:
            if key.upper() not in COLOURS:
                return "not_a_colour"
            self._propose(now, Play(slot, BLACK_PIG, colour=key.upper()))
        else:
            targets = {
                str(seat + 1): seat for seat in range(len(table.holdings)) if seat != self.replica.seat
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
