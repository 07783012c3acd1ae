"""Ways to read the page."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
MISFITS = Path(__file__).with_name("misfits.js").read_text("utf-8")


def button(page, name):
    return page.get_by_role("button", name=name)


def says(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def screen_of(page):
    return page.locator("main").get_attribute("data-key")


def misfits(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    return page.evaluate(f"() => {{ {MISFITS} dispatchEvent(new Event('resize')); return misfits(); }}")


def barriers(page):
    """To somebody with a screen reader, a keyboard or poor sight."""
    page.clock.resume()
    violations = Axe().run(page).response["violations"]
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 0.3)
    return [(each["id"], each["nodes"][0]["html"]) for each in violations]
