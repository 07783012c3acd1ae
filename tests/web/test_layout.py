"""Every screen of the page fits, reads in the right order, and says why."""

import io
import re
from itertools import product

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.web.pages import barriers, misfits, says
from tests.web.scenes import TABLES, every_screen, open_page, press, scenes, seated, show

UPRIGHT = (206, 360), (320, 568), (390, 750), (768, 1024), (1080, 1920)
SIZES = [size[::way] for size in UPRIGHT for way in (1, -1)]
SAMPLE = {("spit", "en"), ("slap", "zh"), ("pig", "en")}
# The page's words from left to right, as they are drawn.
AS_DRAWN = """(element) => {
  const node = element.firstChild, range = document.createRange();
  const place = (word) => {
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    return range.getBoundingClientRect().x;
  };
  return [...node.data.matchAll(/[\\p{L}\\d→]+/gu)].sort((a, b) => place(a) - place(b)).join(" ");
}"""
TRANSLATE = """() => document.querySelectorAll("p, h1, button, th").forEach((element) => {
  for (const node of [...element.childNodes].filter((each) => each.data)) {
    node.replaceWith(Object.assign(document.createElement("font"), { textContent: `«${node.data}»` }));
  }
})"""


@pytest.mark.parametrize(("table", "language"), [*product(TABLES, ("en", "zh"))])
def test_no_text_overlaps_or_is_out_of_reach(phone, is_long, table, language):
    if not is_long and (table, language) not in SAMPLE:
        pytest.skip("scripts/fuzz runs it")
    page, faults = open_page(phone(reduced_motion="reduce"), TABLES[table][0], language), {}
    for number, name in enumerate(every_screen(page, table)):
        for size in SIZES if is_long else [SIZES[number % 4]]:
            faults[name, size] = misfits(page, size)
        if is_long or number % 8 == len(table):
            faults[name, "axe"] = barriers(page)
    assert len(faults) > 30
    assert {key: found for key, found in faults.items() if found} == {}


def test_that_check_can_fail(phone):
    page = seated(phone(), "pig", "player rematch")
    page.add_style_tag(content=".actions { translate: 0 -150px } h1 { white-space: nowrap }")
    assert {fault.split(":")[0] for fault in misfits(page, (320, 568))} == {"overlap", "cut off"}


def test_a_right_to_left_name_reorders_nothing_round_it(phone):
    page = seated(phone(), "spit", "player lobby")
    welcome, match, event, roster = scenes("spit")["player ready hauls"]
    players = [{"name": "שרה"}, {"name": "Bo"}]
    show(page, [welcome, match, {**event, "view": {**event["view"], "players": players}}, roster])
    had, has = event["view"]["game"]["hauls"][0]["had"], event["view"]["game"]["sides"][0]["dealt"]
    assert page.locator(".hands p", has_text="שרה").evaluate(AS_DRAWN) == f"שרה {had} → {has} cards"


def test_a_translation_stays_until_its_sentence_changes(phone):
    page = seated(phone(), "spit", "player over")
    page.evaluate(TRANSLATE)
    before = page.locator(".actions .detail").inner_text()
    page.clock.run_for(1500)
    assert page.locator("h1").inner_text().startswith("«")
    assert re.fullmatch(r"Winner stays on[^«]*", after := page.locator(".actions .detail").inner_text())
    assert f"«{after}»" != before


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_colours_hide_nothing(phone, scheme):
    def marks(selector, margin=0):
        """How much of it differs from the page's own colour."""
        box = page.locator(selector).first.bounding_box()
        clip = {**box, "y": box["y"] - margin, "height": margin or box["height"]}
        greys = list(Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("L").tobytes())
        return sum(abs(grey - 255 * (scheme == "light")) > 60 for grey in greys) / len(greys)

    page = open_page(phone(forced_colors="active", color_scheme=scheme, reduced_motion="reduce"))
    assert marks("input") > 0.03
    page.locator("#name").press("Enter")
    page.clock.run_for(50)
    show(page, scenes("spit")["player race"], 400)
    assert marks(".icon.pause") > 0.1
    assert marks(".heap[aria-pressed=true]", 14) > marks(".heap[aria-pressed=false]", 14) + 0.03
    assert marks(".far [data-under='4']", 12) > marks(".far [data-under='0']", 12) + 0.4


