"""The menus' ways of asking: pick a line, type a line, read a page."""

from collections.abc import Sequence
from typing import Any, Final, TypeVar

from spitnet.app.console import Console
from spitnet.player.keymap import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, SPACE, UP
from spitnet.player.table_keys import QUIT
from spitnet.rules.handicap import AUTO, parse_handicap
from spitnet.terminal import menus
from spitnet.terminal.canvas import fit, wrap
from spitnet.terminal.keys import Paste
from spitnet.terminal.menus import Line, MenuPage
from spitnet.terminal.terms import explained
from spitnet.text.names import printable
from spitnet.text.words import Words

MAX_TYPED_CHARS: Final = 100
Value = TypeVar("Value")


async def pick(console: Console, page: MenuPage) -> int:
    """1 for Enter or Right on `page.line`, -1 for Left, and 0 for going back."""
    while True:
        key = await console.steer(page)
        page.alert = ""
        if key in (ESCAPE, QUIT):
            return 0
        if key in (ENTER, SPACE) or (key in (LEFT, RIGHT) and page.line.is_setting):
            return -1 if key == LEFT else 1


def cycled(choices: Sequence[Value], current: Value, step: int) -> Value:
    return choices[(choices.index(current) + step) % len(choices)] if current in choices else choices[0]


def option_line(words: Words, name: str, value: Any, players: Sequence[str]) -> Line:
    """For one of a game's options."""
    note = words(f"plan.{name}.note")
    if name == "handicap" and (handicap := parse_handicap(value)) and not handicap.is_auto:
        helped = fit(players[handicap.helped] or words("name.guest"), 16)
        shown, note = (
            words("handicap.helps", name=helped, step=handicap.step),
            explained(words, handicap, players),
        )
    elif name == "handicap":
        shown = words("handicap.automatic" if value == AUTO else "value.off")
    elif value is True:
        shown = words("value.on")
    else:
        shown = str(value) if isinstance(value, int) else words(f"value.{value or name}")
    return Line(name, words(f"plan.{name}"), shown, note, is_setting=True)


async def ask(console: Console, page: MenuPage) -> str | None:
    """What is typed on the page's one line. None if the player goes back."""
    label, typed = page.line.label, ""
    while True:
        page.lines = [Line("", label, typed=typed)]
        what = await console.next_input(page.draw)
        typed = edited(typed, what)
        if what == ESCAPE or (is_enter(what) and typed):
            return None if what == ESCAPE else typed


def is_enter(typed: object) -> bool:
    """A paste may end in one."""
    return typed == ENTER or (isinstance(typed, Paste) and typed.text.endswith(("\r", "\n")))


def edited(text: str, typed: object) -> str:
    """A line of text after one key or paste."""
    if typed == BACKSPACE:
        return text[:-1]
    if isinstance(typed, Paste):
        text += printable(typed.text)
    elif isinstance(typed, str) and len(typed) == 1:
        text += printable(typed)
    return text[:MAX_TYPED_CHARS]


async def read(console: Console, title: str, text: Sequence[str]) -> None:
    lines = [piece for line in text for piece in ([line] if line.startswith(" ") else wrap(line, 76))]
    first = 0
    while True:
        key = await console.next_key(lambda canvas: menus.reading_page(canvas, title, lines, first))  # noqa: B023
        if key in (ESCAPE, ENTER, QUIT):
            return
        first += {UP: -1, DOWN: 1, SPACE: 18, RIGHT: 18, LEFT: -18}.get(key, 0)
        first = max(0, min(first, len(lines) - 20))
