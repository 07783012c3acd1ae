"""What a recorded match of Mud Pig says: its JSON events, and each player's figures."""

from collections.abc import Iterator, Sequence

from spitnet.games.mudpig.state import COLOURS, Discard, LogEntry, PigAction, PigState, Play
from spitnet.rules.game import Figures, Step

PigStep = Step[PigState, PigAction]


def headline(state: PigState) -> dict[str, object]:
    return {"mode": state.mode, "order": state.order, "hands": state.hands}


def report(step: PigStep) -> Iterator[dict[str, object]]:
    before, after = step.before, step.after
    if step.rejection and step.action:
        yield {"event": "reject", "seat": step.seat, "card": step.action.card, "reason": step.rejection}
    elif after.hand != before.hand:
        decks = [held.hand + held.deck + held.gone for held in after.holdings]
        yield {"event": "deal", "hand": after.hand, "first": after.first, "decks": decks}
    elif after.logged > before.logged:
        for entry in after.log[before.logged - after.logged :]:
            yield from _lines(entry)


def _lines(entry: LogEntry) -> Iterator[dict[str, object]]:
    who = {"seat": entry.seat, "card": entry.card}
    match entry.what:
        case "play":
            named = {"colour": entry.colour, "target": entry.target}
            yield {"event": "play", **who} | {key: value for key, value in named.items() if value is not None}
        case "discard" | "snatched":
            yield {"event": "discard", **who, "forced": entry.what == "snatched"}
        case "won":
            yield {"event": "hand", "winner": entry.seat}


def tally(steps: Sequence[PigStep], seat: int) -> Figures:
    actions = [step.action for step in steps if step.seat == seat and not step.rejection]
    played = [action.card for action in actions if isinstance(action, Play)]
    return {
        "hands_won": steps[-1].after.holdings[seat].won if steps else 0,
        "cards_played": len(played),
        "pigs_played": sum(card not in COLOURS for card in played),
        "discards": sum(isinstance(action, Discard) for action in actions),
    }
