"""What a recorded race says: the JSON events of its moves, and each player's figures."""

from collections.abc import Sequence
from typing import Any

from spitnet.games.racing.rules import apply_play
from spitnet.games.racing.state import CardMove, Fumble, Phase, Play, RacingState
from spitnet.netcode.interface import Rejection
from spitnet.rules.game import Figures, Step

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


def tally(steps: Sequence[RacingStep], seat: int) -> Figures:
    from statistics import median  # slow to import, and not needed for the first screen

    moves = racing_us = previous_stamp = 0
    reactions = []
    for index, step in enumerate(steps):
        if step.before.phase is Phase.RACE and not step.resumed:
            racing_us += step.at - (steps[index - 1].at if index else 0)
        if step.seat == seat and not step.rejection and isinstance(step.action, CardMove):
            moves += 1
            if isinstance(step.action, Play):
                reactions.append(step.stamp - _chance_came(steps, index, step.action, previous_stamp))
            previous_stamp = step.stamp
    return {
        "moves_per_minute": round(moves * 60e6 / racing_us) if racing_us else None,
        "reaction_ms": round(median(reactions) / 1000) if reactions else None,
        "races_won": sum(step.rival == seat for step in steps),
        "fumbles": sum(
            step.seat == seat and isinstance(step.action, Fumble) and not step.rejection for step in steps
        ),
    }


def _chance_came(steps: Sequence[RacingStep], index: int, play: Play, previous_stamp: int) -> int:
    """When the player was first shown this play, or made their previous move if that was later."""
    made = steps[index]
    for earlier in (steps[back] for back in range(index - 1, -1, -1)):
        if earlier.resumed or isinstance(apply_play(earlier.before, made.seat, play), Rejection):
            # A play on to one's own predicted card can come before that card's commit.
            return max(previous_stamp, earlier.at) if earlier.at <= made.stamp else previous_stamp
    return previous_stamp