def test_a_lobby_explains_its_options_and_the_lesson_follows_the_handicap(phone):
    page = seated(phone(), "slap", "player lobby")
    for sentence in "wait for the signal", "merges with its own rank", "equal to a centre pile":
        expect(page.get_by_text(sentence)).to_be_visible()
    show(page, scenes("spit")["player lobby"])
    expect(page.get_by_text("after round 2, the smaller hand wins")).to_be_visible()


def test_a_tie_a_fumble_and_a_result_say_why(phone):
    page = seated(phone(), "spit", "player race")
    press(page, "button.pile")
    says(page, "J♠\ufe0e doesn't fit the centre")
    welcome, match, event, roster = scenes("spit")["player ready hauls"]
    tied = {**event["view"], "game": {**event["view"]["game"], "rounds": 1}}
    show(page, [welcome, match, {**event, "view": tied}, roster])
    says(page, "A tie at")
    show(page, scenes("spit")["player over"])
    says(page, re.compile(r"The smaller hand wins: \d+ cards to \d+"))


def test_only_a_player_who_is_awaited_is_told_to_get_ready(phone):
    welcome, match, event, roster = scenes("spit")["player lobby"]
    page = seated(phone(), "spit", "player lobby")
    show(page, [{**roster, "due_in_us": 9 * 10**6}])
    expect(page.get_by_text("Get ready within 9 s")).to_be_visible()
    watcher = next(member["id"] for member in roster["members"] if member["name"] == "Ann")
    show(
        page,
        [{**welcome, "you": watcher}, {**match, "seat": None}, event, {**roster, "due_in_us": 9 * 10**6}],
    )
    expect(page.get_by_text("is next, if a player isn't ready")).to_be_visible()


def test_speed_has_its_own_word_in_chinese(phone):
    page = seated(phone(), "speed", "player race", "zh")
    assert "还要出" in page.inner_text("main")
    assert "桌面剩余" not in page.inner_text("main")


def test_mud_pig_says_why_a_tap_did_nothing_and_why_somebody_leads_and_counts_pigs(phone):
    page = seated(phone(), "pig", "player turn")
    press(page, ".slot")
    says(page, "It isn't your turn yet")
    welcome, match, event, roster = scenes("pig")["player snatch"]
    afresh = {**event["view"]["game"], "phase": "turn", "colour": None}
    show(page, [welcome, match, {**event, "view": {**event["view"], "game": afresh}}, roster])
    says(page, "leads afresh")
    show(page, scenes("pig")["player won"])
    expect(page.get_by_text("of this hand!")).to_be_visible()
    show(page, scenes("pig")["onlooker over"])
    expect(page.get_by_text("is the mud pig of the match!")).to_be_visible()
    assert page.locator(".standings [scope=col]").all_inner_texts() == ["won", "lost", "streak", "pigs"]


def test_a_forfeit_is_counted_down_over_the_table_without_moving_a_card(phone):
    page = seated(phone(size=(320, 568)), "spit", "player race")
    match, before = scenes("spit")["player race"][1], page.locator(".heap").first.bounding_box()
    waiting = {"kind": "waiting", "match": match["match"]}
    show(page, [{**waiting, "seats": [match["seat"]], "due_in_us": 10**7}], 3000)
    expect(page.get_by_role("alert")).to_have_text("Others are waiting: play on within 7 s, or forfeit")
    assert page.locator(".heap").first.bounding_box() == before
    show(page, [waiting])
    expect(page.get_by_role("alert")).to_have_count(0)
