"""The main menu, which `spitnet` opens when it is given no command."""

from pathlib import Path
from typing import Any, Final

from spitnet.app import modes
from spitnet.app.console import Console
from spitnet.app.prompts import pick, read, worded
from spitnet.app.settings_menu import settings_menu
from spitnet.app.setup import OFFLINE, Mode, PlayOptions, TableSetup
from spitnet.games.registry import DEFAULT_GAME, GAMES, PACKAGES, PARTY_GAME, options_of
from spitnet.host.menu import option_line
from spitnet.host.setups import cycled
from spitnet.rules.game import LEVELS
from spitnet.store import files, progress, records, unfinished
from spitnet.terminal.canvas import pad
from spitnet.terminal.menus import Line, MenuPage, home_lines
from spitnet.terminal.statistics_text import statistics_lines
from spitnet.text.problem import Fatal, Problem
from spitnet.text.words import Words
from spitnet.transport.address import Address

ENTRIES: Final = (
    "host",
    "join",
    "party",
    "hotseat",
    "solo",
    "daily",
    "tutorial",
    "resume",
    "rules",
    "replays",
    "stats",
    "settings",
)


def _is_new(home: Path) -> bool:
    """Somebody who has finished a match needs no tutorial."""
    return not (progress.load(home).has_done_tutorial or records.kept(home))


