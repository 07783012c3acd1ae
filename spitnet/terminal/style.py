"""Colours, and the choices that decide how everything looks."""

from enum import Enum
from typing import Final, NamedTuple

from msgspec import Struct

from spitnet.player.keymap import Keymap
from spitnet.text.words import Words


class Colour(Enum):
    """A place in the 256-colour palette, and the nearest of the basic eight (None: the terminal's own).

    Those used as text on the terminal's background are mid-tones, which read on dark and light alike.
    """

    INK = 234, 0
    BLACK = 16, 0
    WHITE = 231, 7
    PAPER = 254, 7
    GREY = 244, None
    ASH = 246, 7
    SLATE = 238, 0
    FELT = 23, 2
    EDGE = 109, 7
    RED = 124, 1
    BRIGHT_RED = 160, 1
    SOFT_RED = 167, 1
    GOLD = 221, 3
    YELLOW = 220, 3
    OCHRE = 136, 0
    GREEN = 36, 2
    MINT = 157, 6
    DEEP_GREEN = 22, 2
    PINE = 29, 0
    NAVY = 19, 4
    BLUE = 25, 4
    SKY = 32, 6
    ICE = 117, 7
    AMBER = 130, 5
    ORANGE = 166, 5
    PEACH = 215, 7
    PINK = 218, 7
    ROSE = 211, 5
    PLUM = 89, 0
    MAROON = 88, 0
    MUD = 94, 3

    __hash__ = object.__hash__  # quicker than Enum's own, and every frame hashes many styles


class Style(NamedTuple):
    fg: Colour | None = None
    bg: Colour | None = None
    bold: bool = False
    reverse: bool = False  # stands in for the background where there is no colour


PLAIN: Final = Style()
BOLD: Final = Style(bold=True)
HIGHLIGHT: Final = Style(Colour.INK, Colour.GOLD, bold=True, reverse=True)
ALARM: Final = Style(Colour.WHITE, Colour.BRIGHT_RED, bold=True, reverse=True)


class Team(Struct, frozen=True, eq=False):
    badge: Style
    line: Style
    back: Style
    on_felt: Colour


BLUE_TEAM: Final = Team(
    Style(Colour.WHITE, Colour.BLUE, bold=True), Style(Colour.SKY), Style(Colour.ICE, Colour.BLUE), Colour.ICE
)
AMBER_TEAM: Final = Team(
    Style(Colour.WHITE, Colour.AMBER, bold=True),
    Style(Colour.ORANGE),
    Style(Colour.PEACH, Colour.AMBER),
    Colour.PEACH,
)


class Theme(Struct, frozen=True, eq=False):
    dim: Style
    paper: Colour
    felt: Colour
    inks: dict[str, Colour]  # for each suit, on paper
    bare_inks: dict[str, Colour | None]  # and on the terminal's own background
    has_colour: bool = True


_DEFAULT: Final = Theme(
    dim=Style(Colour.GREY),
    paper=Colour.PAPER,
    felt=Colour.FELT,
    inks={"S": Colour.INK, "H": Colour.RED, "D": Colour.RED, "C": Colour.INK},
    bare_inks={"S": None, "H": Colour.SOFT_RED, "D": Colour.SOFT_RED, "C": None},
)
THEMES: Final = {
    "default": _DEFAULT,
    "contrast": Theme(
        dim=PLAIN,
        paper=Colour.WHITE,
        felt=Colour.BLACK,
        inks={"S": Colour.BLACK, "H": Colour.BRIGHT_RED, "D": Colour.NAVY, "C": Colour.DEEP_GREEN},
        bare_inks={"S": None, "H": Colour.SOFT_RED, "D": Colour.SKY, "C": Colour.GREEN},
    ),
    "mono": Theme(PLAIN, _DEFAULT.paper, _DEFAULT.felt, _DEFAULT.inks, _DEFAULT.bare_inks, has_colour=False),
}


class Appearance(Struct, frozen=True, eq=False):
    words: Words
    keymap: Keymap
    theme: Theme = _DEFAULT
    is_ascii: bool = False
    has_motion: bool = True
