"""What Spit adds to the racing controls: merges, gap moves, and choosing or slapping a centre pile."""

from typing import Final

from spitnet.games.racing.controls import (
    RACING_PACES,
    READY_PACE,
    RacingControls,
    RacingIntent,
    TapCentre,
    TapPile,
    TapStock,
)
from spitnet.games.racing.state import PILES, CardMove, Fumble, Phase
from spitnet.games.spit import slap
from spitnet.games.spit.moves import is_useful, shifts
from spitnet.games.spit.state import Choose, Shift, Slap, SpitAction, SpitState
from spitnet.player.controls import Pace
from spitnet.rules.room import Stage

CHOOSING_PACE: Final = Pace(1_200_000)
# With the pile already picked, a slap is a bare reaction, which differs less between levels than a move does.
SLAP_US: Final = {1: 750_000, 2: 600_000, 3: 480_000, 4: 380_000, 5: 300_000}


def pace(level: int, move: SpitAction) -> Pace:
    if isinstance(move, CardMove):
        return RACING_PACES[level]
    if isinstance(move, Slap):
        return Pace(SLAP_US[level])
    return CHOOSING_PACE if isinstance(move, Choose) else READY_PACE


def is_mistake(move: SpitAction) -> bool:
    return isinstance(move, Fumble) or (isinstance(move, Slap) and not move.saw_signal)


class SpitControls(RacingControls[SpitState, SpitAction]):
    _has_slapped = False

    def observe(self, now: int) -> None:
        super().observe(now)
        replica = self._replica
        # A slap that a pause or a cut has voided may be made again.
        self._has_slapped &= slap.is_open(replica.shown.state) and replica.shown.stage is Stage.PLAYING

    def handle(self, now: int, intent: RacingIntent) -> SpitAction | None:
        state = self._replica.shown.state
        if state.phase is Phase.CHOOSE:
            return self._choose(intent) if state.first == self._seat and state.chosen is None else None
        return self._slap(state, intent) if slap.is_open(state) else super().handle(now, intent)

    def forgive(self) -> None:
        super().forgive()
        self._has_slapped = False

    def _slap(self, state: SpitState, intent: RacingIntent) -> Slap | None:
        """Even one that is beaten already is sent, for its margin."""
        if (pile := _centre_meant(intent)) is None or self._has_slapped:
            return None
        self._has_slapped = True
        return Slap(state.round, pile, saw_signal=state.phase is Phase.SLAP)

    def _other_move(self, state: SpitState, tap: TapPile) -> Shift | None:
        legal = shifts(state, self._seat, tap.pile)
        if useful := [shift for shift in legal if is_useful(state, self._seat, shift)]:
            self._note_good_move()
            return useful[0]
        # An idle move doesn't count as a good one, or it could be used to cancel fumbles.
        return legal[0] if legal and not tap.centres else None

    def _choose(self, intent: RacingIntent) -> Choose | None:
        was = self._marked
        if isinstance(intent, TapStock):
            return None if was is None else Choose(was)
        if (pile := _centre_meant(intent)) is None:
            return None
        self._marked = pile
        return Choose(pile) if isinstance(intent, TapCentre) and intent.may_take and was == pile else None


def _centre_meant(intent: RacingIntent) -> int | None:
    """The first and last pile keys stand for the centre piles."""
    if isinstance(intent, TapPile) and intent.is_key:
        return {0: 0, PILES - 1: 1}.get(intent.pile)
    return intent.pile if isinstance(intent, TapCentre) else None
