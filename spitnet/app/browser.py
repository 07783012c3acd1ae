"""Opens a page in this machine's browser."""

import os
import subprocess
import sys
from typing import Any, Final

import trio

_OPEN: Final = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"
_DETACHED: Final[dict[str, Any]] = {} if sys.platform == "win32" else {"start_new_session": True}


async def open_in_browser(url: str) -> bool:
    """Whether one could be started. This may last until the browser closes. Cancelling leaves it open.

    `webbrowser` runs in a process that has no terminal, or a text browser would take over the game's.
    """
    try:
        process = await trio.lowlevel.open_process(
            [sys.executable, "-I", "-c", _OPEN, url],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name != "TERM"},
            **_DETACHED,
        )
    except OSError:
        return False
    return await process.wait() == 0
