"""Five players, in terminals and browsers, at one private table."""

import re

from playwright.sync_api import expect

from rig.browser import join
from tests.programs import finish
from tests.support import DEALS, ESC, UP
from tests.web.pages import SET_HIDDEN, button, says


def test_a_lunch_break(programs, phone):
    options = "--watch", "--private", "--deal", DEALS / "match-point.txt", "--speed", 10
    host, port = programs.host(*options)
    address, code = f"127.0.0.1:{port}", host.wait_for(r"--code (\w{6})")[1]
    bo = programs.window("join", address, "--name", "Bo")
    bo.wait_for("Type the six characters")
    bo.send(code.lower() + "\r")
    bo.wait_for("press Space")
    cy, dee, screen = phone(), phone(), phone()
    for page, name, link, choice in (
        (cy, "Cy", f"/#{code}", "Play"),
        (dee, "Dee", "", "Play"),
        (screen, "TV", f"/#{code}", "Just watch"),
    ):
        page.goto(f"http://{address}{link}")
        page.locator("#name").fill(name)
        button(page, choice).click()
        if not link:
            page.get_by_role("textbox", name="Code").fill(code)
            button(page, "Join").click()
        page.wait_for_selector(".lobby")
    eve = programs.window("join", f"http://{address}/#{code}", "--name", "Eve")
    eve.wait_for("You are no. 2 in line")
    expect(dee.get_by_text("You are no. 1 in line")).to_be_visible()

    bo.type(" ")
    button(cy, "Ready").click()
    for watcher in bo, eve, host:
        watcher.wait_for("7♥")
    expect(screen.locator(".heap").first).to_be_visible()
    bo.type("a")
    says(screen, "Bo wins")
    eve.wait_for("Bo wins")
    bo.wait_for("Dee is up in")
    bo.type(" ")
    button(dee, "Ready").click()
    for name in "Pause", "Resign", "Resign":
        button(dee, name).click()
    bo.wait_for("Dee resigned")
    bo.type(" ")
    eve.wait_for("press Space")

    host.process.kill()
    host.process.wait()
    host = programs.window("resume", "--speed", 10)
    host.wait_for(f"--code {code}")
    host.wait_for(r"Bo +2 : 0")
    host.wait_until(
        lambda: (
            "away" not in host.text
            and "Dee" in host.text
            and re.search(r"Bo +from(?s:.*)Eve +from|Eve +from(?s:.*)Bo +from", host.text)
        )
    )
    host.type("m", "\r")
    for page in cy, dee:
        expect(page.get_by_role("heading", name="Mud Pig")).to_be_visible()
    host.type(ESC)
    for window in bo, eve:
        window.wait_for("Mud Pig(?s:.*)Dee(?s:.*)Esc quit")
        window.type(" ")
    for page in cy, dee:
        button(page, "Ready").click()
    expect(screen.locator(".hand .back")).to_have_count(4)
    button(screen, "Standings").click()
    expect(screen.get_by_role("row", name="Bo playing 2 0 2")).to_be_visible()


def test_a_hidden_page_keeps_its_place_but_is_not_called_to_a_seat(programs, phone):
    host, port = programs.host()
    programs.window("join", f"127.0.0.1:{port}", "--name", "Bo").wait_for("press Space")
    page = join(phone(), f"127.0.0.1:{port}", "Cy")
    host.wait_for("or Cy takes the seat|Cy is next")
    page.evaluate(SET_HIDDEN, True)
    host.wait_for("no. 1 in line, away")
    page.evaluate(SET_HIDDEN, False)
    host.wait_for("or Cy takes the seat|Cy is next")


def test_a_headless_host_and_onlooker_need_no_bot_and_each_name_the_winner(programs):
    host = programs.start(
        "host", "--bind", "127.0.0.1", "--port", 0, "--headless", "--watch", "--rounds", 2, "--speed", 15
    )
    address = "127.0.0.1:" + host.stdout.readline().split()[-1]
    onlooker = programs.start("watch", address, "--headless")
    window = programs.window("watch", address, "--name", "TV")
    window.wait_for("Ann +0 +0(?s:.*)Ann 2")
    guests = [
        programs.start("join", address, "--headless", "--bot", 4, "--speed", 15, "--name", name)
        for name in ("Bo", "Cy")
    ]
    results = [finish(process) for process in (host, onlooker, *guests)]
    assert {(each.returncode, each.stderr) for each in results} == {(0, "")}
    assert {each.stdout.splitlines()[-1] for each in results} in ({"winner: Bo"}, {"winner: Cy"})


def test_a_removed_browser_stays_out_under_any_name_and_the_rest_see_the_final_standings(programs, phone):
    host, port = programs.host("--deal", DEALS / "match-point.txt", "--speed", 10)
    button(bo := join(phone(), f"127.0.0.1:{port}"), "Ready").tap()
    cy = join(phone(), f"127.0.0.1:{port}", "Cy")
    host.wait_for("In line: Cy")
    host.type(" ")
    host.wait_for("7♥")
    host.type(ESC, "m", UP, UP, "\r", UP, UP)
    host.wait_for("▸ Remove Bo")
    host.type("\r", "\r")
    says(bo, "removed you")
    says(cy, "Bo resigned")
    says(join(bo.context.new_page(), f"127.0.0.1:{port}", "Not Bo"), "removed you")
    host.type(" ")
    button(cy, "Ready").wait_for()
    host.type("\x03")
    expect(cy.get_by_text("Final standings")).to_be_visible()
    expect(cy.get_by_role("row", name="Ann playing 1 0")).to_be_visible()
