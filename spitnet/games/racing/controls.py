"""One tap is one move, a late tap is a lost race, and a blind tap is a fumble."""

from typing import Any, Final, Generic

from msgspec import Struct

from spitnet.games.racing.cards import Card
from spitnet.games.racing.state import Fumble, Phase, Play, Racing, Ready
from spitnet.netcode.interface import Action
from spitnet.player.controls import Pace
from spitnet.player.keymap import LEFT, RIGHT
from spitnet.player.view_model import KeyboardPlace, SeatModel
from spitnet.rules.game import HIDDEN
from spitnet.rules.room import Move, RoomReplica

# A key this soon after the opponent covered a centre card was meant for that card.
LATE_KEY_US: Final = 800_000
# Only this soon is it sure enough to hold back another good move of the same card.
SURELY_LATE_US: Final = 400_000
# Each fumble in a row locks the keys for longer, so one slip is cheap and blind tapping is not.
FUMBLE_LOCKS_US: Final = (500_000, 1_000_000, 2_000_000, 4_000_000)

RACING_PACES: Final = {
    1: Pace(1_900_000, overlooks=0.25, form=0.3),
    2: Pace(1_250_000, overlooks=0.15, form=0.3),
    3: Pace(850_000, overlooks=0.08, form=0.25),
    4: Pace(570_000, overlooks=0.03, form=0.2),
    5: Pace(390_000, form=0.15),
}
READY_PACE: Final = Pace(600_000)


class TapPile(Struct, frozen=True):
    pile: int
    # The centre piles to try, in order. With none, it only merges or fills a gap.
    centres: tuple[int, ...] = (0, 1)
    is_key: bool = True  # as against a touch or a click, which never stands for a centre pile


class TapStock(Struct, frozen=True):
    """Ready for a spit; or, when choosing a centre pile, takes the marked one."""


class TapCentre(Struct, frozen=True):
    """Marks a centre pile when choosing."""

    pile: int
    may_take: bool = True  # if it was marked already


RacingIntent = TapPile | TapStock | TapCentre


class RacingDisplay(Struct, frozen=True):
    locked_at: int
    locked_until: int
    fumbled: tuple[Card | None, bool] | None  # until a good move: the card, and whether it tried the centre
    marked: int | None  # the centre pile that the chooser has in mind
    moved_at: tuple[int, ...]  # when each seat's last move was first shown
    changed_at: int  # when any card last moved
    plays: int  # that this player has made


RacingSeat = SeatModel[Any, Any, RacingDisplay]
_CENTRES: Final = {"left": (0, 1), "right": (1, 0), "merge": ()}


def intent_of(key: str, seat: RacingSeat) -> RacingIntent | None:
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


class RacingControls(Generic[Racing, Action]):
    def __init__(self, replica: RoomReplica[Racing, Action], place: KeyboardPlace) -> None:
        self._replica, self._seat = replica, replica.seat
        self._seen = replica.shown.state
        self._locked_at = self._locked_until = self._fumbles = self._changed_at = self._plays = 0
        self._fumbles_before = 0  # the last one
        self._fumbled: tuple[Card | None, bool] | None = None
        self._marked: int | None = None
        self._moved_at = [0, 0]
        self._covered: list[_CoveredTop] = []

    def display(self) -> RacingDisplay:
        return RacingDisplay(
            self._locked_at,
            self._locked_until,
            self._fumbled,
            self._marked,
            tuple(self._moved_at),
            self._changed_at,
            self._plays,
        )

    def observe(self, now: int) -> None:
        before, state = self._seen, self._replica.shown.state
        self._seen = state
        self._covered = [top for top in self._covered if now - top.at <= LATE_KEY_US]
        if (state.round, state.spits) != (before.round, before.spits):
            self._fumbles, self._locked_until, self._marked, self._changed_at = 0, 0, None, now
            self._fumbled = None
            self._covered.clear()
            return
        mine = state.sides[self._seat].last
        for seat, (old, new) in enumerate(zip(before.sides, state.sides, strict=True)):
            if new.last != old.last:
                self._moved_at[seat] = self._changed_at = now
            # A tap aimed at a card that was then rolled back also counts as late, not as a fumble.
            if old.top and new.top != old.top and not (mine and (mine.card, mine.onto) == (new.top, old.top)):
                self._covered.append(_CoveredTop(now, seat, old.top, set()))

    def handle(self, now: int, intent: RacingIntent) -> Action | Play | Ready | Fumble | None:
        state = self._replica.shown.state
        if state.sides[self._seat].ready:
            return None
        match intent, state.phase:
            case TapStock(), Phase.READY | Phase.STUCK:
                return Ready()
            case TapPile() as tap, Phase.RACE | Phase.STUCK | Phase.ENDED if now >= self._locked_until:
                return self._tap(now, state, tap)
        return None

    def _tap(self, now: int, state: Racing, tap: TapPile) -> Action | Play | Fumble | None:
        side = state.sides[self._seat]
        if (card := side.cards[tap.pile]) == HIDDEN:
            return None  # the host has yet to say what this card is
        is_racing = state.phase is not Phase.ENDED and not side.is_out
        fitting = state.fits(self._seat)[card] if tap.centres else frozenset()
        for to in tap.centres:
            if card and is_racing and (top := state.sides[to].top) and top in fitting:
                self._note_good_move()
                self._plays += 1
                return Play(state.round, tap.pile, card, to, top)
        meant = [top for top in self._covered if top.card in fitting and now - top.at <= LATE_KEY_US]
        is_surely_late = meant and now - meant[-1].at <= SURELY_LATE_US
        if is_racing and not is_surely_late and (move := self._other_move(state, tap)):
            return move
        if card and meant:
            return self._late(meant[-1], Play(state.round, tap.pile, card, meant[-1].to, meant[-1].card))
        if not is_racing:
            return None
        self._fumbled = card, bool(tap.centres)
        return self._fumble(now)

    def _other_move(self, state: Racing, tap: TapPile) -> Action | None:
        """What else a game lets a pile key do, when its card fits neither centre pile."""
        return None

    def _late(self, covered: _CoveredTop, play: Play) -> Play | None:
        """It is sent though it can't win, so that the player learns the margin. But only once."""
        race = self._replica.race
        known: list[object] = [*self._replica.pending.values(), race.action if race else None]
        is_new = play.card not in covered.tried and Move(play) not in known
        covered.tried.add(play.card)
        return play if is_new else None

    def _fumble(self, now: int) -> Fumble:
        self._fumbles_before, self._fumbles = self._fumbles, min(self._fumbles + 1, len(FUMBLE_LOCKS_US))
        self._locked_at, self._locked_until = now, now + FUMBLE_LOCKS_US[self._fumbles - 1]
        return Fumble()

    def forgive(self) -> None:
        self._fumbles, self._locked_until, self._fumbled = min(self._fumbles, self._fumbles_before), 0, None

    def _note_good_move(self) -> None:
        self._fumbles, self._fumbled = max(0, self._fumbles - 1), None
