"""The page, as one document. It is made from the package's files: no path from a request reaches the disk."""

import base64
import gzip
import hashlib
import html
import json
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from string import Template
from typing import Final

from spitnet.games.registry import GAMES, words_in
from spitnet.text.choices import LANGUAGES
from spitnet.web import bundle

_PACKAGE: Final = Path(__file__).resolve().parents[1]
_PAGE: Final = _PACKAGE / "web/page"


class Site:
    def __init__(self, describe: Callable[[], dict[str, str]]) -> None:
        """`describe` gives what the join screen shows of the table."""
        self.describe = describe
        games = {name: path for name in GAMES if (path := _PACKAGE / f"games/{name}/page/game.js").exists()}
        # In order of name, so a sheet that overrides others comes after them.
        sheets = [*sorted(_PAGE.glob("*.css")), *sorted(_PACKAGE.glob("games/*/page/*.css"))]
        self._parts = parts = {
            "watchdog": (_PAGE / "watchdog.js").read_text("utf-8"),
            "script": bundle.script(_PAGE / "main.js", games),
            "style": bundle.style(sheets),
        }
        self.build = hashlib.sha256("".join(parts.values()).encode()).hexdigest()[:12]
        watchdog, script, style = map(_allowed, parts.values())
        self.policy = f"script-src {watchdog} {script}; style-src {style}; img-src data:"
        self._words = {language: _sentences(language, parts["script"]) for language in LANGUAGES}
        self._template = Template((_PAGE / "index.html").read_text("utf-8"))
        self._icon = bundle.picture(_PAGE / "icon.svg")
        self._gzipped = lru_cache(maxsize=4)(self._make)

    def gzipped(self, language: str) -> bytes:
        return self._gzipped(language, *self.describe().items())

    def _make(self, language: str, *described: tuple[str, str]) -> bytes:
        words = words_in(language)
        table = dict(described, build=self.build, language=language, words=self._words)
        page = self._template.substitute(
            self._parts,
            language=language,
            icon=self._icon,
            table=json.dumps(table, ensure_ascii=False).replace("<", "\\u003c"),  # no name can end the script
            **{name: html.escape(words(f"web.{name}")) for name in ("no_script", "too_old")},
        )
        return gzip.compress(page.encode(), compresslevel=6)


def _allowed(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


def _sentences(language: str, script: str) -> dict[str, str]:
    """Only those of the groups that the page names."""
    catalogue = words_in(language).catalogue
    every = {key.partition(".")[0] + "." for key in catalogue}
    groups = tuple(group for group in every if f'"{group}' in script or f"`{group}" in script)
    return {key: sentence for key, sentence in catalogue.items() if key.startswith(groups)}
