"""Spit's controls: one tap is one move, a late tap is a lost race, and a blind tap is a fumble."""

from typing import Final

from msgspec import Struct

from spitnet.games.racing.cards import FITS, Card
from spitnet.games.spit.moves import is_useful, shifts
from spitnet.games.spit.state import PILES, Choose, Fumble, Phase, Play, Ready, Shift, SpitAction, SpitState
from spitnet.player.controls import Pace
from spitnet.player.keymap import LEFT, RIGHT
from spitnet.player.view_model import KeyboardPlace, SeatModel
from spitnet.rules.game import HIDDEN
from spitnet.rules.room import Move, RoomReplica

# A key this soon after the opponent covered a centre card was meant for that card.
LATE_KEY_US: Final = 400_000
# Each fumble in a row locks the keys for longer, so one slip is cheap and blind tapping is not.
FUMBLE_LOCKS_US: Final = (500_000, 1_000_000, 2_000_000, 4_000_000)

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


class TapPile(Struct, frozen=True):
    pile: int
    # The centre piles to try, in order. With none, it only merges or fills a gap.
    centres: tuple[int, ...] = (0, 1)


class TapStock(Struct, frozen=True):
    """Ready for a spit; or, when choosing a centre pile, takes the marked one."""


class TapCentre(Struct, frozen=True):
    """Marks a centre pile when choosing."""

    pile: int
    may_take: bool = True  # if it was marked already


SpitIntent = TapPile | TapStock | TapCentre


class SpitDisplay(Struct, frozen=True):
    locked_until: int
    marked: int | None  # the centre pile that the chooser has in mind
    moved_at: tuple[int, ...]  # when each seat's last move was first shown
    changed_at: int  # when any card last moved


SpitSeat = SeatModel[SpitState, SpitAction, SpitDisplay]
_CENTRES: Final = {"left": (0, 1), "right": (1, 0), "merge": ()}


def intent_of(key: str, seat: SpitSeat) -> SpitIntent | None:
    place = seat.place
    if key in (LEFT, RIGHT):
        return None if place.is_shared else TapCentre(int(key == RIGHT), may_take=False)
    binding = (place.keymap.bindings if place.is_shared else place.keymap.solo_bindings).get(key)
    if binding is None or (place.is_shared and (binding.player != place.player or binding.row == "merge")):
        return None
    return TapStock() if binding.row == "ready" else TapPile(binding.pile, _CENTRES[binding.row])


class _CoveredTop(Struct):
    at: int
    to: int
    card: Card
    tried: set[Card]  # the late cards that have been sent against it


class SpitControls:
    def __init__(self, replica: RoomReplica[SpitState, SpitAction], place: KeyboardPlace) -> None:
        self._replica, self._seat = replica, replica.seat
        self._seen = replica.shown.state
        self._locked_until = self._fumbles = self._changed_at = 0
        self._marked: int | None = None
        self._moved_at = [0, 0]
        self._covered: list[_CoveredTop] = []

    def display(self) -> SpitDisplay:
        return SpitDisplay(self._locked_until, self._marked, tuple(self._moved_at), self._changed_at)

    def observe(self, now: int) -> None:
        before, state = self._seen, self._replica.shown.state
        self._seen = state
        self._covered = [top for top in self._covered if now - top.at <= LATE_KEY_US]
        if (state.round, state.spits) != (before.round, before.spits):
            self._fumbles, self._locked_until, self._marked, self._changed_at = 0, 0, None, now
            self._covered.clear()
            return
        mine = state.sides[self._seat].last
        for seat, (old, new) in enumerate(zip(before.sides, state.sides, strict=True)):
            if new.last != old.last:
                self._moved_at[seat] = self._changed_at = now
            # A tap aimed at a card that was then rolled back also counts as late, not as a fumble.
            if old.top and new.top != old.top and not (mine and (mine.card, mine.onto) == (new.top, old.top)):
                self._covered.append(_CoveredTop(now, seat, old.top, set()))

    def handle(self, now: int, intent: SpitIntent) -> SpitAction | None:
        state = self._replica.shown.state
        if state.phase is Phase.CHOOSE:
            return self._choose(state, intent) if state.first == self._seat and state.chosen is None else None
        if state.sides[self._seat].ready:
            return None
        match intent, state.phase:
            case TapStock(), Phase.READY | Phase.STUCK:
                return Ready()
            case TapPile() as tap, Phase.RACE | Phase.STUCK | Phase.ENDED if now >= self._locked_until:
                return self._tap(now, state, tap)
        return None

    def _tap(self, now: int, state: SpitState, tap: TapPile) -> SpitAction | None:
        side = state.sides[self._seat]
        up = side.layout[tap.pile].up
        if up and up[-1] == HIDDEN:
            return None  # the host has yet to say what this card is
        is_racing = state.phase is not Phase.ENDED and not side.is_out
        if up and tap.centres:
            card = up[-1]
            for to in tap.centres:
                if is_racing and (top := state.sides[to].top) and top in FITS[card]:
                    return self._good(Play(state.round, tap.pile, card, to, top))
            for covered in self._covered:
                if now - covered.at <= LATE_KEY_US and covered.card in FITS[card]:
                    return self._late(covered, Play(state.round, tap.pile, card, covered.to, covered.card))
        return self._shift_or_fumble(now, state, tap) if is_racing else None

    def _late(self, covered: _CoveredTop, play: Play) -> Play | None:
        """It is sent though it can't win, so that the player learns the margin. But only once."""
        race = self._replica.race
        known = [*self._replica.pending.values(), race.action if race else None]
        is_new = play.card not in covered.tried and Move(play) not in known
        covered.tried.add(play.card)
        return play if is_new else None

    def _shift_or_fumble(self, now: int, state: SpitState, tap: TapPile) -> SpitAction:
        legal = shifts(state, self._seat, tap.pile)
        if useful := [shift for shift in legal if is_useful(state, self._seat, shift)]:
            return self._good(useful[0])
        if legal and not tap.centres:
            return legal[0]  # it doesn't count as a good move, or it could be used to cancel fumbles
        self._fumbles = min(self._fumbles + 1, len(FUMBLE_LOCKS_US))
        self._locked_until = now + FUMBLE_LOCKS_US[self._fumbles - 1]
        return Fumble()

    def _good(self, move: Play | Shift) -> Play | Shift:
        self._fumbles = max(0, self._fumbles - 1)
        return move

    def _choose(self, state: SpitState, intent: SpitIntent) -> Choose | None:
        was = self._marked
        match intent:
            case TapStock() if was is not None:
                return Choose(was)
            case TapCentre(pile, may_take):
                self._marked = pile
                return Choose(pile) if may_take and was == pile else None
            case TapPile(pile) if pile in (0, PILES - 1):
                self._marked = int(pile > 0)
        return None
