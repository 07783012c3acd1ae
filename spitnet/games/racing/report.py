"""What a recorded race says: the JSON events of its moves, and each player's figures and lapses."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from spitnet.games.racing.rules import apply_play, cannot_lift
from spitnet.games.racing.state import CardMove, Fumble, Phase, Play, Racing, RacingState
from spitnet.netcode.interface import Rejection
from spitnet.rules.game import Figures, Lapse, Step

SLOWEST_SHOWN: Final = 5

RacingStep = Step[Any, Any]


def spit_line(before: RacingState) -> dict[str, object]:
    return {"event": "spit", "cards": [side.stock[0] if side.stock else None for side in before.sides]}


def move_line(step: RacingStep, move: CardMove) -> dict[str, object]:
    seat, stamp = {"seat": step.seat}, {"stamp": step.stamp}
    path = {"from": move.pile, "to": move.to}
    if step.rejection:
        kind = "play" if isinstance(move, Play) else "move"
        why = {"reason": step.rejection, "rival": step.rival, "margin": step.margin_us}
        return {"event": "reject", **seat, "card": move.card, **path, "action": kind, **why, **stamp}
    if isinstance(move, Play):
        return {"event": "play", **seat, "card": move.card, **path, **stamp}
    return {"event": "move", **seat, **path, **stamp}


def _is_move_of(step: RacingStep, seat: int, kind: type) -> bool:
    return step.seat == seat and not step.rejection and isinstance(step.action, kind)


def times_taken(steps: Sequence[RacingStep], seat: int) -> dict[int, int]:
    """For each move of a seat's cards, by its step's index."""
    times, previous_stamp = {}, 0
    for index, step in enumerate(steps):
        if _is_move_of(step, seat, CardMove):
            times[index] = step.stamp - _chance_came(steps, index, previous_stamp)
            previous_stamp = step.stamp
    return times


def _reactions(steps: Sequence[RacingStep], seat: int) -> dict[int, int]:
    return {
        index: us for index, us in times_taken(steps, seat).items() if isinstance(steps[index].action, Play)
    }


def tally(steps: Sequence[RacingStep], seat: int) -> Figures:
    from statistics import median  # slow to import, and not needed for the first screen

    racing_us = sum(
        step.at - (steps[index - 1].at if index else 0)
        for index, step in enumerate(steps)
        if step.before.phase is Phase.RACE and not step.resumed
    )
    moves, reactions = sum(_is_move_of(step, seat, CardMove) for step in steps), _reactions(steps, seat)
    return {
        "moves_per_minute": round(moves * 60e6 / racing_us) if racing_us else None,
        "reaction_ms": round(median(reactions.values()) / 1000) if reactions else None,
        "races_won": sum(step.rival == seat for step in steps),
        "fumbles": sum(_is_move_of(step, seat, Fumble) for step in steps),
    }


def lapses(
    moves_of: Callable[[Racing, int], Sequence[CardMove]], steps: Sequence[RacingStep], seat: int
) -> list[Lapse[Any]]:
    slowest = sorted(_reactions(steps, seat).items(), key=lambda each: -each[1])[:SLOWEST_SHOWN]
    return [Lapse(index, seat, steps[index].action, took_us) for index, took_us in slowest] + [
        Lapse(index, seat, next(iter(moves_of(step.before, seat)), None))
        for index, step in enumerate(steps)
        if _is_move_of(step, seat, Fumble)
    ]


def _chance_came(steps: Sequence[RacingStep], index: int, previous_stamp: int) -> int:
    """When the player was first shown this move, or made their previous one if that was later."""
    made = steps[index]
    for earlier in (steps[back] for back in range(index - 1, -1, -1)):
        if earlier.resumed or _is_refused(earlier.before, made.seat, made.action):
            # A play on to one's own predicted card can come before that card's commit.
            return max(previous_stamp, earlier.at) if earlier.at <= made.stamp else previous_stamp
    return previous_stamp


def _is_refused(state: RacingState, seat: int, move: Any) -> bool:
    """Only its owner changes a layout, so a move within it is there once its card can be lifted."""
    outcome = apply_play(state, seat, move) if isinstance(move, Play) else cannot_lift(state, seat, move)
    return isinstance(outcome, Rejection)
