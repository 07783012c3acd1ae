"""The settings in force: the file's, overridden by the flags, and limited to what the terminal can show."""

import getpass
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from spitnet.games.registry import words_in
from spitnet.player.keymap import Keymap
from spitnet.store import settings
from spitnet.store.settings import Settings
from spitnet.terminal import locales
from spitnet.terminal.style import THEMES, Appearance
from spitnet.text.names import clean_name
from spitnet.text.words import language_of


class Preferences:
    settings: Settings
    look: Appearance
    encoding: str  # for the screen

    def __init__(self, flags: Mapping[str, Any]) -> None:
        self._flags = dict(flags)
        self._has_colour = not os.environ.get("NO_COLOR")
        self._has_lines = True
        self._adopt(settings.load())

    def change(self, key: str, value: Any) -> None:
        saved = settings.save(key, value)
        self._flags.pop(key, None)
        self._adopt(saved)

    def without_colour(self) -> None:
        self._has_colour = False
        self.look = replace(self.look, theme=THEMES["mono"])

    def without_lines(self) -> None:
        """For a terminal that draws lines and blocks two cells wide."""
        self._has_lines = False
        self.look = replace(self.look, is_ascii=True)

    def _adopt(self, saved: Settings) -> None:
        self.settings = chosen = replace(saved, **self._flags)
        encoding = locales.output_encoding()
        is_ascii = chosen.ascii or not (self._has_lines and _can_show("♠▀╭", encoding))
        # The C locale says nothing of the terminal, and somebody who asks for Chinese does.
        self.encoding = "utf-8" if (encoding, chosen.lang) == ("ascii", "zh") else encoding
        language = language_of(locales.environment()) if chosen.lang == "auto" else chosen.lang
        if not _can_show("斯", self.encoding):
            language = "en"
        theme = chosen.theme if self._has_colour or "theme" in self._flags else "mono"
        self.look = Appearance(
            words_in(language), Keymap(chosen.keys, chosen.rebind), THEMES[theme], is_ascii, chosen.motion
        )

    @property
    def name(self) -> str:
        name = clean_name(self.settings.name)
        with suppress(OSError, KeyError):  # an account with no name
            name = name or clean_name(getpass.getuser())
        return name or self.look.words("name.player", number=1)


def _can_show(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text
