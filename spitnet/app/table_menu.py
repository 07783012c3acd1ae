"""The host's menu: the game and its options, the match in play, and who is here."""

from functools import partial
from typing import Any, Final

from msgspec.structs import replace

from spitnet.app.prompts import cycled, edited, is_enter, option_line
from spitnet.games.registry import GAMES, options_of
from spitnet.player.keymap import ENTER, ESCAPE, LEFT, RIGHT, SPACE, Keymap
from spitnet.player.table_keys import MANAGE, QUIT
from spitnet.player.view_model import Overlay
from spitnet.protocol import requests as asks
from spitnet.protocol.endpoint import Endpoint, Hosted
from spitnet.protocol.log import Person, Setup
from spitnet.protocol.messages import Place
from spitnet.rules.game import LEVELS
from spitnet.terminal.canvas import Canvas, fit
from spitnet.terminal.keys import Paste
from spitnet.terminal.menus import Line, MenuPage, PickLine
from spitnet.text.words import Words

_SIZE: Final = "players"  # the option by which a game lets its table grow and shrink


class TableMenu:
    """Each change is made at once, so that everybody sees it."""

    def __init__(self, endpoint: Endpoint, words: Words, *, has_guests: bool) -> None:
        self._endpoint, self._words, self._has_guests = endpoint, words, has_guests
        self._page = MenuPage(words("manage.title"), [])
        self._typed: str | None = None  # a name that is being changed
        self._unconfirmed = ""  # a line that has been picked once, and can't be undone

    @property
    def _hosted(self) -> Hosted:
        hosted = self._endpoint.status().hosted
        assert hosted is not None
        return hosted

    @property
    def _present(self) -> list[Person]:
        return [person for person in self._hosted.people if not person.has_left]

    def draw(self, canvas: Canvas) -> None:
        self._refresh()
        self._page.draw(canvas)

    def go_to(self, name: str) -> None:
        self._refresh()
        self._page.selected = [line.name for line in self._page.lines].index(name)

    def _refresh(self) -> None:
        page = self._page
        selected = page.line.name if page.lines else None
        page.lines = [
            *(self._match_lines() if self._hosted.is_in_match else self._setup_lines()),
            *self._people_lines(),
        ]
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
        words, setup = self._words, self._hosted.setup
        lines = [
            Line(
                "game",
                words("plan.game"),
                words(f"game.{setup.game}"),
                words(f"game.{setup.game}.note"),
                True,
            )
        ]
        if self._hosted.free_seats:
            lines.insert(0, Line("start", words("manage.start"), note=words("manage.start.note")))
        chosen = {**setup.options, "bots": setup.bots, "level": setup.level}
        return lines + [
            option_line(words, name, chosen.get(name, values[0]), self._hosted.names)
            for name, values in self._choices(setup).items()
        ]

    def _line(self, name: str, sentence: str, /, **facts: object) -> Line:
        return Line(
            name, self._words(f"manage.{sentence}", **facts), note=self._words(f"manage.{sentence}.note")
        )

    def _match_lines(self) -> list[Line]:
        return [self._line("hold", "hold"), self._line("void", "void")][self._hosted.access.is_held :]

    def _people_lines(self) -> list[Line]:
        words, hosted, lines = self._words, self._hosted, []
        local = [person for person in self._present if not person.token]
        if hosted.access.is_held:
            lines.append(self._line("hold", "go_on"))
        if self._has_guests:
            if not hosted.is_in_match:
                lines.append(self._line("place", "sit_out" if local[0].wants_seat else "sit_in"))
            lines += [
                self._line("invite", "invite"),
                self._line("close", "open" if hosted.access.is_closed else "close"),
            ]
        for person in local if len(local) > 1 and not hosted.is_in_match else ():
            line = self._line(f"rename:{person.id}", "rename", name=fit(person.name, 18))
            if self._typed is not None and self._page.line.name == line.name:
                line = replace(line, label=words("menu.field", label=line.label), typed=self._typed)
            lines.append(line)
        for person in hosted.people:
            if person.token and (person.is_removed or not person.has_left):
                sentence = "let_back" if person.is_removed else "remove"
                lines.append(self._line(f"{sentence}:{person.id}", sentence, name=fit(person.name, 24)))
        return lines

    def press(self, now: int, what: str | PickLine | Paste, keymap: Keymap) -> Overlay:
        """Returns what is to be on the screen afterwards."""
        self._refresh()
        page = self._page
        page.alert, asked, self._unconfirmed = "", self._unconfirmed, ""
        if self._typed is not None:
            self._typed = edited(self._typed, what)
            if is_enter(what):
                self._endpoint.request(now, asks.Rename(int(page.line.name.partition(":")[2]), self._typed))
            if is_enter(what) or what == ESCAPE:
                self._typed = None
            return Overlay.MANAGE
        if isinstance(what, Paste):
            return Overlay.MANAGE
        key = page.steer(keymap.meant(what) if isinstance(what, str) else what)
        if not (key in (ENTER, SPACE) or (key in (LEFT, RIGHT) and page.line.is_setting)):
            return Overlay.NONE if key in (ESCAPE, QUIT, MANAGE) else Overlay.MANAGE
        if page.line.name == "void" != asked:
            page.alert, self._unconfirmed = self._words("manage.sure"), "void"
            return Overlay.MANAGE
        return self._pick(now, page.line.name, -1 if key == LEFT else 1)

    def _pick(self, now: int, name: str, step: int) -> Overlay:
        hosted, request = self._hosted, partial(self._endpoint.request, now)
        match name.split(":"):
            case ["start"]:
                self._change(now, self._for_those_present(hosted.setup))
                return Overlay.NONE
            case ["hold"]:
                request(asks.Hold(not hosted.access.is_held))
                return Overlay.NONE
            case ["void"]:
                request(asks.Void(self._endpoint.match or b""))
                return Overlay.NONE
            case ["invite"]:
                return Overlay.INVITATION
            case ["place"]:
                request(Place(not self._present[0].wants_seat))
            case ["close"]:
                request(asks.Close(not hosted.access.is_closed))
            case ["remove" | "let_back" as verb, person]:
                request(asks.Remove(int(person), verb == "remove"))
            case ["rename", _]:
                self._typed = ""
            case _:
                self._change(now, self._stepped(hosted.setup, name, step))
        return Overlay.MANAGE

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
        seats = len(self._hosted.names)
        if name == "bots":
            # A computer player takes a free seat if there is one, and leaves its seat for a guest.
            is_in_place = self._has_guests and (value < setup.bots or bool(self._hosted.free_seats))
            return self._resized(setup, seats if is_in_place else seats + value - setup.bots, value)
        changed = replace(setup, options={**setup.options, name: value})
        return self._resized(changed, value, setup.bots) if name == _SIZE else changed

    def _wanting_seats(self) -> int:
        return sum(person.wants_seat for person in self._present)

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
        roster = self._endpoint.status().roster
        members = roster.members if roster else ()
        present = sum(each.presence == "here" and (each.seat, each.place) != (None, None) for each in members)
        setup = self._resized(setup, present + setup.bots, setup.bots)
        game = GAMES[setup.game]
        seats = game.seats(game.opening(setup.options))
        return replace(setup, bots=min(seats - 1, max(setup.bots, seats - present)))

    def _change(self, now: int, setup: Setup) -> None:
        game = GAMES[setup.game]
        if not self._has_guests and game.seats(game.opening(setup.options)) < self._wanting_seats():
            self._page.alert = self._words("manage.too_few")
        else:
            self._endpoint.request(now, asks.Change(setup))
