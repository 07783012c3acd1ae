"""The host's menu between matches: the game, its options, the computer's seats and who is here."""

from typing import Any, Final

from msgspec.structs import replace

from spitnet.app.prompts import cycled, edited, is_enter, option_line
from spitnet.games.registry import GAMES, options_of
from spitnet.host.table import Table
from spitnet.player.keymap import ENTER, ESCAPE, LEFT, RIGHT, SPACE, Keymap
from spitnet.player.table_keys import MANAGE, QUIT
from spitnet.protocol import endpoint as asks
from spitnet.protocol.setup import Setup
from spitnet.rules.game import LEVELS
from spitnet.terminal.canvas import Canvas, fit
from spitnet.terminal.keys import Paste
from spitnet.terminal.menus import Line, MenuPage, PickLine
from spitnet.text.words import Words

_REMOVE, _RENAME = "remove:", "rename:"
_SIZE: Final = "players"  # the option by which a game lets its table grow and shrink


class TableMenu:
    """Each change is made at once, so that everybody sees it. It is open until `press` returns False."""

    def __init__(self, table: Table, words: Words, *, has_guests: bool) -> None:
        self._table, self._words, self._has_guests = table, words, has_guests
        self._page = MenuPage(words("manage.title"), [])
        self._typed: str | None = None  # a name that is being changed

    def draw(self, canvas: Canvas) -> None:
        self._refresh()
        self._page.draw(canvas)

    def go_to(self, name: str) -> None:
        self._refresh()
        self._page.selected = [line.name for line in self._page.lines].index(name)

    def _refresh(self) -> None:
        page = self._page
        selected = page.line.name if page.lines else None
        page.lines = [*self._setup_lines(), *self._people_lines()]
        names = [line.name for line in page.lines]
        page.selected = names.index(selected) if selected in names else min(page.selected, len(names) - 1)

    def _choices(self, setup: Setup) -> dict[str, list[Any]]:
        choices: dict[str, list[Any]] = {
            name: list(option.menu)
            for name, option in options_of(setup.game).items()
            if option.menu and name != "bots"
        }
        game = GAMES[setup.game]
        seats = game.seats(game.opening(setup.options))
        # A table that can grow makes a seat for each computer player that is added.
        most = max(choices.get(_SIZE, [seats]))
        choices["bots"] = list(range(most if self._has_guests else most - self._wanting_seats() + 1))
        if not (self._has_guests or _SIZE in choices):
            del choices["bots"]
        choices["level"] = list(LEVELS) if setup.bots else []
        return {name: values for name, values in choices.items() if len(values) > 1}

    def _setup_lines(self) -> list[Line]:
        words, setup = self._words, self._table.lobby.setup
        lines = [
            Line(
                "game",
                words("plan.game"),
                words(f"game.{setup.game}"),
                words(f"game.{setup.game}.note"),
                True,
            )
        ]
        if self._table.reception.free_seats():
            lines.insert(0, Line("start", words("manage.start"), note=words("manage.start.note")))
        chosen = {**setup.options, "bots": setup.bots, "level": setup.level}
        players = [player.name for player in self._table.match.room.players]
        return lines + [
            option_line(words, name, chosen.get(name, values[0]), players)
            for name, values in self._choices(setup).items()
        ]

    def _people_lines(self) -> list[Line]:
        words, lines = self._words, []
        local = self._table.people.local
        if self._has_guests:
            sentence = "manage.sit_out" if local[0].wants_seat else "manage.sit_in"
            lines.append(Line("place", words(sentence), note=words(f"{sentence}.note")))
        for person in local if len(local) > 1 else ():
            name, label = _RENAME + person.name, words("manage.rename", name=fit(person.name, 18))
            line = Line(name, label, note=words("manage.rename.note"))
            if self._typed is not None and self._page.line.name == name:
                line = replace(line, label=words("menu.field", label=label), typed=self._typed)
            lines.append(line)
        for person in self._table.people:
            if not person.is_local and not person.has_left:
                label = words("manage.remove", name=fit(person.name, 24))
                lines.append(Line(_REMOVE + person.name, label, note=words("manage.remove.note")))
        return lines

    def press(self, now: int, what: str | PickLine | Paste, keymap: Keymap) -> bool:
        self._refresh()
        page, table = self._page, self._table
        page.alert = ""
        if self._typed is not None:
            self._typed = edited(self._typed, what)
            if is_enter(what):
                table.request(now, asks.Rename(page.line.name.removeprefix(_RENAME), self._typed))
            if is_enter(what) or what == ESCAPE:
                self._typed = None
            return True
        if isinstance(what, Paste):
            return True
        key = page.steer(keymap.meant(what) if isinstance(what, str) else what)
        if key in (ENTER, SPACE) or (key in (LEFT, RIGHT) and page.line.is_setting):
            return self._pick(now, page.line.name, -1 if key == LEFT else 1)
        return key not in (ESCAPE, QUIT, MANAGE)

    def _pick(self, now: int, name: str, step: int) -> bool:
        table, setup = self._table, self._table.lobby.setup
        if name == "start":
            return not self._change(now, self._for_those_present(setup), keeps_ready=True)
        if name == "place":
            table.request(now, asks.WantSeat(not table.people.local[0].wants_seat))
        elif name.startswith(_REMOVE):
            table.request(now, asks.Remove(name.removeprefix(_REMOVE)))
        elif name.startswith(_RENAME):
            self._typed = ""
        elif name == "game":  # past any that somebody here can't play
            any(self._change(now, self._stepped(setup, name, step * far)) for far in range(1, len(GAMES)))
        else:
            self._change(now, self._stepped(setup, name, step))
        return True

    def _stepped(self, setup: Setup, name: str, step: int) -> Setup:
        if name == "game":  # with a seat for everybody who wants one, if the game allows
            changed = replace(setup, game=cycled(list(GAMES), setup.game, step), options={}, bots=0)
            return self._resized(changed, self._wanting_seats(), 0)
        values = self._choices(setup)[name]
        value = cycled(
            values, {**setup.options, "bots": setup.bots, "level": setup.level}.get(name, values[0]), step
        )
        if name == "level":
            return replace(setup, level=value)
        seats = len(self._table.match.room.players)
        if name == "bots":
            # A computer player takes a free seat if there is one, and leaves its seat for a guest.
            is_in_place = self._has_guests and (
                value < setup.bots or bool(self._table.reception.free_seats())
            )
            return self._resized(setup, seats if is_in_place else seats + value - setup.bots, value)
        changed = replace(setup, options={**setup.options, name: value})
        return self._resized(changed, value, setup.bots) if name == _SIZE else changed

    def _wanting_seats(self) -> int:
        return sum(person.wants_seat and not person.has_left for person in self._table.people)

    def _resized(self, setup: Setup, wanted: int, bots: int) -> Setup:
        """As near to that many seats as the game allows. With no network, the computer fills any to spare."""
        if sizes := self._choices(setup).get(_SIZE):
            setup = replace(setup, options={**setup.options, _SIZE: max(min(sizes), min(wanted, max(sizes)))})
        game = GAMES[setup.game]
        seats = game.seats(game.opening(setup.options))
        if not self._has_guests:
            bots = seats - self._wanting_seats()
        return replace(setup, bots=max(0, min(bots, seats - 1)))

    def _for_those_present(self, setup: Setup) -> Setup:
        present = sum(person.wants_seat and person.is_here for person in self._table.people)
        setup = self._resized(setup, present + setup.bots, setup.bots)
        game = GAMES[setup.game]
        seats = game.seats(game.opening(setup.options))
        return replace(setup, bots=min(seats - 1, max(setup.bots, seats - present)))

    def _change(self, now: int, setup: Setup, *, keeps_ready: bool = False) -> bool:
        game = GAMES[setup.game]
        if not self._has_guests and game.seats(game.opening(setup.options)) < self._wanting_seats():
            self._page.alert = self._words("manage.too_few")
            return False
        if blocker := self._table.lobby.blocker(game, setup):
            self._page.alert = self._words("manage.blocked", name=blocker.name)
        else:
            self._table.request(now, asks.Change(game, setup, keeps_ready))
        return blocker is None
