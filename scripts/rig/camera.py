"""An emulated screen as a picture. It needs the DejaVu fonts, and WenQuanYi Micro Hei for Chinese."""

from functools import cache
from typing import Final

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, MARGIN, FONT_SIZE = 12, 24, 16, 20
INK, PAPER = "#e4e4e4", "#17181d"

# Drawn as rectangles, as terminals do, so that they join up: left, top, right and bottom in eighths.
_BLOCKS: Final = {
    "▀": (0, 0, 8, 4), "▌": (0, 0, 4, 8), "▐": (4, 0, 8, 8),
    **{bar: (0, 7 - height, 8, 8) for height, bar in enumerate("▁▂▃▄▅▆▇█")},
}  # fmt: skip
_BASIC: Final = {
    "brown": "#cdcd00",
    "blue": "#0000ee",
    "red": "#cd0000",
    "green": "#00a000",
    "white": "#e5e5e5",
}


@cache
def _font(is_bold: bool, is_chinese: bool) -> ImageFont.FreeTypeFont:
    name = "wqy-microhei.ttc" if is_chinese else f"DejaVuSansMono{'-Bold' * is_bold}.ttf"
    return ImageFont.truetype(name, FONT_SIZE + is_chinese)


def _colour(name: str, default: str) -> str:
    if name == "default":
        return default
    return f"#{name}" if set(name) <= set("0123456789abcdef") else _BASIC.get(name, name)


def photograph(screen: pyte.Screen, *, has_text: bool = True) -> Image.Image:
    """Without its text it has only the colours and blocks, and needs no font."""
    size = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, PAPER)
    pen = ImageDraw.Draw(image)
    glyphs = []
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], MARGIN + x * CELL_WIDTH, MARGIN + y * CELL_HEIGHT
            ink, paper = (_colour(cell.fg, INK), _colour(cell.bg, PAPER))[:: -1 if cell.reverse else 1]
            pen.rectangle((left, top, left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1), paper)
            glyphs.append((left, top, cell.data, ink, cell.bold))
    for left, top, text, ink, is_bold in glyphs:
        if text in _BLOCKS:
            x0, y0, x1, y1 = _BLOCKS[text]
            corner = left + x1 * CELL_WIDTH // 8 - 1, top + y1 * CELL_HEIGHT // 8 - 1
            pen.rectangle((left + x0 * CELL_WIDTH // 8, top + y0 * CELL_HEIGHT // 8, *corner), ink)
        elif text.strip() and has_text:
            is_line = "─" <= text <= "╿"
            pen.text(
                (left, top + 19), text, ink, _font(is_bold and not is_line, text >= "\u2e80"), anchor="ls"
            )
    return image


def side_by_side(images: list[Image.Image], columns: int = 2, gap: int = 8) -> Image.Image:
    width, height = images[0].width + gap, images[0].height + gap
    sheet = Image.new("RGB", (columns * width - gap, -(-len(images) // columns) * height - gap), "#555555")
    for number, image in enumerate(images):
        sheet.paste(image, (number % columns * width, number // columns * height))
    return sheet
