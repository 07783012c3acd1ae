"""The JSON events of a recorded match of Spit."""

from collections.abc import Iterator

from spitnet.games.racing import handicaps
from spitnet.games.racing.report import move_line, spit_line
from spitnet.games.racing.state import Play
from spitnet.games.spit.rounds import layout_cards
from spitnet.games.spit.state import Choose, Shift, SpitAction, SpitState
from spitnet.rules.game import Step

SpitStep = Step[SpitState, SpitAction]


def headline(state: SpitState) -> dict[str, object]:
    return ({"rounds": state.rounds} if state.rounds else {}) | handicaps.headline(state)


def report(step: SpitStep) -> Iterator[dict[str, object]]:
    before, after, action = step.before, step.after, step.action
    if isinstance(action, Play | Shift):
        yield move_line(step, action)
    elif isinstance(action, Choose) and not step.rejection:
        yield {"event": "choose", "seat": step.seat, "pile": action.pile}
    elif after.round != before.round:
        hands = [layout_cards(side) + side.stock for side in after.sides]
        yield {"event": "deal", "round": after.round, "hands": hands}
    elif after.spits != before.spits:
        yield spit_line(before)
