"""A party on the page: the board, the organiser's phone, practice, and every screen's layout."""

import io
import json
import re
from functools import cache

import msgpack
import msgspec
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from rig.browser import join
from sim.links import WIFI
from sim.parties import party_of, results_of
from spitnet.protocol.menu import TOP
from spitnet.protocol.requests import Start
from spitnet.protocol.wire import FrameReader
from tests.support import DOWN, UP
from tests.web.pages import barriers, button, misfits, says, screen_of
from tests.web.scenes import NAMES, open_page, press, show, sit_down
from tests.web.test_layout import SIZES


def test_a_parent_runs_a_private_party_from_the_sofa(programs, phone):
    host = programs.window("party", "--bind", "127.0.0.1", "--port", 0, "--private", "--speed", 4)
    address, code = host.wait_for(r"join (127\.0\.0\.1:\d+) --code (\w{6})").groups()
    board = phone(size=(1280, 720), is_touch=False)
    board.goto(f"http://{address}/board")
    board.get_by_role("textbox", name="Code").fill(code)
    button(board, "Join").click()
    picture = Image.open(io.BytesIO(board.locator(".joining img").screenshot()))
    assert [each.text for each in zxingcpp.read_barcodes(picture)] == [f"http://{address}/#{code}"]

    mum, kid = (join(phone(), f"{address}/#{code}", name) for name in ("Mum", "Kid"))
    expect(board.get_by_role("table", name="Standings")).to_contain_text("Kid")
    for name in "Practise", "Level 1", "Ready":
        button(kid, name).tap()
    kid.wait_for_selector(".heap")
    expect(button(mum, "Start")).to_have_count(0)
    host.type("m", UP, "\r", DOWN, DOWN, "\r", "m")
    for name in "Organise", "Minutes: previous", "Guest: Kid", "Rename":
        button(mum, name).tap()
    mum.get_by_role("textbox").fill("Kit")
    for name in "Rename", "Back", "Back", "Start":
        button(mum, name).tap()
    expect(board.get_by_role("timer", name="Time left")).to_have_text(re.compile(r"8:\d\d"))
    kid.wait_for_selector(".lobby .primary")
    for page in mum, kid:
        button(page, "Ready").tap()
    for name in "Pause", "Resign", "Resign":
        button(mum, name).tap()
    says(kid, "Kit wins")
    expect(button(kid, "Play on")).to_be_visible()
    for name in "Organise", "End early", "Yes":
        button(mum, name).tap()
    for page in kid, mum, board:
        expect(page.get_by_role("status", name="Kit is champion")).to_be_visible()
    host.type("\x03")
    host.wait_for_exit()
    assert screen_of(kid) == "ending"


@cache
def scenes(game):
    """What somebody who sits out is told at each stage, and what a player is at a result."""
    world, found, latest = party_of(0, [], 0.3, game), {}, {}
    player, *_ = [world.add_guest(name, 5, WIFI) for name in NAMES * 2]
    idler = world.add_guest("Zed", None, WIFI, "watch")

    def note(machine, data):
        for body in FrameReader(len(data)).feed(data) if machine in (player, idler) else ():
            message, known = msgpack.unpackb(body), latest.setdefault(machine, {})
            known[message["kind"]] = message
            if machine is idler and "party" in known:
                found[known["party"]["stage"]] = [
                    known.get(kind) for kind in ("welcome", "match", "roster", "board", "party")
                ]
            elif message["kind"] == "figures":
                found["result"] = [known[kind] for kind in ("welcome", "match", "event", "party", "figures")]

    world.tap = note
    world.run(5 * 10**6)
    menu = world.endpoint.controls(0, world.table.gathering.local[0]).menu(TOP)
    world.endpoint.request(world.host.now(), Start())
    world.step(world.host)
    results_of(world)
    world.run(world.now + 10**6)
    return json.loads(msgspec.json.encode([found, menu]))


@pytest.mark.parametrize(("game", "language"), [("speed", "en"), ("mudpig", "zh")])
def test_every_screen_of_a_party_fits(phone, is_long, game, language):
    found, menu = scenes(game)
    page, board = (open_page(phone(reduced_motion="reduce"), game, language, path) for path in ("", "board"))
    sit_down(page)
    board.clock.run_for(50)
    faults = {}

    def check(name):
        for size in SIZES if is_long else SIZES[len(faults) % 4 :][:1]:
            faults[name, size] = misfits(page, size)
        faults[name, "axe"] = barriers(page) if is_long or name == "playing" else []

    for name, scene in found.items():
        show(page, scene, 400)
        assert screen_of(page) not in ("cut", "calling")
        check(name)
        if name != "result":
            show(board, scene, 400)
            assert screen_of(board) == "board"
            faults[name, "board"] = [
                fault for size in ((1280, 720), (1024, 768)) for fault in misfits(board, size)
            ]
    welcome, match, roster, bars, party = found["gathering"]
    in_line = {**party, "me": {**party["me"], "place": 1}}
    show(page, [welcome, match, {**roster, "organiser": welcome["you"]}, bars, in_line])
    press(page, "[data-command=askToWatch]")
    assert (screen_of(page), page.evaluate("sent")) == ("question.watch", [])
    check("sitting out")
    press(page, "[data-command=close]")
    press(page, "[data-command=levels]")
    check("levels")
    press(page, "[data-command=close]")
    press(page, "[data-command=organise]")
    show(page, [menu], 400)
    check("menu")
    assert {name for name, _ in faults} >= {"gathering", "playing", "finishing", "over", "result"}
    assert {key: each for key, each in faults.items() if each} == {}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_news_of_a_race_or_a_win_fits_between_any_names(phone, language):
    *rest, bars, party = scenes("speed")[0]["playing"]
    pairs = ["Wanda", "小明明"], ["Mia", "W" * 24], ["m" * 24, "欧阳锋与西门吹雪"]
    board = open_page(phone(reduced_motion="reduce"), "speed", language, "board")
    board.clock.run_for(50)
    for news in {"race": [0, 188]}, {"race": [1, 188]}, {"winner": 0}, {"winner": 1}, {"times_out_in_s": 10}:
        matches = [
            {"match": str(names), "names": names, "to_go": [20, 20], "whole": 20, **news} for names in pairs
        ]
        show(board, [*rest, {**bars, "matches": matches}, party], 50)
        assert len(pills := board.locator(".duel .pill").all_inner_texts()) == 3
        assert misfits(board, (1280, 720)) == []
        if news == {"race": [0, 188]}:
            assert ["Wanda" in pills[0], pills[1][0]] == [True, "←"]
