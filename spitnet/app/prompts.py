"""The menus' ways of asking: pick a line, type a line, read a page."""

from collections.abc import Callable, Sequence
from typing import Final

from spitnet.app.console import Console
from spitnet.player.keymap import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, SPACE, UP
from spitnet.player.table_keys import CONFIRM, QUIT
from spitnet.protocol.menu import MenuLine, Sentence
from spitnet.terminal import menus
from spitnet.terminal.canvas import fit, wrap
from spitnet.terminal.keys import Paste
from spitnet.terminal.menus import Line, MenuPage
from spitnet.text.names import printable
from spitnet.text.words import Words

MAX_TYPED_CHARS: Final = 100
DELETE: Final = "d"


async def pick(console: Console, page: MenuPage) -> int:
    """1 for Enter or Right on `page.line`, -1 for Left, and 0 for going back."""
    while True:
        key = await console.steer(page)
        page.alert = ""
        if key in (ESCAPE, QUIT):
            return 0
        if key in (ENTER, SPACE) or (key in (LEFT, RIGHT) and page.line.is_setting):
            return -1 if key == LEFT else 1


async def pick_or_delete(
    console: Console, page: MenuPage, question: str, delete: Callable[[int], None]
) -> bool:
    """Whether `page.line` was picked. `delete` is given the number of each line that goes meanwhile."""
    while page.lines:
        if (key := await console.steer(page)) in (ESCAPE, QUIT, ENTER, SPACE):
            return key in (ENTER, SPACE)
        if key == DELETE:
            page.alert = question
            is_confirmed = await console.next_key(page.draw) == CONFIRM
            page.alert = ""
            if is_confirmed:
                delete(page.selected)
                del page.lines[page.selected]
                page.selected = min(page.selected, len(page.lines) - 1)
    return False


def worded(words: Words, line: MenuLine) -> Line:
    def say(sentence: Sentence, width: int) -> str:
        facts = {name: fit(fact or words("name.guest"), width) for name, fact in sentence.facts.items()}
        return words(sentence.key, **facts)

    value = say(line.value, 16) if line.value else ""
    return Line(line.name, say(line.label, 48), value, say(line.note, 10), is_setting=bool(line.value))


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
