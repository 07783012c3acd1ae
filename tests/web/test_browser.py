"""The page in a real Chromium, against the real program."""

import re

import pytest
import zxingcpp
from playwright.sync_api import expect

from rig import browser as rig
from rig.camera import photograph
from rig.thumbs import play_to_the_end
from tests.programs import finish
from tests.support import DEALS
from tests.web.pages import SET_HIDDEN, button, says

# In one script, as the lock is short.
FUMBLE_AND_COUNT_BARS = """() => {
  const pile = document.querySelector("[aria-label^='Pile 2']");
  pile.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  return document.querySelectorAll(".locked progress").length;
}"""


def at_the_table(programs, page, deal="race"):
    host, port = programs.host("--deal", DEALS / f"{deal}.txt", "--speed", 10)
    proxy = programs.proxy(port, 20)
    button(rig.join(page, proxy.address), "Ready").click()
    host.type(" ")
    button(page, "centre pile, 7 of hearts").wait_for()
    host.wait_for("7♥")
    page.wait_for_timeout(120)  # no touch counts until the cards can have been seen
    return host, proxy


@pytest.mark.parametrize(
    ("options", "locale", "has_websockets"),
    [("--rounds 1 --slap", "en", False), ("--game mudpig --bots 1 --hands 1", "zh-CN", True)],
)
def test_a_whole_match_by_held_touches_which_a_headless_host_does_not_outstay(
    programs, phone, options, locale, has_websockets
):
    host, port = programs.headless_host(*options.split(), "--speed", 12, "--seed", 2, "--bot", 3)
    page = phone(locale=locale) if has_websockets else rig.without_websockets(phone(locale=locale))
    assert play_to_the_end(rig.join(page, f"127.0.0.1:{port}", "<b>Bo")) > 2
    result = finish(host)
    winner = result.stdout.splitlines()[-1].removeprefix("winner: ")
    assert (result.returncode, result.stderr) == (0, "")
    says(page, re.compile(rf"{winner} ?{'wins' if locale == 'en' else '赢了'}"))
    expect(page.locator(".figures tr")).to_have_count(6 if locale == "en" else 4)
    expect(page.locator(".figures").get_by_text("<b>Bo")).to_be_visible()


def test_a_tap_shows_at_once_and_is_rolled_back_if_it_lost(programs, phone):
    host, proxy = at_the_table(programs, page := phone())
    proxy.stall()
    host.send("a")
    page.wait_for_timeout(150)
    page.dispatch_event("[aria-label^='Pile 1']", "pointerdown")
    shown = page.get_attribute("[data-centre='0']", "aria-label")
    proxy.flow()
    assert shown == "Left centre pile, 6 of diamonds"
    button(page, "Left centre pile, 8 of spades").wait_for()
    button(page, "Pile 1, 6 of diamonds").wait_for()


def test_a_fumble_shows_on_the_cards_and_a_lopsided_match_is_evened_from_the_page(programs, phone):
    host, _ = at_the_table(programs, page := phone(reduced_motion="reduce"), "match-point")
    assert page.evaluate(FUMBLE_AND_COUNT_BARS) == 5
    host.type("a")
    says(page, re.compile(r"Ann wins.*First to shed every card.*Time 0:\d\d · Rounds 1"))
    button(page, "Even it up").tap()
    host.wait_for("Bo may also play")
    expect(page.get_by_text("Bo may also play on an equal rank: a 7 on a 7.")).to_be_visible()
    button(page, "Ready").tap()
    host.type(" ")
    button(page, "centre pile, 7 of hearts").wait_for()
    expect(page.get_by_text("equal, or one away")).to_be_visible()


