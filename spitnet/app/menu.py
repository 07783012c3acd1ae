"""The main menu, which `spitnet` opens when it is given no command."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Final

from spitnet.app.console import Console
from spitnet.app.prompts import pick, read
from spitnet.app.setup import OFFLINE, PlayOptions, TableSetup
from spitnet.games.registry import GAMES, PARTY_GAME
from spitnet.store import files, progress, records, unfinished
from spitnet.terminal.menus import Line, MenuPage, home_lines
from spitnet.text.problem import Fatal, Problem
from spitnet.text.words import Words
from spitnet.transport.address import Address

if TYPE_CHECKING:
    from spitnet.app.setup_menu import SetupMenu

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

    @cached_property
    def _setup(self) -> "SetupMenu":
        from spitnet.app.setup_menu import SetupMenu

        return SetupMenu(self._console, self._bind, self._port)

    @property
    def _words(self) -> Words:
        return self._console.preferences.look.words

    async def run(self) -> None:
        home, last = files.data_folder(), ""
        while True:
            is_new, can_resume = _is_new(home), unfinished.tidy(home, GAMES)
            names = [name for name in ENTRIES if name != "resume" or can_resume]
            if not is_new:
                names.sort(key=lambda name: name != "daily")
            elif not (last or can_resume):
                last = "tutorial"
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
        from spitnet.app import modes

        console, words = self._console, self._words
        match name:
            case "host" | "hotseat" | "solo":
                if setup := await self._setup.ask(name):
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
                from spitnet.store import statistics
                from spitnet.terminal.statistics_text import statistics_lines

                lines = statistics_lines(
                    statistics.summary(files.data_folder(), GAMES), words, console.preferences.look.is_ascii
                )
                await read(console, words("home.stats"), lines)
            case "settings":
                from spitnet.app.settings_menu import settings_menu

                await settings_menu(console)
        return None
