"""Any phone gets in, as itself, whatever its browser and its tab remember."""

import re

import pytest
from playwright.sync_api import expect

from rig.browser import join
from tests.web.pages import button, says, stop_the_clock
from tests.web.scenes import ADDRESS, document

BROKEN_WEBSOCKETS = {
    "hangs": "WebSocket = class { close() {} }",
    "is refused": "WebSocket = class extends WebSocket { constructor(url) { super(url.split('sock')[0]); } }",
    "is forbidden": "WebSocket = class { constructor() { throw new Error(); } }",
    "is mute": "WebSocket = class { wait = setTimeout(() => this.onopen()); send() {} close() {} }",
}


@pytest.mark.parametrize("fault", BROKEN_WEBSOCKETS)
def test_a_page_whose_websocket_fails_gets_in_and_comes_back_over_plain_http(programs, phone, fault):
    host, port = programs.host()
    proxy, page = programs.proxy(port), phone()
    page.add_init_script(BROKEN_WEBSOCKETS[fault])
    button(join(page, proxy.address), "Ready").wait_for()
    proxy.cut()
    with page.expect_request(re.compile(r"/link\?")):
        pass
    button(page, "Ready").tap()
    host.wait_for("✓ ready")


def test_plain_http_is_tried_within_three_seconds_and_again_while_the_socket_hangs(phone):
    page = phone()
    page.route(
        f"{ADDRESS}**", lambda route: route.fulfill(body=document("spit", "en"), content_type="text/html")
    )
    stop_the_clock(page)
    page.add_init_script(BROKEN_WEBSOCKETS["hangs"])
    page.goto(ADDRESS)
    page.locator("#name").press("Enter")
    page.evaluate("() => { calls = []; fetch = (path) => (calls.push(path), Promise.reject()); }")
    for _ in range(12):
        page.clock.run_for(2500)
        assert any(path.startswith("/link?") for path in page.evaluate("calls.splice(0)"))


def test_a_page_that_was_cut_short_loads_again(phone):
    whole, page = document("spit", "en"), phone()
    bodies = [whole, whole[: len(whole) // 2]]
    page.route(f"{ADDRESS}**", lambda route: route.fulfill(body=bodies.pop(), content_type="text/html"))
    page.goto(ADDRESS)
    expect(page.locator("#name")).to_be_visible()


def test_the_right_link_beats_a_stored_code_and_a_typed_code_beats_the_link(programs, phone):
    host, port = programs.host("--private")
    code, page = host.wait_for(r"--code (\w{6})")[1], phone()
    page.add_init_script(
        "sessionStorage.setItem('spitnet.1.code', sessionStorage['spitnet.1.code'] ?? 'OLDER1')"
    )
    says(join(page, f"127.0.0.1:{port}/#WRONG1"), "code")
    page.goto(f"http://127.0.0.1:{port}/#{code}")
    button(page, "Ready").wait_for()

    typed = f"{code[:3].lower()} {''.join(chr(ord(each) + 0xFEE0) for each in code[3:])}%"  # half full-width
    join(page := phone(), f"127.0.0.1:{port}/#WRONG1", "Cy").get_by_role("textbox", name="Code").fill(typed)
    button(page, "Join").tap()
    page.wait_for_selector(".lobby")
    page.reload()
    expect(page.get_by_text("You are no. 1 in line")).to_be_visible()


def test_another_name_is_another_person_in_a_second_tab_or_after_leaving(programs, phone):
    host, port = programs.host()
    button(first := join(phone(), f"127.0.0.1:{port}"), "Ready").wait_for()
    second = first.context.new_page()
    second.goto(f"http://127.0.0.1:{port}")
    expect(second.get_by_text("Bo is at this table in another tab")).to_be_visible()
    second.locator("#name").fill("TV")
    button(second, "Just watch").tap()
    expect(second.get_by_text("You are watching")).to_be_visible()
    button(first, "Ready").tap()
    host.type(" ")
    for name in "Pause", "Leave", "Leave":
        button(first, name).tap()
    first.locator("#name").fill("Cy")
    button(first, "Play").tap()
    expect(first.get_by_text("You are no. 1 in line")).to_be_visible()


def test_the_join_screen_follows_the_table_and_changes_language_without_it(programs, phone):
    host, port = programs.host()
    page = phone()
    page.goto(f"http://127.0.0.1:{port}")
    page.locator("#name").fill("Bo")
    host.process.kill()
    host.process.wait()
    page.get_by_role("link", name="中文").tap()
    expect(page.get_by_role("heading", name="Ann 的牌桌")).to_be_visible()
    page.get_by_role("link", name="English").tap()
    programs.window("host", "--bind", "127.0.0.1", "--port", port, "--game", "mudpig", "--name", "Dee")
    expect(page.get_by_role("heading", name="Dee's table")).to_be_visible()
    expect(page.get_by_text("follow the colour")).to_be_visible()
    expect(page.locator("#name")).to_have_value("Bo")
