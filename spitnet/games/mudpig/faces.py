"""Mud Pig's cards. Each colour has a shape and a word as well."""

from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple

from spitnet.games.mudpig.state import COLOURS
from spitnet.terminal import shapes
from spitnet.terminal.canvas import Canvas, Sprite, cells
from spitnet.terminal.style import Appearance, Colour, Style

CARD_WIDTH: Final = 11
CARD_HEIGHT: Final = 7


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


@cache
def face(card: str, look: Appearance) -> Sprite:
    suit, words = SUITS[card[0]], look.words
    ink = Style(suit.ink, suit.paper)
    grid = shapes.box(CARD_WIDTH, CARD_HEIGHT, shapes.NONE if look.theme.has_colour else shapes.ROUND, ink)
    shapes.paste(grid, 1, 1, _art(card, suit, look))
    heading = words(f"colour.{card}" if card in COLOURS else f"heading.{card}")
    shapes.paste(grid, 1, 0, [cells(f"{suit.shape} {heading}", ink._replace(bold=True))])
    if card not in COLOURS:
        caption = cells(words(f"caption.{card}"), ink)
        shapes.paste(grid, (CARD_WIDTH - len(caption)) // 2, CARD_HEIGHT - 1, [caption])
    return grid


@cache
def muddy_pig(look: Appearance) -> Sprite:
    """As large as a card."""
    ink = Style(Colour.WHITE, _PUDDLE.paper, bold=True)
    grid = shapes.box(CARD_WIDTH, CARD_HEIGHT, shapes.NONE if look.theme.has_colour else shapes.ROUND, ink)
    shapes.paste(grid, 1, 1, _art("pig", _PUDDLE, look, _MUDDY_PIG))
    caption = cells(look.words("game.mudpig.short"), ink)
    shapes.paste(grid, (CARD_WIDTH - len(caption)) // 2, CARD_HEIGHT - 1, [caption])
    return grid


def _art(card: str, suit: Suit, look: Appearance, pig: Sequence[str] = _PIG) -> Sprite:
    if look.is_ascii:
        return [cells(row, Style(suit.ink, suit.paper)) for row in _ASCII_ART.get(card, _ASCII_ART["pig"])]
    if card in COLOURS:
        return shapes.silhouette(suit.pixels.split(), Style(suit.shade, suit.paper))
    if look.theme.has_colour:
        return shapes.picture(pig, {**_PIG_COLOURS, ".": suit.paper})
    return shapes.silhouette([row.replace("e", ".").replace("r", ".") for row in pig], Style())
