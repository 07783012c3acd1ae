"""Who plays whom at a party, of those who are free."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from spitnet.netcode.interface import MAX_SEATS

# For a new opponent, or for a table to fill.
LONGEST_WAIT_US: Final = 15_000_000


class Free(Struct, frozen=True, eq=False):
    person: int
    waited_us: int
    wins: int
    met: set[int]
    last_match: bytes | None


def pairs(free: Sequence[Free], *, is_everybody: bool) -> list[list[Free]]:
    """`free` has the longest waiter first. `is_everybody` if nobody else is taking part."""
    left, made = list(free), []
    while left:
        first = left.pop(0)
        may_repeat = first.waited_us >= LONGEST_WAIT_US or (is_everybody and len(free) == 2)
        if others := [each for each in left if may_repeat or not _have_just_played([first, each])]:
            other = min(others, key=lambda each: (each.person in first.met, abs(each.wins - first.wins)))
            left.remove(other)
            made.append([first, other])
    return made


def tables(free: Sequence[Free], size: int, *, is_everybody: bool, are_more_coming: bool) -> list[list[Free]]:
    """Of about `size`, as even as can be. `are_more_coming` if somebody has a result in front of them."""
    if len(free) < 2:
        return []
    is_enough = len(free) >= size and not (are_more_coming or _have_just_played(free))
    if not (is_everybody or is_enough or max(each.waited_us for each in free) >= LONGEST_WAIT_US):
        return []
    count = min(max(int(len(free) / size + 0.5), -(-len(free) // MAX_SEATS)), len(free) // 2)
    ranked = sorted(free, key=lambda each: -each.wins)
    return [
        ranked[len(free) * number // count : len(free) * (number + 1) // count] for number in range(count)
    ]


def _have_just_played(free: Sequence[Free]) -> bool:
    return free[0].last_match is not None and all(each.last_match == free[0].last_match for each in free)
