"""What the people at this screen can see of a race, worked out once for each frame."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, Generic

from msgspec.structs import replace

from spitnet.games.racing.cards import Card
from spitnet.games.racing.controls import RacingDisplay
from spitnet.games.racing.layout import layout_for
from spitnet.games.racing.rules import apply_play, plays
from spitnet.games.racing.state import CardMove, Play, Racing
from spitnet.netcode.interface import Rejection
from spitnet.netcode.replica import Race
from spitnet.player.view_model import GameView
from spitnet.rules.room import Move, RoomAction
from spitnet.terminal.canvas import Canvas

# How long a card that lost a race stays highlighted.
RETURNED_US: Final = 1_200_000

AnyRace = Race[RoomAction[Any]]
RacingView = GameView[Any, Any, RacingDisplay]


class RacingModel(Generic[Racing]):
    def __init__(self, canvas: Canvas, view: GameView[Racing, Any, RacingDisplay]) -> None:
        self.freshest = view.freshest
        self.seats = {seat.number: seat for seat in view.seats}
        self.near = max(0, view.seats[0].number)  # the seat that is drawn at the bottom
        self.layout = layout = layout_for(canvas.width, canvas.height)
        self.halves = {self.near: layout.near, 1 - self.near: layout.far}
        self.state, self.confirmed = self.freshest.shown.state, self.freshest.confirmed.state
        self.is_live, self._pointed_at = view.is_live, view.pointed_at
        self.is_shared = len(view.seats) > 1
        self.people = [seat.number for seat in view.seats if view.is_live and seat.is_person]

    def is_guided(self, seat: int) -> bool:
        """In practice, or with a handicap's help, a player is shown what can be played."""
        handicap = self.state.handicap
        return seat in self.people and bool(
            self.freshest.shown.practice or (handicap and handicap.steps[seat])
        )

    def name(self, seat: int) -> str:
        return self.freshest.shown.players[seat].name

    def cards(self, seat: int) -> Sequence[Card | None]:
        """As their owner sees them, if their owner is here."""
        return self.seats.get(seat, self.freshest).shown.state.sides[seat].cards

    @property
    def race(self) -> AnyRace | None:
        """As the loser's seat has it if the loser is here, since only that one knows the card."""
        race = self.freshest.race
        return self.seats[race.verdict.seat].race if race and race.verdict.seat in self.seats else race

    @property
    def losing_card(self) -> str | None:
        action = self.race.action if self.race else None
        return action.move.card if isinstance(action, Move) and isinstance(action.move, Play) else None

    def marked_card(self, canvas: Canvas, seat: int) -> str | None:
        """One that has just come back, or that a replay is pointing at."""
        if isinstance(self._pointed_at, CardMove):
            return self._pointed_at.card
        race = self.race
        is_fresh = race and race.verdict.seat == seat and canvas.is_before(race.at + RETURNED_US)
        return self.losing_card if is_fresh else None


def after_each_play(view: RacingView, now: int) -> Iterator[RacingView]:
    for seat in (seat for seat in view.seats if seat.is_person):
        room, display = seat.shown, replace(seat.display, moved_at=(now, now))
        for play in plays(room.state, seat.number):
            if not isinstance(after := apply_play(room.state, seat.number, play), Rejection):
                shown, pending = replace(room, state=after), (*seat.pending, Move(play))
                ahead = replace(seat, shown=shown, pending=pending, display=display)
                yield replace(view, seats=tuple(ahead if each is seat else each for each in view.seats))
