from msgspec import Struct
from msgspec.structs import replace

from spitnet.games.plugin import Invariants, Plugin
from spitnet.netcode.interface import Rejection
from spitnet.player.controls import GameInput, Pace
from spitnet.rules.game import Game
from spitnet.terminal.game_screens import GameScreens


class Score(Struct, frozen=True):
    goal: int
    taps: tuple[int, int] = (0, 0)
    winner: int | None = None


class Tap(Struct, frozen=True, tag="tap", tag_field="kind"):
    pass


def apply(score, seat, tap):
    if score.goal in score.taps:
        return Rejection.FINISHED
    return replace(score, taps=tuple(taps + (each == seat) for each, taps in enumerate(score.taps)))


class Controls:
    def __init__(self, replica, place):
        pass

    def observe(self, now):
        pass

    def handle(self, now, intent):
        return Tap()

    def display(self):
        return None


def draw(canvas, view):
    canvas.centred(10, canvas.words("snap.score", taps=view.freshest.shown.state.taps))


PLUGIN = Plugin(
    Game(
        name="snap",
        is_real_time=True,
        state_type=Score,
        action_type=Tap,
        opening=lambda options: Score(options.get("goal", 3)),
        seats=lambda score: 2,
        apply=apply,
        due=lambda score: 0 if score.goal in score.taps else None,
        advance=lambda score, rng: replace(score, winner=score.taps.index(score.goal)),
        contenders=lambda score: (0, 1),
        view=lambda score, seat: score,
        winner=lambda score: score.winner,
        conceded=lambda score, winner: replace(score, winner=winner),
        is_possible=lambda score: max(score.taps) <= score.goal,
        strategy=lambda score, seat, level, rng: None if score.goal in score.taps else Tap(),
        headline=lambda score: {"goal": score.goal},
        report=lambda step: [{"event": "tap", "seat": step.seat}] if step.action else [],
        tally=lambda steps, seat: {"taps": steps[-1].after.taps[seat] if steps else 0},
        to_go=lambda score, seat: (score.goal - score.taps[seat], score.goal),
    ),
    GameInput(lambda key, seat: "tap" if key == "a" else None, Controls, lambda level, move: Pace(500_000)),
    GameScreens(draw, lambda canvas, opening, seat: None, lambda canvas, is_shared: None, str),
    Invariants(lambda score: True, lambda score, seat: True),
)
