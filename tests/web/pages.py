"""Ways to read the page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
MISFITS = """() => [...document.querySelectorAll("button, input, .card, h1, .headline")].filter((each) => {
  const { left, top, right, bottom, width, height } = each.getBoundingClientRect();
  const isSmall = each.matches("button") && Math.min(width, height) < 43.5;
  return isSmall || left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
}).map((each) => each.outerHTML)"""


def button(page, name):
    return page.get_by_role("button", name=name)


def says(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def assert_fits_and_is_accessible(page):
    for width, height in (568, 320), (1920, 1080), (320, 568):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(MISFITS) == []
    assert [(each["id"], each["nodes"][0]["html"]) for each in Axe().run(page).response["violations"]] == []
