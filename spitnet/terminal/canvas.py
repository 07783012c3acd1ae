"""A grid of cells for one frame, with what can be clicked on it and when it goes out of date."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Final

import wcwidth

from spitnet.terminal.style import BOLD, PLAIN, Appearance, Style
from spitnet.text.names import printable

WIDTH: Final = 80
HEIGHT: Final = 24

# The cell after a double-width character holds no text.
Cell = tuple[str, Style]
Row = Sequence[Cell]
Sprite = Sequence[Row]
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
        self.rows = [[BLANK] * width for _ in range(height)]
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

    def put(self, x: int, y: int, new: Row) -> None:
        row, end = self.rows[y], x + len(new)
        if not row[x][0]:
            row[x - 1] = BLANK
        if end < self.width and not row[end][0]:
            row[end] = BLANK
        row[x:end] = new

    def blit(self, x: int, y: int, sprite: Sprite) -> None:
        for offset, row in enumerate(sprite):
            self.put(x, y + offset, row)

    def clear(self, top: int, bottom: int) -> None:
        self.rows[top:bottom] = [[BLANK] * self.width for _ in range(top, bottom)]

    def text(self, x: int, y: int, text: str, style: Style = PLAIN, width: int = 0) -> int:
        """Returns the column after the text."""
        row, room = cells(text, style), min(width or self.width, self.width - x)
        if len(row) > room:
            self.overflows.append(text)
            row = cells(fit(text, room), style) if room > 1 else ()
        if row:
            self.put(x, y, row)
        return x + len(row)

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


Screen = Callable[[Canvas], None]
