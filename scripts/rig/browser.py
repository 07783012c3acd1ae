"""A real Chromium, and phones in it."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final

from playwright.sync_api import Browser, Page, sync_playwright

# The page needs no network but its host, and nor does the browser.
QUIET: Final = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 10.77.0.1",
]


# The shell opens no window's toolbar and menus, which cost a test more than its page does.
SHELL: Final = "chromium-headless-shell"
BROWSERS: Final = "chromium", "chromium-browser", "google-chrome", SHELL


def on_path(names: Sequence[str] = BROWSERS) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(names: Sequence[str] = BROWSERS) -> Iterator[Browser]:
    """The first of these on PATH, or else Playwright's own."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=on_path(names), args=QUIET) as browser,
    ):
        yield browser


def phone(
    browser: Browser, size: tuple[int, int] = (390, 750), *, is_touch: bool = True, **more: Any
) -> Page:
    """With storage and a cache of its own."""
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]}, has_touch=is_touch, is_mobile=is_touch, **more
    )
    context.set_default_timeout(30_000)
    return context.new_page()


def without_websockets(page: Page) -> Page:
    """As in Safari 26, where one to a LAN address may never open."""
    page.add_init_script("WebSocket = class { close() {} }")
    return page


def join(page: Page, address: str, name: str = "Bo") -> Page:
    page.goto(f"http://{address}")
    page.locator("#name").fill(name)
    page.locator("form button").click()
    return page


if __name__ == "__main__":
    raise SystemExit(on_path() is None)
