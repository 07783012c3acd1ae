"""What both games' cards are made of: outlines, backs and half-block pixels."""

from collections.abc import Mapping, Sequence
from functools import cache

from spitnet.terminal.canvas import Cell, Row, Sprite, cells
from spitnet.terminal.style import Colour, Style, Team

ROUND, HEAVY, DOUBLE, DASHED, CORNERS, NONE = "╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║", "╭╮╰╯╌╎", "╭╮╰╯  ", "      "

Grid = list[list[Cell]]


def box(width: int, height: int, lines: str, style: Style) -> Grid:
    top_left, top_right, bottom_left, bottom_right, across, down = tuple(lines)
    inner = width - 2
    middle = [down + " " * inner + down] * (height - 2)
    rows = [top_left + across * inner + top_right, *middle, bottom_left + across * inner + bottom_right]
    return [list(cells(row, style)) for row in rows]


@cache
def outline(width: int, height: int, lines: str, style: Style) -> Sprite:
    return Sprite(box(width, height, lines, style))


def paste(grid: Grid, x: int, y: int, rows: Sequence[Row]) -> None:
    for offset, row in enumerate(rows):
        grid[y + offset][x : x + len(row)] = row


def stretched(pixels: Sequence[str], width: int, height: int) -> list[str]:
    """Each new pixel is the old one that lies under its middle."""
    columns = [(2 * x + 1) * len(pixels[0]) // (2 * width) for x in range(width)]
    rows = (pixels[(2 * y + 1) * len(pixels) // (2 * height)] for y in range(height))
    return ["".join([row[x] for x in columns]) for row in rows]


def silhouette(pixels: Sequence[str], style: Style) -> list[Row]:
    """Two rows of pixels to a row of text. A dot is off, and anything else is on."""
    return [
        cells("".join(" ▄▀█"[2 * (a != ".") + (b != ".")] for a, b in zip(upper, lower, strict=True)), style)
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    ]


def picture(pixels: Sequence[str], colours: Mapping[str, Colour]) -> list[Row]:
    return [
        [(" " if a == b else "▀", Style(colours[a], colours[b])) for a, b in zip(upper, lower, strict=True)]
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    ]


@cache
def card_back(width: int, height: int, team: Team, has_colour: bool) -> Sprite:
    grid = box(width, height, ROUND, team.back)
    for y in range(1, height - 1):
        weave = ("◆ " * width)[y % 2 == 0 :] if has_colour else "░" * width
        paste(grid, 1, y, [cells(weave[: width - 2], team.back)])
    return Sprite(grid)
