"""The JSON events of a recorded match of Spit."""

from collections.abc import Iterator

from spitnet.games.racing import handicaps
from spitnet.games.racing.report import move_line, spit_line
from spitnet.games.racing.state import Play
from spitnet.games.spit.rounds import layout_cards
from spitnet.games.spit.state import Choose, Shift, Slap, SpitAction, SpitState
from spitnet.netcode.interface import Rejection
from spitnet.rules.game import Step

SpitStep = Step[SpitState, SpitAction]


def headline(state: SpitState) -> dict[str, object]:
    chosen = {"rounds": state.rounds, "slap": state.slap}
    return {name: value for name, value in chosen.items() if value} | handicaps.headline(state)


def report(step: SpitStep) -> Iterator[dict[str, object]]:
    before, after, action = step.before, step.after, step.action
    if isinstance(action, Play | Shift):
        yield move_line(step, action)
    elif isinstance(action, Choose) and not step.rejection:
        yield {"event": "choose", "seat": step.seat, "pile": action.pile}
    elif isinstance(action, Slap) and step.rejection in (None, Rejection.STALE):
        facts = {"early": after.early is not None, "rival": step.rival, "margin": step.margin_us}
        yield {"event": "slap", "seat": step.seat, "pile": action.pile, **facts, "stamp": step.stamp}
        if after.chosen != before.chosen:
            yield {"event": "choose", "seat": step.seat, "pile": action.pile}
    elif after.round != before.round:
        hands = [layout_cards(side) + side.stock for side in after.sides]
        yield {"event": "deal", "round": after.round, "hands": hands}
    elif after.spits != before.spits:
        yield spit_line(before)
