"""A handicap between two seats. Each game says what a step of it changes."""

from typing import Final, Self

from msgspec import Struct
from msgspec.structs import replace

AUTO: Final = "auto"
STEPS: Final = (0, 1, 2, 2.5, 3, 4)
_BY_NAME: Final = {str(step): step for step in STEPS}


class Handicap(Struct, frozen=True, omit_defaults=True):
    steps: tuple[int | float, int | float] = (0, 0)  # of help, for each seat
    is_auto: bool = False  # after each match, it moves a step toward the loser

    def __post_init__(self) -> None:
        if all(self.steps) or any(str(step) not in _BY_NAME for step in self.steps):
            raise ValueError("no such handicap")

    @property
    def step(self) -> float:
        return max(self.steps)

    @property
    def helped(self) -> int:
        return self.steps.index(self.step)

    def mirrored(self) -> Self:
        return replace(self, steps=self.steps[::-1])

    def toward(self, loser: int) -> Self:
        if loser == 0:
            return self.mirrored().toward(1).mirrored()
        scale = [*((step, 0) for step in STEPS[:0:-1]), *((0, step) for step in STEPS)]
        return replace(self, steps=scale[min(scale.index(self.steps) + 1, len(scale) - 1)])


def parse_handicap(value: str | None) -> Handicap | None:
    """For one of the option's values."""
    if value is None or value == "0:0":
        return None
    if value == AUTO:
        return Handicap(is_auto=True)
    left, right = value.split(":")
    return Handicap((_BY_NAME[left], _BY_NAME[right]))
