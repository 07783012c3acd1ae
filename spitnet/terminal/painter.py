"""Turns a frame into output: only the parts that differ from the last, each of which is encoded only once."""

import codecs
import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import filterfalse, groupby
from operator import itemgetter
from typing import Final

from spitnet.terminal.canvas import Canvas, Part, Sprite, width_of
from spitnet.terminal.style import PLAIN, Style

_TO_ASCII: Final = str.maketrans(
    "╭╮╰╯┏┓┗┛╔╗╚╝─━═╌│┃║╎▌▐█▀▄░♠♥♦♣◆▲▼△●■★▸◂×·…✓→←↑↓▁▂▃▅▆▇öäü“”",
    '++++########-==-|##:|(#"_:SHDC*^v^o#*><x.~+><^v_.,=+*oau""',
)
# The Linux console's font has little beyond the IBM PC's characters.
_TO_CONSOLE: Final = str.maketrans("╭╮╰╯┏┓┗┛━┃╌╎◆△●★▸◂…✓▁▂▃▅▆▇", "┌┐└┘╔╗╚╝═║-:♦^o*><~+__▄▄██")


_SURELY_NARROW: Final = re.compile("[ -~─-▟]*")
_TEXT, _STYLE = itemgetter(0), itemgetter(1)


def move(y: int, x: int) -> str:
    """Every terminal takes this one. blessed interprets terminfo in Python, at 0.3 ms a move."""
    return f"\x1b[{y + 1};{x + 1}H"


class Painter:
    """For one canvas size, look and place on the screen. It starts on a cleared screen."""

    def __init__(
        self,
        restyle: Callable[[Style], str],
        encoding: str,
        *,
        is_ascii: bool = False,
        is_console: bool = False,
        origin: tuple[int, int] = (0, 0),
    ) -> None:
        self._restyle, self._encoding, self._origin = cache(restyle), encoding, origin
        self._table = _TO_ASCII if is_ascii else _TO_CONSOLE if is_console else {}
        self._is_unicode = codecs.lookup(encoding).name == "utf-8"
        self._glyph = lru_cache(maxsize=4096)(self._printable_glyph)
        self._encoded = lru_cache(maxsize=2048)(self._encode)
        self._runs = lru_cache(maxsize=2048)(self._encode_rows)
        self._parts: list[Part] = []
        self._shown: set[Part] = set()

    def changes(self, canvas: Canvas) -> str:
        parts, shown = canvas.parts, set(canvas.parts)
        added, gone = shown - self._shown, self._shown - shown
        if [*filterfalse(added.__contains__, parts)] != [*filterfalse(gone.__contains__, self._parts)]:
            added, gone = shown, self._shown  # some have changed places in the order
        self._parts, self._shown = parts, shown
        stale = 0  # the cells that don't show what they should
        for part in gone:
            stale |= part.mask
        for part in added:
            stale &= ~part.mask
        output = [self._erase(stale, canvas.width)] if stale else []
        tails = 0  # the second cells of the wide characters that show so far
        for part in parts:
            mask = part.mask
            if part in added or stale & mask:  # it then covers whatever was on top of it
                # Terminals disagree about a wide character that is half overwritten.
                if tails and (halved := tails & (mask ^ mask << 1)):
                    output.append(self._erase(mask := mask | halved | halved >> 1, canvas.width))
                output.append(self._encoded(part))
                stale |= mask
            if tails or part.tails:
                tails = tails & ~(part.mask | part.mask << 1) | part.tails
        return "".join(output)

    def prepare(self, canvas: Canvas) -> None:
        for part in filterfalse(self._shown.__contains__, canvas.parts):
            self._encoded(part)

    def _erase(self, mask: int, stride: int) -> str:
        (left, top), output, at = self._origin, self._restyle(PLAIN), 0
        while mask:
            gap = (mask & -mask).bit_length() - 1
            y, x = divmod(at + gap, stride)
            mask >>= gap
            length = min((mask ^ mask + 1).bit_length() - 1, stride - x)
            output += move(top + y, left + x) + " " * length
            mask, at = mask >> length, at + gap + length
        return output

    def _encode(self, part: Part) -> str:
        left, top = self._origin[0] + part.x, self._origin[1] + part.y
        return "".join([move(top + y, left + x) + run for y, x, run in self._runs(part.sprite)])

    def _encode_rows(self, sprite: Sprite) -> list[tuple[int, int, str]]:
        """Each run starts at a row and column of the sprite."""
        runs, pen = [], None
        for y, row in enumerate(sprite.rows):
            x, start, run = 0, 0, ""
            for style, alike in groupby(row, _STYLE):
                if style != pen:
                    run += self._restyle(pen := style)
                texts = [*map(_TEXT, alike)]
                if self._is_unicode and _SURELY_NARROW.fullmatch(whole := "".join(texts)):
                    x, run = x + len(texts), run + whole.translate(self._table)
                    continue
                for text in filter(None, texts):
                    glyph, is_sure = self._glyph(text)
                    x, run = x + width_of(text), run + glyph
                    if not is_sure:
                        runs.append((y, start, run))
                        start, run = x, ""
            runs += [(y, start, run)] * bool(run)
        return runs

    def _printable_glyph(self, text: str) -> tuple[str, bool]:
        """What to write, and whether terminals agree about how far it moves the cursor."""
        text = text.replace("\N{NO-BREAK SPACE}", " ").translate(self._table)
        is_wide = unicodedata.east_asian_width(text[0]) in "WF"
        if not text.encode(self._encoding, "ignore"):
            return "??" if is_wide else "?", len(text) == 1
        return text, len(text) == 1 and (is_wide or bool(_SURELY_NARROW.fullmatch(text)))
