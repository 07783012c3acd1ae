"""Plays a record back into real replicas, so that a replay is drawn by the same code as a match."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Final

from spitnet.netcode.messages import Event, Verdict
from spitnet.netcode.replica import Race
from spitnet.player.controls import AnyInput
from spitnet.player.keymap import DOWN, LEFT, RIGHT, SPACE, UP, Keymap
from spitnet.player.seat import Seat
from spitnet.player.view_model import GameView, KeyboardPlace
from spitnet.protocol.record import Record
from spitnet.rules import room as room_rules
from spitnet.rules.game import Lapse, Step

SLOWER, FASTER, NEXT_RACE, NEXT_LAPSE = "-", "+", "r", "s"
SPEEDS: Final = (0.25, 0.5, 1, 2, 4, 8, 16)
# A longer wait between two steps is shortened to this.
LONGEST_GAP_US: Final = 3_000_000

AnyStep = Step[Any, Any]
LapsesOf = Callable[[Sequence[AnyStep], int], list[Lapse[Any]]]


class Playback:
    def __init__(
        self,
        record: Record,
        game_input: AnyInput,
        keymap: Keymap,
        now: int,
        speed: float = 1,
        own: Collection[int] = (),
    ) -> None:
        """`own` are the seats whose lapses are of interest, if not all."""
        self._own = own or range(len(record.start.players))
        self._chosen_lapses: Sequence[Lapse[Any]] = ()
        self.lapse: Lapse[Any] | None = None  # on show
        self.record, self.speed = record, speed
        self.is_playing = True
        self.found_no: str | None = None  # "race" or "lapse", if the last key looked for one
        self.shown = 0  # how many steps have been played
        self._shown_at = now
        self._turn = 0
        self._seats = [
            Seat(record.game, game_input, seat, now, self._event(seat), KeyboardPlace(keymap))
            for seat in range(len(record.start.players))
        ]
        self._seek(now, 1)

    def view(self) -> GameView[Any, Any, Any]:
        """Both sides of a race; in a game of turns, the hand of whoever is to play."""
        watched = self._seats if self.record.game.is_real_time else [self._seats[self._turn]]
        return GameView(
            tuple(seat.model() for seat in watched), False, self.lapse.move if self.lapse else None
        )

    @property
    def race(self) -> tuple[AnyStep, AnyStep] | None:
        """The winning and the losing move, if the step on show lost a race."""
        steps = self.record.steps[: self.shown]
        if not steps or (loser := steps[-1]).rival is None:
            return None
        rivals = [step for step in reversed(steps) if step.seat == loser.rival and not step.rejection]
        exact = (step for step in rivals if step.stamp == loser.stamp - (loser.margin_us or 0))
        return (next(exact, rivals[0]), loser) if rivals else None

    def deadline(self) -> int | None:
        if not self.is_playing or self.shown == len(self.record.steps):
            return None
        return self._shown_at + self._gap_us()

    def _gap_us(self) -> int:
        steps = self.record.steps[max(0, self.shown - 1) : self.shown + 1]
        return round(max(0, min(LONGEST_GAP_US, steps[-1].at - steps[0].at)) / self.speed) if steps else 0

    def keep_time(self, now: int) -> None:
        while (deadline := self.deadline()) is not None and deadline <= now:
            self._seek(deadline, self.shown + 1)

    def press(self, now: int, key: str) -> None:
        last_lapse, self.lapse, self.found_no = self.lapse, None, None
        if key == SPACE and self.shown == len(self.record.steps):
            self.is_playing = True
            self._seek(now, 1)
        elif key == SPACE:
            self.is_playing, self._shown_at = not self.is_playing, now
        elif key in (LEFT, RIGHT):
            self.is_playing = False
            self._seek(now, self.shown + (1 if key == RIGHT else -1))
        elif key in (FASTER, "=", UP):
            self.speed = next((speed for speed in SPEEDS if speed > self.speed), self.speed)
        elif key in (SLOWER, DOWN):
            self.speed = next((speed for speed in reversed(SPEEDS) if speed < self.speed), self.speed)
        elif key == NEXT_RACE:
            steps = enumerate(self.record.steps, start=1)
            race = next(
                (count for count, step in steps if count > self.shown and step.rival is not None), None
            )
            self.found_no = "race" if race is None else None
            if race is not None:
                self.is_playing = False
                self._seek(now, race)
        elif key == NEXT_LAPSE and self.record.game.lapses:
            self._show_lapse(now, self.record.game.lapses, last_lapse)

    def go_round(self, now: int, lapses: Sequence[Lapse[Any]]) -> None:
        """Stops at the first of these. They take the place of the game's own lapses."""
        self._chosen_lapses = lapses
        self.press(now, NEXT_LAPSE)

    def _show_lapse(self, now: int, lapses_of: LapsesOf, last: Lapse[Any] | None) -> None:
        """The next one, and after the last the first again."""
        lapses = self._chosen_lapses or [
            each for seat in self._own for each in lapses_of(self.record.steps, seat)
        ]
        start = self.shown + bool(last)
        self.lapse = min(lapses, key=lambda each: (each.after_steps < start, each.after_steps), default=None)
        if self.lapse:
            self.is_playing = False
            self._seek(now, self.lapse.after_steps)
        else:
            self.found_no = "lapse"

    def _seek(self, now: int, count: int) -> None:
        self.shown, self._shown_at = min(max(1, count), len(self.record.steps)), now
        step = self.record.steps[self.shown - 1] if self.shown else None
        for seat in self._seats:
            replica = seat.replica
            seat.receive(now, self._event(seat.number))
            if step and step.rival is not None:
                verdict = Verdict(step.seat, 0, step.stamp, step.rejection, step.rival, step.margin_us)
                replica.race = Race(now, verdict, room_rules.Move(step.action))
            elif not self.is_playing:
                replica.race = None
            seat.observe(now)
        if step and (contenders := self.record.game.contenders(step.after)):
            self._turn = contenders[0]

    def _event(self, seat: int) -> Event[Any]:
        game, start = self.record.game, self.record.start
        state = self.record.steps[self.shown - 1].after if self.shown else start.opening
        room = room_rules.Room(room_rules.Stage.PLAYING, 0, start.players, game.view(state, seat))
        return Event(0, room, due_in_us=None if game.due(state) is None else self._gap_us())
