"""Mud Pig's cards. Each colour has a shape and a word as well."""

from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple

from spitnet.games.mudpig.layout import card_size
from spitnet.games.mudpig.state import COLOURS
from spitnet.terminal import shapes
from spitnet.terminal.canvas import Canvas, Row, Sprite, cells
from spitnet.terminal.style import Appearance, Colour, Style


class Suit(NamedTuple):
    shape: str
    paper: Colour
    ink: Colour
    shade: Colour
    pixels: str


SUITS: Final = {
    "R": Suit(
        "▲", Colour.BRIGHT_RED, Colour.WHITE, Colour.MAROON,
        "......... ....#.... ....#.... ...###... ...###... ..#####.. ..#####.. .#######. .#######. .........",
    ),
    "Y": Suit(
        "●", Colour.YELLOW, Colour.INK, Colour.OCHRE,
        "......... ...###... ..#####.. .#######. .#######. .#######. .#######. ..#####.. ...###... .........",
    ),
    "G": Suit(
        "■", Colour.GREEN, Colour.INK, Colour.PINE,
        "......... .#######. .#######. .#######. .#######. .#######. .#######. .#######. .#######. .........",
    ),
    "B": Suit("★", Colour.SLATE, Colour.WHITE, Colour.INK, ""),
}  # fmt: skip

_PIG: Final = (
    "pp.....pp",
    "prp...prp",
    ".pppmmmp.",
    "pppppmmpp",
    "ppepppepp",
    "ppppppppp",
    "pprrrrrpp",
    "pprnrnrpp",
    "pprrrrrpp",
    ".ppppppp.",
)
_MUDDY_PIG: Final = (
    "mp.....mm",
    "prp...mrp",
    ".mmpmmmp.",
    "pmpppmmmp",
    "ppeppmepp",
    "mpppppppm",
    "mprrrrrpm",
    "pprnrnrpp",
    "mmrrmrrmp",
    "mmmmmmmmm",
)
_PUDDLE: Final = Suit("", Colour.PINE, Colour.WHITE, Colour.MUD, "")
_PIG_COLOURS: Final = {"p": Colour.PINK, "r": Colour.ROSE, "m": Colour.MUD, "e": Colour.INK, "n": Colour.PLUM}
_ASCII_PIXELS: Final = str.maketrans(".prmen", " :=%@O")
_ASCII_ART: Final = {
    "pig": (" /\\___/\\ ", "( o   o )", "(  ___  )", "( (o o) )", " \\_____/ "),
    "R": ("         ", "    ^    ", "   /^\\   ", "  /^^^\\  ", " /^^^^^\\ "),
    "Y": ("   ___   ", "  /ooo\\  ", " |ooooo| ", "  \\ooo/  ", "         "),
    "G": ("         ", " ####### ", " ####### ", " ####### ", "         "),
}


def chip(canvas: Canvas, card: str) -> tuple[str, Style]:
    """A card, or a colour, as a short coloured label."""
    suit = SUITS[card[0]]
    return canvas.badge(f"{suit.shape} {canvas.words(f'card.{card}')}"), Style(
        suit.ink, suit.paper, bold=True
    )


def _framed(art: Sequence[Row], ink: Style, caption: str, look: Appearance, scale: int) -> shapes.Grid:
    width, height = card_size(scale)
    grid = shapes.box(width, height, shapes.NONE if look.theme.has_colour else shapes.ROUND, ink)
    shapes.paste(grid, 1, 1, art)
    shapes.paste(grid, (width - len(row := cells(caption, ink))) // 2, height - 1, [row])
    return grid


@cache
def face(card: str, look: Appearance, scale: int = 1) -> Sprite:
    suit, words, is_pig = SUITS[card[0]], look.words, card not in COLOURS
    ink = Style(suit.ink, suit.paper)
    grid = _framed(
        _art(card, suit, look, scale), ink, words(f"caption.{card}") if is_pig else "", look, scale
    )
    heading = words(f"heading.{card}" if is_pig else f"colour.{card}")
    shapes.paste(grid, 1, 0, [cells(f"{suit.shape} {heading}", ink._replace(bold=True))])
    return Sprite(grid)


@cache
def muddy_pig(look: Appearance, scale: int = 1) -> Sprite:
    """As large as a card."""
    art, ink = _art("pig", _PUDDLE, look, scale, _MUDDY_PIG), Style(Colour.WHITE, _PUDDLE.paper, bold=True)
    return Sprite(_framed(art, ink, look.words("game.mudpig.short"), look, scale))


def _art(card: str, suit: Suit, look: Appearance, scale: int, pig: Sequence[str] = _PIG) -> list[Row]:
    pixels, ink = suit.pixels.split() if card in COLOURS else pig, Style(suit.ink, suit.paper)
    if look.is_ascii and scale == 1:
        return [cells(row, ink) for row in _ASCII_ART.get(card, _ASCII_ART["pig"])]
    if look.is_ascii:  # a cell is one pixel
        return [
            cells(row.translate(_ASCII_PIXELS), ink) for row in shapes.stretched(pixels, 9 * scale, 5 * scale)
        ]
    pixels = shapes.stretched(pixels, 9 * scale, 10 * scale)
    if card in COLOURS:
        return shapes.silhouette(pixels, Style(suit.shade, suit.paper))
    if look.theme.has_colour:
        return shapes.picture(pixels, {**_PIG_COLOURS, ".": suit.paper})
    return shapes.silhouette([row.replace("e", ".").replace("r", ".") for row in pixels], Style())
