"""The JSON events of a recorded match of Speed."""

from collections.abc import Iterator

from spitnet.games.racing.report import move_line, spit_line
from spitnet.games.racing.state import Play
from spitnet.games.speed.state import SpeedAction, SpeedState
from spitnet.rules.game import Step


def report(step: Step[SpeedState, SpeedAction]) -> Iterator[dict[str, object]]:
    before, after = step.before, step.after
    if isinstance(step.action, Play):
        yield move_line(step, step.action)
    elif after.round != before.round:
        hands = [side.hand + side.draw + side.stock for side in after.sides]
        yield {"event": "deal", "round": after.round, "hands": hands}
    elif after.spits != before.spits and any(side.stock for side in before.sides):
        yield spit_line(before)
    elif after.spits != before.spits:  # the record has the shuffle and its spit as one step
        yield {"event": "reshuffle", "stocks": [side.centre + side.stock for side in after.sides]}
        yield {"event": "spit", "cards": [side.top for side in after.sides]}
