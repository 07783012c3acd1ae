"""How a game describes its options. Each becomes a flag, and may be a line in the menu."""

from collections.abc import Sequence
from typing import Final, NamedTuple

FLAG: Final = ()


class Option(NamedTuple):
    name: str
    # What its flag takes: a number in this range, or one of these words, or (None) the path of a file,
    # or (FLAG) nothing.
    values: range | tuple[str, ...] | None
    # What the menu offers, the default first. None stands for leaving the option out.
    menu: Sequence[int | str | None] = ()
    shape: str | None = None  # for `--help`, where the words are too many to list
    suits_party: bool = True
    at_party: int | None = None  # its value there, unless another is given
