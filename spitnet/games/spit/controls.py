"""What Spit adds to the racing controls: merges, gap moves, and choosing a centre pile."""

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
from spitnet.games.racing.state import PILES, CardMove, Phase
from spitnet.games.spit.moves import is_useful, shifts
from spitnet.games.spit.state import Choose, Shift, SpitAction, SpitState
from spitnet.player.controls import Pace

CHOOSING_PACE: Final = Pace(1_200_000)


def pace(level: int, move: SpitAction) -> Pace:
    if isinstance(move, CardMove):
        return RACING_PACES[level]
    return CHOOSING_PACE if isinstance(move, Choose) else READY_PACE


class SpitControls(RacingControls[SpitState, SpitAction]):
    def handle(self, now: int, intent: RacingIntent) -> SpitAction | None:
        state = self._replica.shown.state
        if state.phase is Phase.CHOOSE:
            return self._choose(intent) if state.first == self._seat and state.chosen is None else None
        return super().handle(now, intent)

    def _other_move(self, state: SpitState, tap: TapPile) -> Shift | None:
        legal = shifts(state, self._seat, tap.pile)
        if useful := [shift for shift in legal if is_useful(state, self._seat, shift)]:
            self._note_good_move()
            return useful[0]
        # An idle move doesn't count as a good one, or it could be used to cancel fumbles.
        return legal[0] if legal and not tap.centres else None

    def _choose(self, intent: RacingIntent) -> Choose | None:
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
