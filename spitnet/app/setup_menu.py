"""The menu's page for setting up a table: the game, its options and the computer's level."""

from typing import Any

from spitnet.app.console import Console
from spitnet.app.prompts import pick, worded
from spitnet.app.setup import Mode, TableSetup
from spitnet.games.registry import DEFAULT_GAME, GAMES, PACKAGES, options_of
from spitnet.host.menu import option_line
from spitnet.host.setups import cycled
from spitnet.rules.game import LEVELS
from spitnet.store import files, progress, statistics
from spitnet.terminal.canvas import pad
from spitnet.terminal.menus import Line, MenuPage
from spitnet.text.problem import Problem
from spitnet.text.words import Words


class SetupMenu:
    """It keeps the choices from one table to the next."""

    def __init__(self, console: Console, bind: str | None, port: int) -> None:
        self._console, self._bind, self._port = console, bind, port
        self._game = DEFAULT_GAME
        self._chosen: dict[str, Any] = {}

    @property
    def _words(self) -> Words:
        return self._console.preferences.look.words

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
        words, lines = self._words, [self._words("solo.beaten")]
        try:
            beaten = statistics.levels_beaten(files.data_folder(), self._console.preferences.name)
        except Problem:  # the page of statistics says what is wrong
            return ""
        for game in GAMES:
            marks = (f"★{level}" if (game, level) in beaten else " ·" for level in LEVELS)
            lines.append(pad(words(f"game.{game}"), 14) + "  ".join(marks))
        return "\n".join(lines)

    async def ask(self, mode: Mode) -> TableSetup | None:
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
