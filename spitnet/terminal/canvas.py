"""One frame: a list of parts to be painted in order, what can be clicked, and when it goes out of date.

The same thing in the same place is the same `Part`, so frames are compared part by part, never cell by cell.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Final, TypeVarTuple

import wcwidth

from spitnet.terminal.style import BOLD, PLAIN, Appearance, Style
from spitnet.text.names import printable

WIDTH: Final = 80
HEIGHT: Final = 24

# The cell after a double-width character holds no text.
Cell = tuple[str, Style]
Row = Sequence[Cell]
Facts = TypeVarTuple("Facts")
BLANK: Final[Cell] = (" ", PLAIN)
# Each of these takes one cell, and most of a screen is made of them.
_NARROW: Final = re.compile("[ -~─-▟×·]*")


@lru_cache(maxsize=2048)
def cells(text: str, style: Style = PLAIN) -> tuple[Cell, ...]:
    if _NARROW.fullmatch(text):
        return tuple(zip(text, repeat(style)))
    row: list[Cell] = []
    for cluster in wcwidth.iter_graphemes(printable(text)):
        if (columns := wcwidth.wcswidth(cluster)) > 0:
            row += [(cluster, style)] + [("", style)] * (columns - 1)
    return tuple(row)


class Sprite:
    """A rectangle of cells. It is known by its identity, so whatever makes one should keep it."""

    __slots__ = "rows", "tails", "width"

    def __init__(self, rows: Sequence[Row], tails: Sequence[int] = ()) -> None:
        """Only a line of text has double-width characters. `tails` are the columns of their second cells."""
        self.rows, self.width, self.tails = rows, len(rows[0]), tails


class Part:
    """A sprite in its place. `mask` has a bit for each cell that it covers, row by row."""

    __slots__ = "mask", "sprite", "tails", "x", "y"

    def __init__(self, x: int, y: int, sprite: Sprite, stride: int) -> None:
        self.x, self.y, self.sprite = x, y, sprite
        self.mask = _rectangle(sprite.width, len(sprite.rows), stride) << y * stride + x
        self.tails = sum(1 << y * stride + x + column for column in sprite.tails)


@lru_cache(maxsize=256)
def _rectangle(width: int, height: int, stride: int) -> int:
    return sum((1 << width) - 1 << row * stride for row in range(height))


_placed: Final = lru_cache(maxsize=2048)(Part)


@lru_cache(maxsize=2048)
def _line(text: str, style: Style, height: int = 1) -> Sprite:
    row = cells(text, style)
    return Sprite([row] * height, () if text.isascii() else [x for x, cell in enumerate(row) if not cell[0]])


def width_of(text: str) -> int:
    return len(cells(text))


@lru_cache(maxsize=256)
def fit(text: str, width: int) -> str:
    """Shortens a name, by display width. It keeps the number that tells `Computer 2` from `Computer 3`."""
    row = cells(text)
    if len(row) <= width:
        return text
    if width > 4 and re.search(r" [0-9]$", text):
        return fit(text[:-2], width - 2) + text[-2:]
    kept = width - 1 if row[width - 1][0] else width - 2
    return "".join(char for char, _ in row[:kept]) + "…"


def tail(text: str, width: int) -> str:
    """As much of the end as fits."""
    row = cells(text)[-width:]
    return "".join(char for char, _ in row)


def pad(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


@lru_cache(maxsize=256)
def wrap(text: str, width: int) -> tuple[str, ...]:
    return tuple(line for paragraph in text.split("\n") for line in wcwidth.wrap(paragraph, width) or [""])


class Canvas:
    def __init__(self, look: Appearance, now: int, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.look, self.now, self.width, self.height = look, now, width, height
        self.words, self.dim = look.words, look.theme.dim
        self.parts: list[Part] = []
        self.expires_at: int | None = None
        self.bell: Hashable = None  # the terminal's bell rings whenever this has a new value
        self.caret: tuple[int, int] | None = None  # where text is being typed
        self.overflows: list[str] = []
        self._click_areas: list[tuple[int, int, int, int, object]] = []

    def is_before(self, moment: int) -> bool:
        """Screens ask about the time only through this, so it can note when the frame must be drawn again."""
        if self.now < moment and (self.expires_at is None or moment < self.expires_at):
            self.expires_at = moment
        return self.now < moment

    def seconds_until(self, moment: int) -> int:
        seconds = max(1, -((self.now - moment) // 1_000_000))
        self.is_before(moment - (seconds - 1) * 1_000_000)
        return seconds

    def seconds_since(self, moment: int) -> int:
        seconds = max(0, (self.now - moment) // 1_000_000)
        self.is_before(moment + (seconds + 1) * 1_000_000)
        return seconds

    def click_area(self, x: int, y: int, width: int, height: int, meaning: object) -> None:
        """At a table, a click means an intent. On other pages it means a line, or a button's key."""
        self._click_areas.append((x, y, width, height, meaning))

    def meaning_at(self, column: int, row: int) -> object:
        for x, y, width, height, meaning in reversed(self._click_areas):
            if x <= column < x + width and y <= row < y + height:
                return meaning
        return None

    @property
    def rows(self) -> list[list[Cell]]:
        """The frame as it should look."""
        rows = [[BLANK] * self.width for _ in range(self.height)]
        for part in self.parts:
            for y, new in enumerate(part.sprite.rows, start=part.y):
                row, x, end = rows[y], part.x, part.x + len(new)
                if not row[x][0]:
                    row[x - 1] = BLANK
                if end < self.width and not row[end][0]:
                    row[end] = BLANK
                row[x:end] = new
        return rows

    def group(self, draw: Callable[["Canvas", *Facts], None], *facts: *Facts) -> None:
        """Draws something that depends on these facts alone, not on the time. It is worked out only once."""
        drawn = _group(draw, self.look, self.width, self.height, facts)
        self.parts += drawn.parts
        self._click_areas += drawn._click_areas
        self.overflows += drawn.overflows

    def blit(self, x: int, y: int, sprite: Sprite) -> None:
        self.parts.append(_placed(x, y, sprite, self.width))

    def fill(self, x: int, y: int, width: int, height: int, style: Style = PLAIN, char: str = " ") -> None:
        self.blit(x, y, _line(char * width, style, height))

    def clear(self, top: int, bottom: int) -> None:
        self.fill(0, top, self.width, bottom - top)

    def text(self, x: int, y: int, text: str, style: Style = PLAIN, width: int = 0) -> int:
        """Returns the column after the text."""
        line, room = _line(text, style), min(width or self.width, self.width - x)
        if line.width > room:
            self.overflows.append(text)
            line = _line(fit(text, room) if room > 1 else "", style)
        if line.width:
            self.parts.append(_placed(x, y, line, self.width))
        return x + line.width

    def centred(self, y: int, text: str, style: Style = PLAIN, x: int = 0, width: int = 0) -> None:
        width = width or self.width
        self.text(x + max(0, (width - width_of(text)) // 2), y, text, style, width)

    def right(self, end: int, y: int, text: str, style: Style = PLAIN) -> None:
        self.text(max(0, end - width_of(text)), y, text, style)

    def paragraph(self, x: int, y: int, width: int, bottom: int, text: str, style: Style = PLAIN) -> int:
        """Wraps text into the rows above `bottom`, and returns the row after it."""
        lines = wrap(text, width)
        if y + len(lines) > bottom:
            self.overflows.append(text)
            lines = lines[: max(0, bottom - y)]
        for offset, line in enumerate(lines):
            self.text(x, y + offset, line, style)
        return y + len(lines)

    def badge(self, text: str) -> str:
        return f" {text} " if self.look.theme.has_colour else f"[{text}]"

    def button(self, x: int, y: int, key: str, label: str, intent: object = None) -> int:
        """A key and what it does, which can be clicked too."""
        end = self.text(self.text(x, y, self.words.key_name(key), BOLD) + 1, y, label, self.dim)
        self.click_area(x, y, end - x, 1, intent or key)
        return end


@lru_cache(maxsize=1024)
def _group(
    draw: Callable[..., None], look: Appearance, width: int, height: int, facts: tuple[object, ...]
) -> Canvas:
    draw(canvas := Canvas(look, 0, width, height), *facts)
    return canvas


Screen = Callable[[Canvas], None]
