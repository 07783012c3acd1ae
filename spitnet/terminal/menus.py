"""A page of choices, which every menu is: arrows move, Enter picks, Esc goes back."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from spitnet.player.keymap import DOWN, ENTER, ESCAPE, UP
from spitnet.terminal import shapes
from spitnet.terminal.canvas import Canvas, Sprite, fit, pad, tail, width_of
from spitnet.terminal.style import AMBER_TEAM, BLUE_TEAM, BOLD, HIGHLIGHT, PLAIN
from spitnet.text.words import Words

X, WIDTH, NOTE_TOP = 12, 56, 19

_LOGO: Final = (
    "..................##....##........................##..",
    "........................##........................##..",
    ".######..######...##..######..######....#####...######",
    "##.......##...##..##....##....##...##..##...##....##..",
    ".#####...##...##..##....##....##...##..#######....##..",
    ".....##..##...##..##....##....##...##..##.........##..",
    "######...######...##.....###..##...##...######.....###",
    ".........##...........................................",
)
_LOGO_SPLIT: Final = 29


class PickLine(Struct, frozen=True):
    """A click on a line."""

    number: int


class Line(Struct, frozen=True):
    name: str
    label: str
    value: str = ""
    note: str = ""  # shown below while the line is highlighted
    is_setting: bool = False  # left and right change its value
    typed: str | None = None  # after the label, if the line is taking text


def home_lines(words: Words, names: Sequence[str]) -> list[Line]:
    return [Line(name, words(f"home.{name}"), note=words(f"home.{name}.note")) for name in names]


class MenuPage(Struct):
    title: str
    lines: list[Line]
    preface: str = ""
    alert: str = ""
    selected: int = 0
    is_home: bool = False

    @property
    def line(self) -> Line:
        return self.lines[self.selected]

    def steer(self, key: str | PickLine) -> str | None:
        """Moves the highlight. Returns any key that is not for that, with a click as Enter."""
        if isinstance(key, PickLine):
            self.selected = min(key.number, len(self.lines) - 1)
            return ENTER
        if key in (UP, DOWN):
            self.selected = (self.selected + (1 if key == DOWN else -1)) % len(self.lines)
            return None
        return key

    def draw(self, canvas: Canvas) -> None:
        top = self._heading(canvas)
        if self.preface:
            top = canvas.paragraph(X, top, WIDTH, NOTE_TOP - 5, self.preface) + 1
        note_top = NOTE_TOP + 2 * self.is_home  # it has more lines, and shorter notes
        room = note_top - 1 - top
        first = max(0, min(self.selected - room // 2, len(self.lines) - room))
        for y, number in enumerate(range(first, min(len(self.lines), first + room)), start=top):
            self._line(canvas, y, number)
        if first:
            canvas.text(X + WIDTH + 1, top, "▲", canvas.dim)
        if first + room < len(self.lines):
            canvas.text(X + WIDTH + 1, top + room - 1, "▼", canvas.dim)
        canvas.paragraph(
            X, note_top, WIDTH, 23, self.alert or self.line.note, HIGHLIGHT if self.alert else canvas.dim
        )
        canvas.button(0, 23, ESCAPE, canvas.words("menu.quit" if self.is_home else "menu.back"))
        canvas.right(
            80, 23, canvas.words("menu.keys_setting" if self.line.is_setting else "menu.keys"), canvas.dim
        )

    def _heading(self, canvas: Canvas) -> int:
        if not self.is_home:
            canvas.text(0, 0, "spitnet", BOLD)
            canvas.text(X, 2, self.title, BOLD)
            canvas.text(X, 3, "─" * WIDTH, BLUE_TEAM.line)
            return 5
        if canvas.look.is_ascii:
            canvas.centred(4, "s p i t n e t", BOLD)
        else:
            canvas.group(_logo)
        canvas.centred(6, self.title, canvas.dim)
        return 8

    def _line(self, canvas: Canvas, y: int, number: int) -> None:
        line, is_selected = self.lines[number], number == self.selected
        value = f"◂ {line.value} ▸" if line.is_setting and is_selected else f"{line.value}  "
        room = WIDTH - 5 - width_of(value)
        label = fit(line.label, room)
        if line.typed is not None:
            label = f"{label} {tail(line.typed, room - 2 - width_of(label))}_"
            canvas.caret = X + 2 + width_of(label), y
        style = BLUE_TEAM.badge._replace(reverse=True) if is_selected else PLAIN
        canvas.text(X, y, f" {'▸' if is_selected else ' '} {pad(label, room + 1)}{value} ", style, WIDTH)
        canvas.click_area(X, y, WIDTH, 1, PickLine(number))


def _logo(canvas: Canvas) -> None:
    for start, end, team in (0, _LOGO_SPLIT, BLUE_TEAM), (_LOGO_SPLIT, None, AMBER_TEAM):
        canvas.blit(13 + start, 1, Sprite(shapes.silhouette([row[start:end] for row in _LOGO], team.line)))


def reading_page(canvas: Canvas, title: str, lines: list[str], first: int) -> None:
    """Text that scrolls."""
    canvas.text(canvas.text(0, 0, "spitnet", BOLD) + 2, 0, title, canvas.dim)
    for y, line in enumerate(lines[first : first + 20], start=2):
        canvas.text(2, y, line)
    canvas.button(0, 23, ESCAPE, canvas.words("menu.back"))
    if len(lines) > 20:
        canvas.right(80, 23, canvas.words("menu.scroll"), canvas.dim)
