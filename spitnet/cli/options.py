"""Every option, once. A command lists those that make sense for it."""

import math
import unicodedata
from pathlib import Path
from typing import Any, Final

import click

from spitnet.games.registry import GAMES, all_options
from spitnet.player.keymap import PRESETS
from spitnet.rules.options import FLAG
from spitnet.text.choices import LANGUAGES, THEME_NAMES
from spitnet.text.problem import WrongInput
from spitnet.text.words import Words

_LEVEL: Final = click.IntRange(1, 5)
_FILE: Final = click.Path(path_type=Path, readable=False)


def _one_of(*names: str) -> "click.Choice[str]":
    return click.Choice(names, case_sensitive=False)


_TYPES: Final[dict[str, tuple[Any, str | None]]] = {
    "port": (click.IntRange(0, 65535), "N"),
    "bind": (str, "ADDRESS"),
    "no-web": (bool, None),
    "watch": (bool, None),
    "private": (bool, None),
    "queue": (bool, None),
    "date": (click.DateTime(["%Y-%m-%d"]), "YYYY-MM-DD"),
    "code": (str, "CODE"),
    "names": (str, "NAME,NAME"),
    "search": (str, "ADDRESS"),
    "level": (_LEVEL, "LEVEL"),
    "seed": (int, "N"),
    "name": (str, "NAME"),
    "bot": (_LEVEL, "LEVEL"),
    "headless": (bool, None),
    "speed": (click.FloatRange(0.01, 100_000), "X"),
    "record": (_FILE, "FILE"),
    "minutes": (click.FloatRange(0.01, 600), "N"),
    "people": (click.IntRange(2, 100), "N"),
    "results": (_FILE, "FILE"),
    "json": (bool, None),
    "lang": (_one_of(*LANGUAGES), None),
    "theme": (_one_of(*THEME_NAMES), None),
    "keys": (_one_of(*PRESETS), None),
    "ascii": (bool, None),
    "log": (_FILE, "FILE"),
}

NEW_TABLE: Final = ("game", *all_options(), "level", "seed")
NEW_PARTY: Final = (
    "game",
    *(name for name, option in all_options().items() if option.suits_party),
    "level",
    "seed",
)
PLAY: Final = ("bot", "headless", "speed", "record")
LOOK: Final = ("lang", "theme", "keys", "ascii", "log")


def _types() -> dict[str, tuple[Any, str | None]]:
    """With the choice of game, and every game's own options."""
    types = {**_TYPES, "game": (_one_of(*GAMES), None)}
    for name, option in all_options().items():
        if isinstance(option.values, range):
            types[name] = click.IntRange(option.values[0], option.values[-1]), "N"
        elif option.values == FLAG:
            types[name] = bool, None
        else:
            types[name] = (_one_of(*option.values), option.shape) if option.values else (_FILE, "FILE")
    return types


def allowed_values(kind: "click.ParamType[Any]", words: Words) -> str:
    if isinstance(kind, click.Choice):
        return ", ".join(map(str, kind.choices))
    if isinstance(kind, click.IntRange | click.FloatRange):
        return words("cli.range", low=kind.min, high=kind.max)
    return words("cli.date" if isinstance(kind, click.DateTime) else "cli.whole_number")


class _Option(click.Option):
    """Refuses a value in the player's language, and says which values would do."""

    words: Words

    def type_cast_value(self, ctx: click.Context, value: Any) -> Any:
        if isinstance(value, str) and isinstance(self.type, click.Choice | click.DateTime):
            value = unicodedata.normalize("NFKC", value)  # a Chinese input method types a wide colon
        try:
            cast = super().type_cast_value(ctx, value)
            if isinstance(cast, float) and math.isnan(cast):
                raise click.BadParameter("nan")
        except click.BadParameter:
            allowed = allowed_values(self.type, self.words)
            raise WrongInput("cli.bad_value", option=self.opts[0], value=value, allowed=allowed) from None
        return cast


def options(words: Words, *names: str) -> list[click.Parameter]:
    made: list[click.Parameter] = []
    types = _types()
    for name in names:
        kind, metavar = types[name]
        shape = {"is_flag": True, "default": None} if kind is bool else {"type": kind, "metavar": metavar}
        option = _Option([f"--{name}"], help=words(f"option.{name}"), **shape)
        option.words = words
        made.append(option)
    return made
