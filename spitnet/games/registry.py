"""The list of games, and the one way to reach any part of one.

A game is a package with these modules:

- `__init__`, with `OPTIONS`. It imports nothing heavy, as `--help` reads it.
- `text_en` and `text_zh`, each with `WORDS`.
- `plugin`, with `PLUGIN`, which gathers all the rest. It is imported only when the game is needed.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Final

from spitnet.rules.options import Option
from spitnet.text.words import Words

if TYPE_CHECKING:
    from spitnet.games.plugin import AnyPlugin, DailyRound
    from spitnet.player.controls import AnyInput
    from spitnet.rules.game import AnyGame

# By the name that flags, the wire and records use. The first is the default.
PACKAGES: Final = {
    "spit": "spitnet.games.spit",
    "mudpig": "spitnet.games.mudpig",
    "speed": "spitnet.games.speed",
}
DEFAULT_GAME: Final = next(iter(PACKAGES))
PARTY_GAME: Final = "speed"
DAILY_GAME: Final = "spit"


@cache
def plugin(name: str) -> "AnyPlugin":
    found: AnyPlugin = import_module(f"{PACKAGES[name]}.plugin").PLUGIN
    return found


def input_of(name: str) -> "AnyInput":
    return plugin(name).input


def daily_round() -> "DailyRound[Any]":
    found: DailyRound[Any] = import_module(f"{PACKAGES[DAILY_GAME]}.daily").DAILY
    return found


def options_of(name: str) -> dict[str, Option]:
    return {option.name: option for option in import_module(PACKAGES[name]).OPTIONS}


def all_options() -> dict[str, Option]:
    return {name: option for game in PACKAGES for name, option in options_of(game).items()}


def words_in(language: str) -> Words:
    """The engine's sentences, with every game's."""
    return Words(
        language, [import_module(f"{package}.text_{language}").WORDS for package in PACKAGES.values()]
    )


class _Games(Mapping[str, "AnyGame"]):
    def __getitem__(self, name: str) -> "AnyGame":
        return plugin(name).game

    def __iter__(self) -> Iterator[str]:
        return iter(PACKAGES)

    def __len__(self) -> int:
        return len(PACKAGES)


# Each game's rules, by its name.
GAMES: Final[Mapping[str, "AnyGame"]] = _Games()
