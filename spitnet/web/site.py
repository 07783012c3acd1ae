"""The page's files. They are a fixed set, read once: no path from a request ever reaches the disk."""

import gzip
import hashlib
import html
import json
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from string import Template
from typing import Final, NamedTuple

from spitnet.games.registry import GAMES, words_in

_PACKAGE: Final = Path(__file__).parents[1]
_TYPES: Final = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_LINKS: Final = {".js": "modulepreload", ".css": "stylesheet"}


class File(NamedTuple):
    content_type: str
    data: bytes
    gzipped: bytes


def _file(content_type: str, data: bytes) -> File:
    return File(f"{content_type}; charset=utf-8", data, gzip.compress(data))


class Site:
    def __init__(self, describe: Callable[[], dict[str, object]]) -> None:
        """`describe` gives what the join screen shows of the table."""
        # A file's address is its path in the package, so its imports resolve alike on disk and in a browser.
        paths = [*sorted(_PACKAGE.glob("web/page/*")), *sorted(_PACKAGE.glob("games/*/page/*"))]
        self._files = {
            f"/{path.relative_to(_PACKAGE).as_posix()}": _file(_TYPES[path.suffix], path.read_bytes())
            for path in paths
            if path.suffix in _TYPES and path.name != "types.js"
        }
        self.build = hashlib.sha256(b"".join(file.data for file in self._files.values())).hexdigest()[:12]
        self._template = Template((_PACKAGE / "web/page/index.html").read_text("utf-8"))
        self._describe = describe
        self._index = lru_cache(maxsize=4)(self._make_index)

    def get(self, path: str, language: str) -> File | None:
        return self._index(language, *self._describe().items()) if path == "/" else self._files.get(path)

    def _make_index(self, language: str, *described: tuple[str, object]) -> File:
        words = words_in(language)
        games = [name for name in GAMES if f"/games/{name}/page/game.js" in self._files]
        table = dict(described, games=games, build=self.build, language=language, words=words.catalogue)
        # All are named at once, as a browser would otherwise find each import a round trip after the last.
        links = [
            f'<link rel="{_LINKS[suffix]}" href="{path}">'
            for path in self._files
            if (suffix := Path(path).suffix) in _LINKS
        ]
        page = self._template.substitute(
            language=language,
            links="\n".join(links),
            table=json.dumps(table, ensure_ascii=False).replace("<", "\\u003c"),  # no name can end the script
            no_script=html.escape(words("web.no_script")),
            too_old=html.escape(words("web.too_old")),
        )
        return _file("text/html", page.encode())
