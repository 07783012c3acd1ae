"""A seat at Spit: one tap is one move, a late tap is a lost race, and a blind tap is a fumble."""

from typing import Any, Final

from msgspec import Struct

from spitnet.games.spit.cards import FITS, Card
from spitnet.games.spit.moves import is_useful, shifts
from spitnet.games.spit.state import PILES, Choose, Fumble, Phase, Play, Ready, Shift, SpitAction, SpitState
from spitnet.player.controls import KeyboardPlace, Kit, Pace
from spitnet.player.keymap import LEFT, RIGHT, Binding
from spitnet.rules.game import HIDDEN
from spitnet.rules.room import Move, RoomReplica

# A key this soon after the opponent covered a top was meant for that top.
LATE_KEY_US: Final = 400_000
# One honest slip is cheap; blind tapping soon sits out the round.
FUMBLE_LOCKS_US: Final = (500_000, 1_000_000, 2_000_000, 4_000_000)
# What a click on a centre pile sends.
CENTRE_KEYS: Final = ("centre1", "centre2")

RACING_PACES: Final = {
    1: Pace(1_900_000, overlooks=0.25, form=0.3),
    2: Pace(1_250_000, overlooks=0.15, form=0.3),
    3: Pace(850_000, overlooks=0.08, form=0.25),
    4: Pace(570_000, overlooks=0.03, form=0.2),
    5: Pace(390_000, form=0.15),
}


def pace(level: int, move: SpitAction) -> Pace:
    if isinstance(move, Play | Shift):
        return RACING_PACES[level]
    return Pace(1_200_000 if isinstance(move, Choose) else 600_000)


class _CoveredTop(Struct):
    at: int
    to: int
    card: Card
    tried: set[Card]


class SpitControls:
    def __init__(self, replica: RoomReplica[Any, Any], place: KeyboardPlace) -> None:
        self.replica, self.place = replica, place
        self.locked_until = 0
        self.marked: int | None = None  # the centre pile that the chooser has in mind
        self.moved_at = [0, 0]  # when each seat's last move was first shown
        self.changed_at = 0
        self._strikes = 0
        self._covered: list[_CoveredTop] = []
        self._seen: SpitState = replica.shown.state

    def observe(self, now: int) -> None:
        before, state = self._seen, self.replica.shown.state
        self._seen = state
        self._covered = [top for top in self._covered if now - top.at <= LATE_KEY_US]
        if (state.round, state.spits) != (before.round, before.spits):
            self._strikes, self.locked_until, self.marked, self.changed_at = 0, 0, None, now
            self._covered.clear()
            return
        mine = state.sides[self.replica.seat].last
        for seat, (old, new) in enumerate(zip(before.sides, state.sides, strict=True)):
            if new.last != old.last:
                self.moved_at[seat] = self.changed_at = now
            # A top also goes when a prediction is rolled back, and a key meant for it is as honest.
            if old.top and new.top != old.top and not (mine and (mine.card, mine.onto) == (new.top, old.top)):
                self._covered.append(_CoveredTop(now, seat, old.top, set()))

    def press(self, now: int, key: str) -> None:
        state: SpitState = self.replica.shown.state
        binding = self._binding(key)
        if state.phase is Phase.CHOOSE:
            self._choose(now, state, key, binding)
        elif binding is None or state.sides[self.replica.seat].ready:
            return
        elif binding.row == "ready":
            if state.phase in (Phase.READY, Phase.STUCK):
                self._propose(now, Ready())
        elif state.phase in (Phase.RACE, Phase.STUCK, Phase.ENDED) and now >= self.locked_until:
            self._pile_key(now, state, binding)

    def _binding(self, key: str) -> Binding | None:
        if not self.place.is_shared:
            return self.place.keymap.solo_bindings.get(key)
        binding = self.place.keymap.bindings.get(key)
        return binding if binding and binding.player == self.place.player and binding.row != "merge" else None

    def _pile_key(self, now: int, state: SpitState, binding: Binding) -> None:
        side = state.sides[self.replica.seat]
        up = side.layout[binding.pile].up
        if up and up[-1] == HIDDEN:
            return  # still turning
        is_live = state.phase is not Phase.ENDED and not side.is_out
        if up and binding.row != "merge":
            for to in (0, 1) if binding.row == "left" else (1, 0):
                if is_live and (top := state.sides[to].top) and top in FITS[up[-1]]:
                    self._good_move(now, Play(state.round, binding.pile, up[-1], to, top))
                    return
            if self._was_late(now, state, binding.pile, up[-1]):
                return
        if is_live:
            self._shift_or_fumble(now, state, binding)

    def _shift_or_fumble(self, now: int, state: SpitState, binding: Binding) -> None:
        legal = shifts(state, self.replica.seat, binding.pile)
        if useful := [shift for shift in legal if is_useful(state, self.replica.seat, shift)]:
            self._good_move(now, useful[0])
        elif legal and binding.row == "merge":
            self._propose(now, legal[0])  # earns nothing, or it would wash fumbles away
        else:
            self._strikes = min(self._strikes + 1, len(FUMBLE_LOCKS_US))
            self.locked_until = now + FUMBLE_LOCKS_US[self._strikes - 1]
            self._propose(now, Fumble())

    def _was_late(self, now: int, state: SpitState, pile: int, card: Card) -> bool:
        for top in self._covered:
            if now - top.at <= LATE_KEY_US and top.card in FITS[card]:
                play = Play(state.round, pile, card, top.to, top.card)
                race = self.replica.race
                known = [*self.replica.pending.values(), race.action if race else None]
                if card not in top.tried and Move(play) not in known:  # a race is lost only once
                    self._propose(now, play)
                top.tried.add(card)
                return True
        return False

    def _good_move(self, now: int, move: Play | Shift) -> None:
        self._strikes = max(0, self._strikes - 1)
        self._propose(now, move)

    def _choose(self, now: int, state: SpitState, key: str, binding: Binding | None) -> None:
        if state.first != self.replica.seat or state.chosen is not None:
            return
        if key in CENTRE_KEYS:
            if self.marked == CENTRE_KEYS.index(key):  # a second click takes it
                self._propose(now, Choose(CENTRE_KEYS.index(key)))
            self.marked = CENTRE_KEYS.index(key)
        elif key in (LEFT, RIGHT) and not self.place.is_shared:
            self.marked = int(key == RIGHT)
        elif binding and binding.row == "ready":
            if self.marked is not None:
                self._propose(now, Choose(self.marked))
        elif binding and binding.pile in (0, PILES - 1):
            self.marked = int(binding.pile > 0)

    def _propose(self, now: int, action: SpitAction) -> None:
        self.replica.propose(now, Move(action))


SPIT_KIT: Final = Kit(SpitControls, pace)
