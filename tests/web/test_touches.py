"""No stray touch does harm."""

import json
from itertools import permutations
from random import Random

import pytest
from playwright.sync_api import expect

from rig.browser import join
from rig.thumbs import Finger, middle_of, play_to_the_end
from tests.web.pages import button, says, screen_of
from tests.web.scenes import TABLES, press, scenes, seated, show

SMALL = 320, 568
BUTTONS = """() => [...document.querySelectorAll("button")].map((each) => each.getBoundingClientRect())
  .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]).filter(([_, y]) => y < innerHeight)"""


def sent(page):
    """Since last time: each message's kind, or its action's, or its move's."""
    actions = [each.get("action", each) for each in page.evaluate("sent.splice(0)")]
    return [each.get("move", each)["kind"] for each in actions]


def double_tap(page, element, gap_ms=120):
    finger, point = Finger(page), middle_of(element)
    finger.tap(*point)
    page.clock.run_for(gap_ms)
    finger.tap(*point)


@pytest.mark.parametrize("table", TABLES)
def test_a_finger_that_is_held_across_a_change_of_screen_does_nothing_there(phone, is_long, table):
    page, every, screens = seated(phone(size=SMALL), table, "player lobby"), scenes(table), {}
    finger, afresh = Finger(page), every["onlooker lobby"]
    for name, scene in every.items():
        show(page, [*afresh, *scene])
        screens[name] = screen_of(page), page.evaluate(BUTTONS)
    # One scene stands for each set of buttons.
    names = {repr(screen): name for name, screen in screens.items()}.values()
    holds = [
        (before, after, point)
        for before, after in permutations(names, 2)
        if screens[before][0] != screens[after][0]
        for point in screens[after][1]
    ]
    assert len(holds) > 100
    for before, after, point in holds if is_long else Random(1).sample(holds, 12):
        show(page, [*afresh, *every[before]], 1300)
        finger.down(*point)
        show(page, every[after], 1300)
        sent(page)
        finger.up()
        state = screen_of(page), sent(page), page.locator(".muted").count()
        assert state == (screens[after][0], [], 0), (before, after, point)


def test_a_screen_that_came_unasked_waits_for_the_thumbs_to_stop(phone):
    page = seated(phone(size=SMALL), "spit", "player race")
    show(page, scenes("spit")["player rematch"], 1000)
    finger, point = Finger(page), middle_of(button(page, "Rematch"))
    for key in ["a", "Space"] * 5:
        finger.tap(*point)
        page.keyboard.press(key)
        page.clock.run_for(400)
    assert sent(page) == []
    page.clock.run_for(400)
    finger.tap(*point)
    assert sent(page) == ["ready"]


