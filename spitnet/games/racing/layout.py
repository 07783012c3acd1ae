"""Where everything on a racing table goes, in a window of any size."""

from functools import lru_cache
from typing import Final, NamedTuple

from msgspec import Struct

from spitnet.games.racing.state import PILES
from spitnet.terminal.style import AMBER_TEAM, BLUE_TEAM, Team


class Size(NamedTuple):
    """Of a card, and of what goes with cards of that size."""

    width: int
    height: int
    margin: int  # for a player's name and count
    stock: tuple[int, int]

    @property
    def least_room(self) -> tuple[int, int]:
        piles = PILES * self.width + (PILES - 1) * LEAST_GAP
        return self.margin + piles + 2 + self.stock[0], 3 * self.height + 6


# A pile's face-down cards show in the gap before it.
LEAST_GAP: Final = 4
SMALL, MEDIUM, LARGE = SIZES = Size(9, 6, 10, (7, 4)), Size(15, 10, 14, (9, 6)), Size(21, 14, 20, (11, 8))


class Half(Struct, frozen=True, eq=False):
    """The rows of one player's half."""

    team: Team
    cards: int
    keys: int
    gutter: int  # between the layout and the felt
    mark: int  # on the felt
    line: int  # about that player, on the felt before the spit
    score: int
    stock_label: int
    arrow: str
    to_cards: str  # an arrow the other way
    corners: str  # of a trail: leaving a pile rightward and leftward, then arriving


class Layout(Struct, frozen=True, eq=False):
    card: Size
    left: int
    right: int
    piles: tuple[int, ...]
    stock: int
    felt_x: int
    felt_y: int
    felt_width: int
    felt_height: int
    centres: tuple[int, int]
    score: int  # the column to the right of the felt
    near: Half
    far: Half


@lru_cache(maxsize=8)
def layout_for(columns: int, lines: int) -> Layout:
    """The largest cards that fit. Some of any room to spare goes between them, and the rest around."""
    card = next(size for size in SIZES[::-1] if size.least_room[0] <= columns and size.least_room[1] <= lines)
    spare_columns, spare_lines = columns - card.least_room[0], lines - card.least_room[1]
    wider, taller = min(spare_columns // (PILES - 1), card.width // 3), min(spare_lines // 3, 2)
    left, top = (spare_columns - (PILES - 1) * wider) // 2, (spare_lines - 2 * taller) // 2
    piles = tuple(left + card.margin + pile * (card.width + LEAST_GAP + wider) for pile in range(PILES))
    stock, felt_width, felt_height = piles[-1] + card.width + 2, 2 * card.width + 13, card.height + 2
    felt_x, felt_y = piles[2] + (card.width - felt_width) // 2, top + card.height + 2 + taller
    middle, near_y = felt_y + felt_height // 2, felt_y + felt_height + 1 + taller
    return Layout(
        card,
        left,
        stock + card.stock[0],
        piles,
        stock,
        felt_x,
        felt_y,
        felt_width,
        felt_height,
        (felt_x + 5, felt_x + 8 + card.width),
        felt_x + felt_width + 2,
        Half(
            BLUE_TEAM,
            near_y,
            near_y + card.height,
            felt_y + felt_height,
            felt_y + felt_height - 1,
            middle + 1,
            middle,
            near_y,
            "▲",
            "▼",
            "╭╮╯╰",
        ),
        Half(
            AMBER_TEAM,
            top + 1,
            top,
            felt_y - 1,
            felt_y,
            middle - 1,
            middle - 1,
            top + 2 + card.stock[1],
            "▼",
            "▲",
            "╰╯╮╭",
        ),
    )


def middle(columns: int, lines: int) -> tuple[int, int]:
    layout = layout_for(columns, lines)
    return layout.felt_y, layout.near.gutter
