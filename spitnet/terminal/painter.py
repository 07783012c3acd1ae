"""Turns a canvas into the shortest plain run of output: only the cells that differ from the last frame."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Final

from spitnet.terminal.canvas import BLANK, Canvas, Cell
from spitnet.terminal.style import Style

_TO_ASCII: Final = str.maketrans(
    "╭╮╰╯┏┓┗┛╔╗╚╝─━═╌│┃║╎▌▐█▀▄░♠♥♦♣◆▲▼△●■★▸◂×·…✓→←↑↓▁▂▃▅▆▇öäü“”",
    '++++########-==-|##:|(#"_:SHDC*^v^o#*><x.~+><^v_.,=+*oau""',
)
# The Linux console's font has little beyond the IBM PC's characters.
_TO_CONSOLE: Final = str.maketrans("╭╮╰╯┏┓┗┛━┃╌╎◆△●★▸◂…✓▁▂▃▅▆▇", "┌┐└┘╔╗╚╝═║-:♦^o*><~+__▄▄██")


def move(y: int, x: int) -> str:
    """Every terminal takes this one. blessed interprets terminfo in Python, at 0.3 ms a move."""
    return f"\x1b[{y + 1};{x + 1}H"


class Painter:
    def __init__(self, restyle: Callable[[Style], str], encoding: str, is_console: bool) -> None:
        self._restyle = cache(restyle)
        self._encoding, self._is_console = encoding, is_console
        self._glyph = lru_cache(maxsize=4096)(self._printable_glyph)
        self._rows: list[list[Cell]] = []  # it starts on a cleared screen

    def changes(self, canvas: Canvas, left: int, top: int) -> str:
        old_rows = self._rows or [[BLANK] * canvas.width] * canvas.height
        self._rows, is_ascii = canvas.rows, canvas.look.is_ascii
        output: list[str] = []
        pen = None
        for y, (row, old) in enumerate(zip(canvas.rows, old_rows, strict=True)):
            if row == old:
                continue
            cursor = -1
            for x in [x for x, cell in enumerate(row) if cell != old[x] and cell[0]]:
                text, style = row[x]
                if x != cursor:
                    output.append(move(top + y, left + x))
                if style != pen:
                    output.append(self._restyle(pen := style))
                glyph, advance = self._glyph(text, is_ascii)
                output.append(glyph)
                cursor = x + advance
        return "".join(output)

    def _printable_glyph(self, text: str, is_ascii: bool) -> tuple[str, int]:
        """What to write, and how far it moves the cursor: 0 if terminals disagree about that."""
        text = text.replace("\N{NO-BREAK SPACE}", " ")
        if is_ascii:
            text = text.translate(_TO_ASCII)
        elif self._is_console:
            text = text.translate(_TO_CONSOLE)
        is_wide = unicodedata.east_asian_width(text[0]) in "WF"
        if not text.encode(self._encoding, "ignore"):
            return ("??", 2) if is_wide else ("?", 1)
        if len(text) == 1 and (text.isascii() or "─" <= text <= "▟"):
            return text, 1
        return text, 2 if is_wide and len(text) == 1 else 0