@pytest.mark.parametrize(("gap_ms", "messages"), [(550, ["ready"]), (250, [])])
def test_steady_taps_on_a_result_get_through_in_the_end_and_drumming_never_does(phone, gap_ms, messages):
    page = seated(phone(size=SMALL), "spit", "player race")
    show(page, scenes("spit")["player rematch"], 800)
    finger, point = Finger(page), middle_of(button(page, "Rematch"))
    for _ in range(6000 // gap_ms):
        finger.tap(*point)
        page.clock.run_for(gap_ms)
    assert sent(page) == messages


def test_the_join_screen_is_ready_soon_after_ones_own_leaving(phone):
    page = seated(phone(), "spit", "player lobby")
    press(page, "[data-command=askToLeave]")
    press(page, "[data-command=leave]")
    assert (screen_of(page), page.locator("[aria-disabled]").count()) == ("join", 0)


def test_a_finger_that_slides_off_a_button_does_not_press_it(phone):
    page = seated(phone(is_touch=False), "spit", "player lobby")
    page.mouse.move(*middle_of(button(page, "Ready")))
    page.mouse.down()
    page.mouse.move(5, 200)
    page.mouse.up()
    assert sent(page) == []


@pytest.mark.parametrize(
    ("scene", "name", "message"),
    [
        ("player paused", "Leave", "bye"),
        ("player paused", "Resign", "resign"),
        ("player lobby", "Just watch", "place"),
        ("onlooker lobby", "Leave", "bye"),
    ],
)
def test_giving_up_a_match_or_a_place_asks_first(phone, scene, name, message):
    page = seated(phone(size=SMALL), "spit", scene)
    double_tap(page, button(page, name))
    assert (screen_of(page).startswith("question"), sent(page)) == (True, [])
    page.clock.run_for(800)
    button(page, name).tap()
    assert sent(page) == [message]


def test_a_double_tap_neither_takes_a_pile_nor_takes_a_pig_back(phone):
    page = seated(phone(), "spit", "player choose mine")
    double_tap(page, page.locator(".heap").first, 250)
    assert sent(page) == []
    page.clock.run_for(400)
    button(page, "Take this pile").tap()
    assert sent(page) == ["choose"]
    show(page, scenes("pig")["player turn mine BP"], 400)
    double_tap(page, button(page, "black pig").first)
    says(page, "Name a colour")


@pytest.mark.parametrize(("table", "name"), [("full pig", "player turn mine"), ("speed", "player race")])
def test_a_double_tap_does_not_play_the_card_that_the_first_drew(phone, table, name):
    page = seated(phone(), table, name)
    finger, point = Finger(page), middle_of(page.locator("button.slot, button.pile").first)
    _, match, event, _ = scenes(table)[name]
    again = json.loads(json.dumps(event))
    state, seat = again["view"]["game"], match["seat"]
    if "holdings" in state:
        state |= {"owed": 2, "colour": "Y"}
        state["holdings"][seat]["hand"][0] = "Y"
    else:
        state["sides"][0]["centre"], state["sides"][seat]["hand"][0] = ["7H"], "8S"
    show(page, [again], 400)
    finger.tap(*point)
    page.clock.run_for(30)
    # The host answers at once, with a card in that place which can be played too.
    show(page, [{**again, "verdict": {"seat": seat, "number": 1}}], 120)
    finger.tap(*point)
    page.clock.run_for(400)
    assert sent(page) == ["play"]
    finger.tap(*point)
    page.clock.run_for(50)
    assert sent(page) == ["play"]


def test_a_touch_on_ones_own_card_is_no_slap_though_its_key_is(phone):
    page = seated(phone(), "slap", "player wait")
    button(page, "Pile 5").tap()
    assert sent(page) == []
    page.keyboard.press("g")
    assert sent(page) == ["slap"]


def test_a_key_with_no_time_is_stamped_when_it_is_handled(phone):
    page = seated(phone(), "spit", "player race")
    page.evaluate("""() => dispatchEvent(
      Object.defineProperty(new KeyboardEvent("keydown", { code: "KeyA" }), "timeStamp", { value: 0 }))""")
    assert page.evaluate("sent[0].stamp") == scenes("spit")["player race"][2]["at"] + 1_500_000


def test_a_screen_readers_press_acts_once(phone):
    page = seated(phone(), "spit", "player race")
    for name in "Pile 1", "Pause":
        button(page, name).dispatch_event("pointerdown")
        button(page, name).dispatch_event("click")
    assert sent(page) == ["fumble", "pause"]


def test_back_closes_what_is_open_and_asks_before_leaving(phone):
    page = seated(phone(), "spit", "player lobby")
    for command in "rules", "standings":
        press(page, f"[data-command={command}]")
        page.evaluate("history.back()")
        expect(page.locator("main.lobby")).to_be_visible()
    show(page, scenes("spit")["player race"])
    page.evaluate("history.back()")
    expect(page.get_by_role("heading", name="Leave the table?")).to_be_visible()
    assert sent(page) == ["pause"]


@pytest.mark.parametrize(
    ("table", "scene", "words"),
    [("spit", "player lobby", "You have a seat"), ("pig", "player turn mine", "Your turn")],
)
def test_a_seat_or_a_turn_is_heard_felt_and_seen_over_the_rules(phone, table, scene, words):
    page = phone()
    page.add_init_script("""globalThis.cues = new Set();
      navigator.vibrate = () => cues.add("buzz");
      OscillatorNode.prototype.start = () => cues.add("sound");
      OscillatorNode.prototype.stop = () => {};""")
    button(seated(page, table, "onlooker lobby"), "Rules").tap()
    page.wait_for_timeout(200)
    assert page.evaluate("[...cues]") == []
    show(page, scenes(table)[scene])
    expect(page.get_by_role("alert")).to_contain_text(words)
    assert (screen_of(page), words in page.title(), page.evaluate("[...cues]")) == (
        "rules",
        True,
        ["sound", "buzz"],
    )


def test_the_screen_is_kept_on_by_a_lock_or_else_by_a_video(phone):
    page = phone()
    page.add_init_script("navigator.wakeLock.request = async (kind) => globalThis.lock = { kind };")
    assert seated(page, "spit", "onlooker lobby").evaluate("lock.kind") == "screen"
    page = phone()
    page.add_init_script("delete Navigator.prototype.wakeLock")
    seated(page, "spit", "onlooker lobby")
    assert page.locator("video").evaluate("(video) => [video.paused, video.muted]") == [False, False]


@pytest.mark.parametrize("seed", [2, 3, 4])
@pytest.mark.parametrize("options", ["--rounds 1", "--game speed", "--game mudpig --bots 1 --hands 1"])
def test_a_monkey_never_leaves_resigns_changes_a_rule_or_skips_a_result(
    programs, phone, is_long, options, seed
):
    if seed > 2 and not is_long:
        pytest.skip("scripts/fuzz runs it")
    _, port = programs.host(*options.split(), "--speed", 20, "--seed", seed, "--bot", 5)
    page = phone(size=SMALL)
    page.add_init_script("""globalThis.sent = [];
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (text) { sent.push(JSON.parse(text)); send.call(this, text); };""")
    assert play_to_the_end(join(page, f"127.0.0.1:{port}"), Random(seed)) > 1
    actions = [each["action"]["kind"] for each in page.evaluate("sent") if "action" in each]
    assert (screen_of(page), set(actions), actions.count("ready")) == ("result", {"ready", "move"}, 1)
    assert not {"bye", "resign", "even", "place"} & set(sent(page))
