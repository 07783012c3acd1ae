"""What the people at this screen can see of a match of Spit."""

from collections.abc import Sequence
from typing import Any, Final

from spitnet.games.spit.state import Phase, Play, SpitState
from spitnet.netcode.replica import Race
from spitnet.player.spit import SpitControls
from spitnet.rules.room import Move
from spitnet.terminal.canvas import Canvas

RETURNED_US: Final = 1_200_000


class Sight:
    def __init__(self, controls: Sequence[SpitControls], is_live: bool) -> None:
        self.controls = {each.replica.seat: each for each in controls}
        self.near = controls[0].replica.seat
        # At a shared keyboard, whoever has a move in flight is a moment ahead.
        self._freshest = max(controls, key=lambda each: len(each.replica.pending))
        self.replica = self._freshest.replica
        self.state: SpitState = self.replica.shown.state
        self.confirmed: SpitState = self.replica.confirmed.state
        self.changed_at = self._freshest.changed_at
        self.is_shared = len(controls) > 1
        players = self.replica.shown.players
        self.typists = [seat for seat in self.controls if is_live and players[seat].level is None]

    def name(self, seat: int) -> str:
        return self.replica.shown.players[seat].name

    def moved_at(self, seat: int) -> int:
        return self._freshest.moved_at[seat]

    def owes_ready(self, seat: int) -> bool:
        return self.state.phase in (Phase.READY, Phase.STUCK) and not self.state.sides[seat].ready

    @property
    def race(self) -> Race[Any] | None:
        """As the loser's replica has it if the loser is here, since only that one knows the card."""
        race = self.replica.race
        return (
            self.controls[race.verdict.seat].replica.race
            if race and race.verdict.seat in self.controls
            else race
        )

    @property
    def losing_card(self) -> str | None:
        action = self.race.action if self.race else None
        return action.move.card if isinstance(action, Move) and isinstance(action.move, Play) else None

    def returned_card(self, canvas: Canvas, seat: int) -> str | None:
        race = self.race
        is_fresh = race and race.verdict.seat == seat and canvas.is_before(race.at + RETURNED_US)
        return self.losing_card if is_fresh else None