def test_the_keyboard_goes_by_place_and_a_rematch_keeps_the_score(programs, phone):
    host, _ = at_the_table(programs, page := phone(size=(1280, 800), is_touch=False), "short")
    page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyA', key: 'ф'}))")
    host.wait_until(lambda: "6♦" in host.text.split("\n")[9])
    for key, card in ("a", "5♠"), ("s", "3♠"):
        host.type(key)
        host.wait_for(card)
    host.type("s")
    says(page, "Ann wins")
    expect(button(page, "Rematch")).to_be_enabled()
    page.keyboard.press("Space")
    host.wait_for("Bo +✓ ready")
    host.type(" ")
    button(page, "Pile 1, 6 of diamonds").wait_for()


def test_a_reload_a_cut_a_hidden_page_and_a_restarted_host_each_bring_the_player_back(programs, phone):
    host, proxy = at_the_table(programs, page := phone())
    button(page, "Pile 1").tap()
    back_in_play = button(page, "Left centre pile, 6 of diamonds").wait_for
    host.wait_until(lambda: "6♦" in host.text.split("\n")[9])
    page.reload()
    back_in_play()

    proxy.stall()
    says(page, "isn't answering")
    proxy.cut()
    proxy.flow()
    back_in_play()

    page.evaluate(SET_HIDDEN, True)
    host.wait_for("Bo paused the match")
    page.evaluate(SET_HIDDEN, False)
    back_in_play()

    host.process.kill()
    says(page, "isn't answering")
    programs.window("resume", "--speed", 10)
    back_in_play()


def test_a_second_tab_takes_the_seat_only_when_asked_and_the_first_lets_it(programs, phone):
    _, proxy = at_the_table(programs, first := phone())
    second = first.context.new_page()
    second.goto(f"http://{proxy.address}")
    second.wait_for_timeout(500)
    expect(button(first, "Pile 1")).to_be_visible()
    button(second, "Play").tap()
    says(first, "another tab")
    first.wait_for_timeout(2500)
    expect(button(second, "Pile 1")).to_be_visible()
    says(first, "another tab")


def test_a_browser_that_lost_its_token_is_let_in_when_the_host_offers_the_seat(programs, phone):
    host, proxy = at_the_table(programs, page := phone())
    page.context.close()
    page = rig.join(phone(), proxy.address)
    expect(page.get_by_text("You are no. 1 in line")).to_be_visible()
    host.wait_for("offer the seat")
    host.type("o")
    expect(page.get_by_text("You are no. 1 in line")).to_have_count(0)
    if button(page, "Resume").is_visible():  # the closing tab may have got its pause out
        button(page, "Resume").tap()
    button(page, "Pile 1, 6 of diamonds").wait_for()
    host.type("\x03")
    says(page, "Ann has closed the table")


def test_a_page_from_an_older_host_and_a_browser_without_javascript_or_storage(programs, phone):
    _, port = programs.host()
    page = phone(java_script_enabled=False)
    page.goto(f"http://127.0.0.1:{port}")
    assert "needs JavaScript" in page.locator("noscript").inner_text()

    page = phone()
    page.add_init_script("JSON.parse = undefined")
    page.goto(f"http://127.0.0.1:{port}")
    expect(page.get_by_text("this browser is too old")).to_be_visible()
    assert phone.errors.pop()

    page = phone()
    page.add_init_script("WebSocket = class extends WebSocket { constructor(url) { super(url + 'older'); } }")
    says(rig.join(page, f"127.0.0.1:{port}"), "older than the table")

    page = phone()
    page.add_init_script(
        "Storage.prototype.setItem = Storage.prototype.getItem = () => { throw new Error(); }"
    )
    button(rig.join(page, f"127.0.0.1:{port}"), "Ready").wait_for()


@pytest.mark.parametrize("term", ["xterm-256color", "linux"])
def test_the_qr_code_on_the_terminal_reads_as_the_link_and_join_takes_that_too(programs, term):
    host, port = programs.host(TERM=term)
    host.wait_until(lambda: zxingcpp.read_barcodes(photograph(host.screen, has_text=False)))
    (code,) = zxingcpp.read_barcodes(photograph(host.screen, has_text=False))
    assert code.text == f"http://127.0.0.1:{port}"
    assert code.text in host.text
    programs.window("join", code.text).wait_for("press Space")
