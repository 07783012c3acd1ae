"""The host's menu, in its terminal. The host says what is on it, and each change is made at once."""

from msgspec.structs import replace

from spitnet.app.prompts import edited, is_enter, worded
from spitnet.host.host import Host
from spitnet.host.menu import INVITE
from spitnet.player.keymap import ENTER, ESCAPE, LEFT, RIGHT, SPACE, Keymap
from spitnet.player.table_keys import MANAGE, QUIT
from spitnet.player.view_model import Overlay
from spitnet.protocol.menu import TOP, MenuLine, Pick
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.keys import Paste
from spitnet.terminal.menus import MenuPage, PickLine
from spitnet.text.problem import Remark
from spitnet.text.words import Words


class TableMenu:
    def __init__(self, host: Host, words: Words) -> None:
        self._host, self._words = host, words
        self._name, self._page = TOP, MenuPage("", [])
        self._lines: tuple[MenuLine, ...] = ()
        self._typed: str | None = None  # into the highlighted line
        self._unconfirmed = ""  # a line that has been picked once, and can't be undone

    def draw(self, canvas: Canvas) -> None:
        self._refresh(canvas.now)
        self._page.draw(canvas)

    def go_to(self, now: int, name: str) -> None:
        self._refresh(now)
        self._page.selected = [line.name for line in self._lines].index(name)

    def _refresh(self, now: int) -> None:
        """The highlight keeps to its line as others come and go."""
        host, page, words = self._host, self._page, self._words
        selected = page.line.name if page.lines else None
        menu = host.controls(now, host.table.gathering.local[0]).menu(self._name)
        self._name, self._lines = menu.page, menu.lines
        page.title, page.lines = (
            words(menu.title.key, **menu.title.facts),
            [worded(words, line) for line in menu.lines],
        )
        if selected in (names := [line.name for line in menu.lines]):
            page.selected = names.index(selected)
        else:
            page.selected, self._typed = min(page.selected, len(names) - 1), None
        if self._typed is not None:
            label = words("menu.field", label=page.line.label)
            page.lines[page.selected] = replace(page.line, label=label, typed=self._typed)

    def _turn_to(self, name: str) -> None:
        self._name, self._page = name, MenuPage("", [])

    def press(self, now: int, what: str | PickLine | Paste, keymap: Keymap) -> Overlay:
        """Returns what is to be on the screen afterwards."""
        self._refresh(now)
        page = self._page
        page.alert, asked, self._unconfirmed = "", self._unconfirmed, ""
        if self._typed is not None:
            typed = edited(self._typed, what)
            self._typed = None if is_enter(what) or what == ESCAPE else typed
            return self._pick(now, text=typed) if is_enter(what) else Overlay.MANAGE
        key = (
            None
            if isinstance(what, Paste)
            else page.steer(keymap.meant(what) if isinstance(what, str) else what)
        )
        line = self._lines[page.selected]
        if key in (ESCAPE, QUIT, MANAGE):
            is_closing = key != ESCAPE or self._name == TOP
            self._turn_to(TOP)
            return Overlay.NONE if is_closing else Overlay.MANAGE
        if not (key in (ENTER, SPACE) or (key in (LEFT, RIGHT) and line.value)):
            pass
        elif line.name == INVITE:
            return Overlay.INVITATION
        elif line.does == "open":
            self._turn_to(line.name)
        elif line.does == "type":
            self._typed = ""
        elif line.does == "confirm" and asked != line.name:
            page.alert, self._unconfirmed = self._words("manage.sure"), line.name
        else:
            return self._pick(now, is_back=key == LEFT)
        return Overlay.MANAGE

    def _pick(self, now: int, *, is_back: bool = False, text: str = "") -> Overlay:
        line = self._lines[self._page.selected]
        try:
            self._host.request(now, Pick(self._name, line.name, -1 if is_back else 1, text))
        except Remark as remark:
            self._page.alert = self._words.explain(remark)
        if line.closes:
            self._turn_to(TOP)
        return Overlay.NONE if line.closes else Overlay.MANAGE