class MainMenu:
    def __init__(
        self, console: Console, search: str | None, bind: str | None, port: int, play: PlayOptions
    ) -> None:
        self._play = play
        self._console, self._search, self._bind, self._port = console, search, bind, port
        self._game = DEFAULT_GAME
        self._chosen: dict[str, Any] = {}

    @property
    def _words(self) -> Words:
        return self._console.preferences.look.words

    async def run(self) -> None:
        home = files.data_folder()
        last = "tutorial" if _is_new(home) and not unfinished.tidy(home, GAMES) else None
        while True:
            names = [name for name in ENTRIES if name != "resume" or unfinished.tidy(home, GAMES)]
            if not _is_new(home):
                names.sort(key=lambda name: name != "daily")
            page = MenuPage(self._words("home.title"), home_lines(self._words, names), is_home=True)
            page.selected = names.index(last) if last in names else 0
            if not await pick(self._console, page):
                return
            last = page.line.name
            await self.follow(last)

    async def follow(self, name: str | None) -> None:
        """A failure is explained on the spot, with the ways to play that need no network."""
        while name:
            try:
                kept = self._console.keepsake
                name = await self._open(name)
                await self._show_standings()
                if (lines := self._console.keepsake) is not kept:
                    await read(
                        self._console, self._words("home.daily"), [*lines, "", self._words("daily.copy")]
                    )
            except Fatal:
                raise
            except Problem as problem:
                await self._show_standings()
                page = MenuPage(
                    self._words("trouble.title"),
                    home_lines(self._words, (*OFFLINE, "back")),
                    self._words.explain(problem),
                )
                page.selected = 0 if name in ("join", "host", "party") else len(OFFLINE)
                name = page.line.name if await pick(self._console, page) else None

    async def _show_standings(self) -> None:
        """Those of a table that has just closed."""
        if lines := self._console.take_standings():
            await read(self._console, lines[0], lines[1:])

    async def _open(self, name: str) -> str | None:
        """What only one entry needs is imported there, so that the menu shows sooner."""
        console, words = self._console, self._words
        match name:
            case "host" | "hotseat" | "solo":
                if setup := await self._setup(name):
                    await modes.open_table(console, setup, self._play)
            case "party":  # its own menu has the game and the length, so people can be scanning meanwhile
                setup = TableSetup("party", GAMES[PARTY_GAME], bind=self._bind, port=self._port)
                await modes.open_table(console, setup, self._play)
            case "join":
                from spitnet.app.finder import find_table
                from spitnet.app.joining import join

                if not isinstance(found := await find_table(console, self._search), Address):
                    return found
                await join(console, found, self._play)
            case "daily":
                from spitnet.app.daily import play_daily

                await play_daily(console, self._play)
            case "resume":
                await modes.resume(console, self._play)
            case "tutorial":
                from spitnet.app.tutorial import tutorial

                await tutorial(console)
            case "rules":
                page = MenuPage(words("home.rules"), [Line(game, words(f"game.{game}")) for game in GAMES])
                while await pick(console, page):
                    await read(console, page.line.label, words(f"rules.{page.line.name}").split("\n"))
            case "replays":
                from spitnet.app.replay import replays

                await replays(console)
            case "stats":
                from spitnet.store import statistics  # SQLite is not needed for the first screen

                lines = statistics_lines(
                    statistics.summary(files.data_folder(), GAMES), words, console.preferences.look.is_ascii
                )
                await read(console, words("home.stats"), lines)
            case "settings":
                await settings_menu(console)
        return None

    def _choices(self, mode: Mode) -> dict[str, list[Any]]:
        choices = {name: list(option.menu) for name, option in options_of(self._game).items()}
        game = GAMES[self._game]
        seats = game.seats(game.opening(self._options()))
        if "bots" in choices:
            # A host leaves a seat for a guest, and hot-seat two for people.
            choices["bots"] = [] if mode == "solo" else choices["bots"][: seats - 1]
            self._chosen["bots"] = min(self._chosen.get("bots", 0), seats - 2)
        if mode == "solo" or self._options().get("bots"):
            choices["level"] = list(LEVELS)
        return {name: values for name, values in choices.items() if len(values) > 1}

    def _options(self) -> dict[str, Any]:
        return {name: value for name, value in self._chosen.items() if name in options_of(self._game)}

    def _recall_solo(self) -> None:
        last = progress.load(files.data_folder())
        self._game = last.solo_game if last.solo_game and last.solo_game in PACKAGES else self._game
        self._chosen["level"] = last.solo_level or self._console.preferences.settings.level

    def _levels_beaten(self) -> str:
        from spitnet.store import statistics

        words, lines = self._words, [self._words("solo.beaten")]
        try:
            beaten = statistics.levels_beaten(files.data_folder(), self._console.preferences.name)
        except Problem:  # the page of statistics says what is wrong
            return ""
        for game in GAMES:
            marks = (f"★{level}" if (game, level) in beaten else " ·" for level in LEVELS)
            lines.append(pad(words(f"game.{game}"), 14) + "  ".join(marks))
        return "\n".join(lines)

    async def _setup(self, mode: Mode) -> TableSetup | None:
        words, page = self._words, MenuPage(self._words(f"home.{mode}"), [])
        if mode == "solo":
            self._recall_solo()
            page.preface = self._levels_beaten()
        self._chosen.setdefault("level", self._console.preferences.settings.level)
        rival = {"host": "", "hotseat": words("name.player", number=2), "solo": words("name.computer")}[mode]
        players = self._console.preferences.name, rival
        while True:
            game, choices = self._game, self._choices(mode)
            page.lines = [
                Line("start", words("plan.start"), note=words(f"home.{mode}.note")),
                Line("game", words("plan.game"), words(f"game.{game}"), words(f"game.{game}.note"), True),
            ]
            page.lines += [
                worded(words, option_line(name, self._chosen.get(name, each[0]), players))
                for name, each in choices.items()
            ]
            if not (step := await pick(self._console, page)):
                return None
            match name := page.line.name:
                case "start":
                    options = self._options()
                    bots, level = options.get("bots", 0), self._chosen["level"]
                    return TableSetup(
                        mode,
                        GAMES[game],
                        options,
                        bots,
                        level,
                        bind=self._bind,
                        port=self._port,
                        is_remembered=mode == "solo",
                    )
                case "game":
                    self._game = cycled(list(GAMES), self._game, step)
                case _:
                    self._chosen[name] = cycled(choices[name], self._chosen.get(name, choices[name][0]), step)
