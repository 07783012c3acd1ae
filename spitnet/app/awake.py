"""Keeps a host's machine from idle sleep, as nobody may touch it while its guests play."""

import logging
import threading
from collections.abc import Callable
from typing import Final

import trio

LOOK_EVERY_S: Final = 3
# A guest whose phone has locked is away too, and expects the table to be there afterwards.
LINGER_S: Final = 600

log = logging.getLogger("spitnet")


async def keep_awake(has_guests: Callable[[], bool]) -> None:
    while True:
        while not has_guests():
            await trio.sleep(LOOK_EVERY_S)
        release = threading.Event()
        threading.Thread(target=_hold, args=[release], daemon=True).start()
        try:
            with trio.move_on_after(LINGER_S) as lingering:
                while True:
                    await trio.sleep(LOOK_EVERY_S)
                    if has_guests():
                        lingering.relative_deadline = LINGER_S
        finally:
            release.set()


def _hold(release: threading.Event) -> None:
    """wakepy blocks while it asks the system, and must be entered and left on one thread."""
    try:
        from wakepy import keep

        with keep.running(on_fail="pass") as mode:
            log.info("keeping the machine awake by %s", mode.active_method)
            release.wait()
    except Exception:  # the game is worth more, and a traceback would be printed over it
        log.info("can't keep the machine awake", exc_info=True)
