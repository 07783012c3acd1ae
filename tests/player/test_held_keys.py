"""Held keys, and keyboards with other alphabets."""

import pytest

from spitnet.games.spit.lessons import position
from spitnet.player.keymap import ESCAPE, ExactKey, Keymap
from spitnet.rules.room import Stage
from tests.games.test_spit_controls import lock_of
from tests.support import Match

RUN = "JS TS 9S 8S, 2D, 3D, 4D, 5D"


def holds(match, key, delay_ms, every_ms):
    for after_ms in 100, *range(100 + delay_ms, 3000, every_ms):
        match.host.presses(key, after_ms=after_ms)


def cards(match):
    return [card for _, card, _ in match.verdicts]


@pytest.mark.parametrize(("delay_ms", "every_ms"), [(500, 83), (500, 33), (250, 30), (660, 40), (1000, 95)])
@pytest.mark.parametrize(("mine", "played"), [(RUN, ["8S", "9S"]), ("JS 8S, 2D, 3D, 4D, 5D", ["8S"])])
def test_a_held_pile_key_stops_once_its_repeat_shows_and_leaves_no_lock(delay_ms, every_ms, mine, played):
    match = Match(position(mine, "7H, KS"), one_way_ms=0)
    holds(match, "a", delay_ms, every_ms)
    match.wait(101 + delay_ms + every_ms)
    assert lock_of(match) == 0
    match.wait(3000)
    assert cards(match) == played
    match.host.press("s")
    assert lock_of(match) == 500_000


@pytest.mark.parametrize("every_ms", [83, 33])
def test_a_held_esc_pauses_and_no_more(every_ms):
    match = Match(position(RUN, "7H, KS"))
    holds(match, ESCAPE, 500, every_ms)
    epoch = match.world.room.epoch
    match.wait(4000)
    assert (match.world.room.stage, match.world.room.epoch) == (Stage.PAUSED, epoch)


@pytest.mark.parametrize("gaps_ms", [(70, 80, 75), (120, 120, 120), (500, 110, 140)])
def test_quick_deliberate_taps_all_count(gaps_ms):
    match = Match(position(RUN, "7H, KS"), one_way_ms=0)
    for gap_ms in 0, *gaps_ms:
        match.wait(gap_ms)
        match.host.press("a")
        match.wait(0)
    assert cards(match) == ["8S", "9S", "TS", "JS"]


def test_a_second_tap_that_is_wrong_locks_at_once_and_is_counted():
    match = Match(position("JS 8S, 2D, 3D, 4D, 5D", "7H, KS"), one_way_ms=0)
    for _ in range(2):
        match.wait(500)
        match.host.press("a")
    assert lock_of(match) == 500_000
    match.wait(300)
    assert cards(match) == ["8S", "Fumble"]


def test_a_terminal_that_reports_repeats_is_believed():
    match = Match(position(RUN, "7H, KS"), one_way_ms=0)
    for after_ms, is_repeat in (100, False), (600, True), (2000, False), (2030, False):
        match.host.presses(ExactKey("a", "a", is_repeat), after_ms=after_ms)
    match.wait(2500)
    assert cards(match) == ["8S", "9S", "TS"]


@pytest.mark.parametrize(
    ("key", "played", "remarks"),
    [
        ("ф", ["8S"], ["layout.guessed"]),
        (ExactKey("α", "a", False), ["8S"], []),
        ("α", [], ["layout.unknown"]),
    ],
)
def test_another_alphabet_works_by_place_or_says_to_switch(key, played, remarks):
    match = Match(position(RUN, "7H, KS"), one_way_ms=0)
    match.host.press(key)
    match.wait(100)
    assert (cards(match), [each.key for each in match.host.machine.warnings]) == (played, remarks)


def test_a_russian_keyboard_can_quit_and_a_letter_that_is_bound_stays_itself():
    match = Match(position(RUN, "7H, KS"))
    match.host.press(ESCAPE, "Й", "н")
    assert match.host.has_quit
    assert [Keymap("qwertz", {"left1": "ы"}).meant(key) for key in ("ы", ExactKey("ö", ";", False))] == [
        "ы",
        "ö",
    ]
