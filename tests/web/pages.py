"""Ways to read the page."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
SWAP_TIMERS = "() => { [setTimeout, realSetTimeout] = [realSetTimeout, setTimeout]; }"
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


def stop_the_clock(page):
    """Before the page loads, so that it sees no time pass but what the test lets pass."""
    page.context.add_init_script("globalThis.realSetTimeout = setTimeout")
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def barriers(page):
    """To somebody with a screen reader, a keyboard or poor sight."""
    page.evaluate(SWAP_TIMERS)  # axe needs time to pass
    violations = Axe().run(page).response["violations"]
    page.evaluate(SWAP_TIMERS)
    return [(each["id"], each["nodes"][0]["html"]) for each in violations]
