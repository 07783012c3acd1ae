"""Where everything on a table of Mud Pig goes, in a window of any size."""

from functools import lru_cache
from typing import Final, NamedTuple

from spitnet.games.mudpig.state import SLOTS

SCALES: Final = 1, 2, 3


def card_size(scale: int) -> tuple[int, int]:
    """Its picture is 9 by 5 cells at the least."""
    return 9 * scale + 2, 5 * scale + 2


def _least_room(scale: int) -> tuple[int, int]:
    width, height = card_size(scale)
    return SLOTS * (width + 3) + 24, 2 * height + 10


class Layout(NamedTuple):
    scale: int
    left: int
    width: int
    seats: int  # their top row
    top: tuple[int, int]  # the card that is to be followed
    story: int  # the first row of the words on either side of that
    hand: tuple[int, ...]
    hand_y: int

    @property
    def card(self) -> tuple[int, int]:
        return card_size(self.scale)


@lru_cache(maxsize=8)
def layout_for(columns: int, lines: int) -> Layout:
    scale = max(each for each in SCALES if _least_room(each)[0] <= columns and _least_room(each)[1] <= lines)
    (card_width, card_height), (width, height) = card_size(scale), _least_room(scale)
    wider, taller = min((columns - width) // SLOTS, card_width // 4), min((lines - height) // 3, 2)
    width += (SLOTS - 1) * wider
    left, top = (columns - width) // 2, (lines - height - 2 * taller) // 2
    hand = tuple(left + 13 + slot * (card_width + 3 + wider) for slot in range(SLOTS))
    top_x, top_y = left + (width - card_width) // 2 - 2, top + 6 + taller
    story, hand_y = top_y + (card_height - 7) // 2, top_y + card_height + 2 + taller
    return Layout(scale, left, width, top + 1, (top_x, top_y), story, hand, hand_y)


def middle(columns: int, lines: int) -> tuple[int, int]:
    layout = layout_for(columns, lines)
    return layout.top[1], layout.hand_y - 2
