"""The cards' faces, each drawn once and kept."""

from enum import Enum, auto
from functools import cache
from typing import Final

from spitnet.games.racing.state import CardMove, Play
from spitnet.terminal import shapes
from spitnet.terminal.canvas import Sprite, cells
from spitnet.terminal.digits import big
from spitnet.terminal.style import Appearance, Colour, Style, Team
from spitnet.text.words import Words

CARD_WIDTH: Final = 9
CARD_HEIGHT: Final = 6
_SUITS: Final = str.maketrans({"S": "♠", "H": "♥", "D": "♦", "C": "♣", "T": "10"})


class Face(Enum):
    MINE = auto()
    THEIRS = auto()  # only outlined, so that the eye stays on one's own
    CENTRE = auto()
    PENDING = auto()  # predicted, and not yet confirmed
    MARKED = auto()  # rolled back, or pointed at
    PLAYABLE = auto()  # for a player who is being shown
    LOCKED = auto()  # after a fumble


def label(card: str) -> str:
    return card.translate(_SUITS)


@cache
def face(card: str, kind: Face, team: Team, look: Appearance) -> Sprite:
    theme, rank, suit = look.theme, card[0], card[1]
    if kind is Face.THEIRS or not theme.has_colour:
        lines = {
            Face.PENDING: shapes.DASHED,
            Face.LOCKED: shapes.DASHED,
            Face.MARKED: shapes.DOUBLE,
            Face.PLAYABLE: shapes.HEAVY,
        }.get(kind, shapes.ROUND)
        grid = shapes.box(CARD_WIDTH, CARD_HEIGHT, lines, team.line)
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
        grid = shapes.box(CARD_WIDTH, CARD_HEIGHT, shapes.NONE, ink)
    shapes.paste(grid, 1, 1, big(rank, ink, look.is_ascii, kind is Face.THEIRS))
    shapes.paste(grid, 1, 0, [cells(label(card), corner)])
    if kind is not Face.THEIRS:
        shapes.paste(grid, CARD_WIDTH - 2, CARD_HEIGHT - 1, [cells(label(suit), ink)])
    return grid


def card_of(action: object) -> str:
    return label(action.card) if isinstance(action, CardMove) else ""


def describe(words: Words, move: CardMove) -> str:
    kind = "play" if isinstance(move, Play) else "merge" if move.onto else "gap"
    return words(f"move.{kind}", card=label(move.card), onto=label(move.onto or ""))
