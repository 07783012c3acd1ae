"""Joins the page's modules into one script, and its sheets into one style, so that a phone makes one request.

A bundler would need a build step, or a program on the host's machine. This takes only the few forms of
`import` and `export` that the page uses, as `deno fmt` lays them out.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Final
from urllib.parse import quote

_IMPORT: Final = re.compile(
    r'^import (?:\* as (?P<whole>\w+)|(?P<parts>\{[^}]*\})) from "(?P<path>[^"]+)";$', re.M
)
_EXPORT: Final = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.M)
_PICTURE: Final = re.compile(r'url\("([\w.]+\.svg)"\)')


def script(main: Path, games: dict[str, Path]) -> str:
    """Each module runs in a scope of its own, after those that it imports. `main` then starts the page."""
    names: dict[Path, str] = {}
    modules: list[str] = []

    def link(path: Path) -> str:
        def imported(line: re.Match[str]) -> str:
            return f"const {line['whole'] or line['parts']} = {link((path.parent / line['path']).resolve())};"

        if path not in names:
            source = _IMPORT.sub(imported, path.read_text("utf-8"))
            names[path], exports = f"module{len(names)}", ", ".join(_EXPORT.findall(source))
            modules.append(
                f"const {names[path]} = (() => {{\n{_EXPORT.sub('', source)}return {{ {exports} }};\n}})();"
            )
        return names[path]

    listed = ", ".join(f"{name}: {link(path)}.game" for name, path in games.items())
    start = f"{link(main)}.start({{ {listed} }});"
    return "\n".join(['"use strict";', *modules, start])


def picture(path: Path) -> str:
    return "data:image/svg+xml," + quote(path.read_text("utf-8"), safe=" =/:")


def style(sheets: Iterable[Path]) -> str:
    def whole(sheet: Path) -> str:
        return _PICTURE.sub(lambda url: f'url("{picture(sheet.parent / url[1])}")', sheet.read_text("utf-8"))

    return "".join(map(whole, sheets))
