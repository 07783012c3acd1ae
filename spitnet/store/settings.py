"""The settings file. A wrong one is named and left alone; a right one keeps its comments when saved."""

import os
import unicodedata
from collections.abc import Sequence
from typing import Any, Final

from msgspec import Struct, field

from spitnet.player.keymap import PRESETS, Keymap
from spitnet.rules.game import LEVELS
from spitnet.store import files
from spitnet.text.choices import LANGUAGES, THEME_NAMES
from spitnet.text.problem import Problem, WrongInput

SETTINGS_VERSION: Final = 1
MAX_SETTINGS_BYTES: Final = 64 * 1024

CHOICES: Final[dict[str, Sequence[Any]]] = {
    "lang": ("auto", *LANGUAGES),
    "theme": THEME_NAMES,
    "motion": (True, False),
    "ascii": (False, True),
    "mouse": (True, False),
    "level": LEVELS,
    "keys": tuple(PRESETS),
}


class Settings(Struct, frozen=True):
    name: str = ""  # empty: the login name
    lang: str = "auto"
    theme: str = "default"
    motion: bool = True
    ascii: bool = False
    mouse: bool = True
    level: int = 2
    keys: str = "qwerty"
    rebind: dict[str, str] = field(default_factory=dict)


def _text() -> str:
    path = files.settings_file()
    return files.read_text(path, MAX_SETTINGS_BYTES) if os.path.exists(path) else ""  # noqa: PTH110 - no error if locked out


def load() -> Settings:
    return parse(text) if (text := _text()) else Settings()


def parse(text: str) -> Settings:
    import tomllib  # many players have no file, and start sooner

    try:
        table = tomllib.loads(text)
        version = str(table.pop("version", SETTINGS_VERSION))
        if version.isdecimal() and int(version[:9]) > SETTINGS_VERSION:
            raise WrongInput("settings.newer")
        if version != str(SETTINGS_VERSION):
            raise WrongInput("settings.bad_value", key="version", value=version, allowed=SETTINGS_VERSION)
        settings = Settings(**{key: _checked(key, value) for key, value in table.items()})
        Keymap(settings.keys, settings.rebind)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        problem = WrongInput("settings.not_toml", cause=error)
        raise WrongInput("in_file", file=files.settings_file(), problem=problem) from None
    except WrongInput as problem:
        raise WrongInput("in_file", file=files.settings_file(), problem=problem) from None
    return settings


def _checked(key: str, value: Any) -> Any:
    if key in CHOICES:
        spellings = {str(choice).lower(): choice for choice in CHOICES[key]}
        if (typed := unicodedata.normalize("NFKC", str(value)).strip().lower()) in spellings:
            return spellings[typed]
        allowed = ", ".join(spellings)
    elif key == "name":
        if type(value) in (str, int):
            return str(value)
        allowed = 'name = "Ann"'
    elif key == "rebind":
        if isinstance(value, dict):
            return {slot: str(bound) for slot, bound in value.items()}
        allowed = '[rebind] left1 = "h"'
    else:
        raise WrongInput("settings.no_key", key=key, known=", ".join(["name", *CHOICES, "[rebind]"]))
    shown = f'"{value}"' if isinstance(value, str) else str(value).lower()
    raise WrongInput("settings.bad_value", key=key, value=shown[:40], allowed=allowed)


def save(key: str, value: Any) -> Settings:
    import tomlkit  # slow to import, and seldom needed

    text, path = _text(), files.settings_file()
    parse(text)  # it may have been edited since it was loaded
    document = tomlkit.parse(text)
    document.setdefault("version", SETTINGS_VERSION)
    document[key] = value
    settings = parse(text := document.as_string())
    try:
        files.replace_whole(path.resolve(), text.encode())
    except OSError as error:
        raise Problem("settings.unwritable", file=path, cause=files.cause(error)) from None
    return settings
