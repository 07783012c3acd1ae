"""The cards' faces, each drawn once and kept."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import Final

from spitnet.games.racing.layout import LARGE, MEDIUM, SMALL, Size
from spitnet.games.racing.state import CardMove, Play
from spitnet.terminal import shapes
from spitnet.terminal.canvas import Row, Sprite, cells
from spitnet.terminal.digits import big, pixels_of
from spitnet.terminal.style import Appearance, Colour, Style, Team
from spitnet.text.words import Words

_SUITS: Final = str.maketrans({"S": "♠", "H": "♥", "D": "♦", "C": "♣", "T": "10"})


# For the larger cards: the size of the rank in pixels, and each suit's pixels.
_RANK_SIZES: Final = {MEDIUM: (12, 10), LARGE: (17, 15)}
_PIPS: Final = {
    MEDIUM: {
        "S": "...#... .#####. ####### ##.#.## ..###..",
        "H": ".##.##. ####### .#####. ..###.. ...#...",
        "D": "...#... ..###.. .#####. ..###.. ...#...",
        "C": "..###.. ..###.. ##.#.## ####### ...#...",
    },
    LARGE: {
        "S": "....#.... ...###... .#######. ######### ######### .##.#.##. ....#.... ...###...",
        "H": ".##...##. ####.#### ######### ######### .#######. ..#####.. ...###... ....#....",
        "D": "....#.... ...###... ..#####.. .#######. .#######. ..#####.. ...###... ....#....",
        "C": "...###... ..#####.. ...###... .##.#.##. ######### .##.#.##. ....#.... ...###...",
    },
}


class Face(Enum):
    MINE = auto()
    THEIRS = auto()  # only outlined, so that the eye stays on one's own
    CENTRE = auto()
    PENDING = auto()  # predicted, and not yet confirmed
    MARKED = auto()  # rolled back, or pointed at
    PLAYABLE = auto()  # for a player who is being shown
    LOCKED = auto()  # after a fumble

    __hash__ = object.__hash__  # quicker than Enum's own


def label(card: str) -> str:
    return card.translate(_SUITS)


@cache
def face(card: str, kind: Face, team: Team, look: Appearance, size: Size = SMALL) -> Sprite:
    theme, suit = look.theme, card[1]
    if kind is Face.CENTRE and theme.has_colour:  # they look alike, so a confirmation repaints no card
        return face(card, Face.PENDING, team, look, size)
    if kind is Face.THEIRS or not theme.has_colour:
        lines = {
            Face.PENDING: shapes.DASHED,
            Face.LOCKED: shapes.DASHED,
            Face.MARKED: shapes.DOUBLE,
            Face.PLAYABLE: shapes.HEAVY,
        }.get(kind, shapes.ROUND)
        grid = shapes.box(size.width, size.height, lines, team.line)
        ink, corner = Style(), Style(theme.bare_inks[suit], bold=True)
    else:
        paper = {
            Face.MINE: theme.paper,
            Face.MARKED: Colour.GOLD,
            Face.PLAYABLE: Colour.MINT,
            Face.LOCKED: Colour.ASH,
        }.get(kind, Colour.WHITE)
        ink = Style(theme.inks[suit], paper)
        corner = ink._replace(bold=True)
        grid = shapes.box(size.width, size.height, shapes.NONE, ink)
    shapes.paste(grid, 1, 1, _art(card, ink, size, look.is_ascii, kind is Face.THEIRS))
    shapes.paste(grid, 1, 0, [cells(label(card), corner)])
    if kind is not Face.THEIRS:
        shapes.paste(grid, size.width - 2, size.height - 1, [cells(label(suit), ink)])
    return Sprite(grid)


@cache
def _art(card: str, ink: Style, size: Size, is_ascii: bool, is_thin: bool) -> Sequence[Row]:
    """All that is inside the card's edge: its rank, and on a larger card its suit."""
    if size is SMALL:
        return big(card[0], ink, is_ascii, is_thin).rows
    (width, height), rank = _RANK_SIZES[size], pixels_of(card[0], is_thin)
    if is_ascii:  # a cell is one pixel
        rows, pip = shapes.stretched(rank, width, len(rank)), " ".join(label(card[1]) * 3)
        rows = ["", *rows, "", pip, pip] if size is LARGE else [*rows, pip]
        return [cells(row.replace(".", " ").center(size.width - 2), ink) for row in rows]
    rows = [*shapes.stretched(rank, width, height), "", *_PIPS[size][card[1]].split()]
    return shapes.silhouette([row.center(size.width - 2, ".") for row in rows], ink)


def card_of(action: object) -> str:
    return label(action.card) if isinstance(action, CardMove) else ""


def describe(words: Words, move: CardMove) -> str:
    kind = "play" if isinstance(move, Play) else "merge" if move.onto else "gap"
    return words(f"move.{kind}", card=label(move.card), onto=label(move.onto or ""))
