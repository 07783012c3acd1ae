"""A match's options, in words."""

from collections.abc import Sequence
from typing import Final

from spitnet.rules.handicap import Handicap
from spitnet.terminal.canvas import fit
from spitnet.text.words import Words

NAME_WIDTH: Final = 10


def term(words: Words, name: str, value: object) -> str:
    if isinstance(value, int):
        return words(f"plan.{name}") + ("" if value is True else f" {value}")
    return words(f"lobby.fixed_{value}" if name == "fixed" else f"value.{value}")


def explained(words: Words, handicap: Handicap, names: Sequence[str]) -> str:
    """One sentence, with an example. A game that has handicaps brings the sentences for its steps."""
    seat = handicap.helped
    helped, other = (fit(names[each] or words("name.guest"), NAME_WIDTH) for each in (seat, 1 - seat))
    return words(f"handicap.step_{handicap.step}", helped=helped, other=other)
