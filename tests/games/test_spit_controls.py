import re
from functools import partial

import pytest

from spitnet.app.tutorial import inputs_of
from spitnet.games.racing.controls import TapCentre
from spitnet.games.racing.state import Phase
from spitnet.games.spit.lessons import LESSONS, position
from spitnet.games.spit.state import Shift
from spitnet.player.intents import ForGame
from spitnet.player.keymap import ENTER, ESCAPE, RIGHT, SPACE, Keymap
from spitnet.text.problem import WrongInput
from tests.support import Match, dealt


def after(table, *keys, **seating):
    match = Match(table, one_way_ms=0, **seating)
    for key in keys:
        match.host.press(key)
        match.wait(100)
    return match


def lock_of(match):
    display = match.host.router.view_model().view.freshest.display
    return max(0, display.locked_until - match.host.machine.now())


@pytest.mark.parametrize(
    ("key", "to"), [("a", 0), ("q", 1), ("j", 0), ("u", 1), ("1", 0), ("A", 0), ("Ａ", 0)]
)
def test_which_centre_pile_a_key_tries_first(key, to):
    assert after(position("8S, 2D,,,", "7H, 9H"), key).host.tops[to] == "8S"


def test_at_a_shared_keyboard_each_has_only_their_own_keys():
    match = after(position("8S, 2D,,,", "7H, KS", "3D, 4D, 5D, QD, TD"), "1", "z", "；", own=2, guests=0)
    assert match.verdicts == [(1, "QD", None)]


def test_a_merge_beats_a_gap_and_the_leftmost_pile_beats_the_others():
    assert after(position(", 5D, 5H, ? 5S, 2D", "9H, 9S"), "f").steps[0].action == Shift(1, 3, "5S", 1, "5D")
    assert after(position("2D,,, ? 5S, 3D", "9H, 9S"), "f").steps[0].action == Shift(1, 3, "5S", 1, None)


def test_a_merge_key_does_not_play_and_may_make_an_idle_move():
    assert after(position("8S, 8D,,,", "7H, KS"), "z").steps[0].action == Shift(1, 0, "8S", 1, "8D")


@pytest.mark.parametrize("seating", [{}, {"own": 2, "guests": 0}])
def test_a_late_key_is_a_lost_race_once_and_never_a_merge(seating):
    match = Match(position("? 8S, 8D, 2D,,", "7H, KS", "6D, 4D,,,"), one_way_ms=0, **seating)
    match.guest.presses("j", after_ms=100)
    match.host.presses("a", after_ms=300)
    match.host.presses("a", after_ms=490)
    match.host.presses("a", after_ms=600)
    match.wait(700)
    assert match.verdicts == [(1, "6D", None), (0, "8S", "stale"), (0, "8S", None)]
    assert "was 200 ms quicker" in match.host.screen


def test_covering_a_top_oneself_excuses_nothing():
    assert after(position("8S, 6D, 2D, 3D, 4D", "7H, KS"), "a", "s").verdicts[1] == (0, "Fumble", None)


def test_fumbles_lock_for_longer_and_a_good_move_steps_back_one():
    match, locks = after(position("8S, 9D, 2D, 3D, 4D", "7H, KS")), []
    for key in "dddddasd":
        match.host.press(key)
        locks.append(lock_of(match) / 1e6)
        match.wait(max(100, lock_of(match) / 1000))
    assert locks == [0.5, 1, 2, 4, 4, 0, 0, 2]


def test_locked_keys_do_nothing_and_a_spit_clears_the_lock():
    assert after(dealt("race"), "s", "a").verdicts == [(0, "Fumble", None)]
    match = Match(dealt("stuck"), one_way_ms=0)
    for wait_ms in 600, 1100, 100:
        match.host.press("a")
        match.wait(wait_ms)
    for player in match.players:
        player.press(SPACE)
    match.wait(700)
    assert (match.host.tops, lock_of(match)) == (["7S", "7D"], 0)


def test_a_turning_card_an_early_ready_an_unbound_key_and_auto_repeat_are_ignored():
    match = Match(position("9D 8S, 2D,,,", "7H, KS"), one_way_ms=50)
    match.host.press(SPACE, "m")
    for after_ms in 100, 170, 220, 270, 320:  # while turning, and then held
        match.host.presses("a", after_ms=after_ms)
    match.wait(500)
    assert match.verdicts == [(0, "8S", None)]


def test_keys_in_a_countdown_are_dropped():
    match = Match(dealt("race"), start=False)
    for player in match.players:
        player.press(SPACE)
    match.wait(2000)
    match.host.press("a", "s")
    match.settle()
    assert (match.verdicts, match.host.table.phase) == ([], Phase.RACE)


@pytest.mark.parametrize(
    ("keys", "pile"),
    [(["a", SPACE], 0), (["a", "g", ENTER], 1), ([RIGHT, SPACE], 1), ([ForGame(0, TapCentre(1))] * 2, 1)],
)
def test_choosing_a_pile_after_a_second_of_dropped_keys(keys, pile):
    match = after(position("8S,,,,", "7H, KS"), "a", "g", SPACE)
    match.wait(1000)
    for key in [SPACE, *keys]:
        match.host.press(key)
        match.wait(100)
    assert [step.action.pile for step in match.steps[1:]] == [pile]


def test_the_player_who_is_not_stuck_gets_a_hint_after_a_few_seconds():
    match = Match(dealt("merge"))
    match.wait(2500)
    assert "joins" not in match.host.screen
    match.wait(1000)
    assert re.search(r"5♥ joins 5♠.*\n press \[a\]", match.host.screen)


def test_quitting_takes_the_menu_and_a_confirmation():
    assert not after(dealt("race"), "q", "y").host.has_quit
    assert not after(dealt("race"), ESCAPE, "q", "n").host.has_quit
    assert after(dealt("race"), ESCAPE, "q", "y").host.has_quit


@pytest.mark.parametrize(
    ("lesson", "keys"),
    list(
        zip(
            [each for each in LESSONS if each.name != "race"],
            ["asf", "sdg", "ff", "gg", " s", "dg ", "ass"],
            strict=True,
        )
    ),
)
def test_each_lesson_is_done_by_its_last_key(lesson, keys):
    match = Match(lesson.opening, game=lesson.game, guests=0, bots=[1])
    for key in keys:
        match.wait(2500)
        assert not lesson.is_done(match.world.room.state)
        match.host.press(key)
    assert lesson.is_done(match.world.room.state)


@pytest.mark.parametrize(
    ("reaction_ms", "notice"), [(400, "Computer missed out"), (None, "your 8♥ came back")]
)
def test_the_lesson_on_racing_shows_a_margin_whoever_wins(reaction_ms, notice):
    (lesson,) = (each for each in LESSONS if each.name == "race")
    match = Match(lesson.opening, game=lesson.game, guests=0, bots=[1], inputs=partial(inputs_of, lesson))
    match.wait(2000)
    match.host.press(SPACE)
    match.world.run(10**8, lambda: match.host.tops[0] == ("7D" if reaction_ms else "6D"))
    match.host.press_after((reaction_ms or 300) * 1000, "s")
    match.wait(2400)
    state = match.world.room.state
    assert (lesson.is_done(state), lesson.went_wrong(state)) == (True, reaction_ms is None)
    assert re.search(rf"\d+ ms quicker(?s:.*){notice}", match.host.screen)


def test_presets_and_single_keys():
    assert Keymap("azerty").row("left") == list("qsdfg")
    assert Keymap("dvorak", {"left1": "M"}).row("left") == list("moeui")
    for changes, key in ({"left1": "s"}, "clash"), ({"left9": "m"}, "no_slot"), ({"left1": "?"}, "not_a_key"):
        with pytest.raises(WrongInput, match=key):
            Keymap("qwerty", changes)


def test_a_new_round_says_what_each_took_and_how_the_hands_stand():
    match = after(position("8S,,,,", "? " * 16 + "7H, " + "? " * 8 + "KS", stock=6), "a")
    match.wait(1000)
    match.host.press("g", SPACE)
    match.wait(100)
    assert all(
        text in match.host.screen for text in ("Ann took 9, Bo took 18", "Ann: 26 → 15", "Bo: 26 → 37")
    )


@pytest.mark.parametrize(
    ("mine", "late_ms", "verdict"),
    [
        ("8S, 2D,,,", 550, ("8S", "stale")),
        ("8S, 2D,,,", 790, ("8S", "stale")),
        ("8S, 2D,,,", 810, ("Fumble", None)),
        ("? 8S, 8D,,,", 390, ("8S", "stale")),
        ("? 8S, 8D,,,", 410, ("8S", None)),
    ],
)
def test_a_late_key_is_forgiven_for_longer_than_it_holds_back_a_useful_merge(mine, late_ms, verdict):
    match = Match(position(mine, "7H, KS", "6D, 4D, QD,,"), one_way_ms=0)
    match.guest.presses("a", after_ms=100)
    match.host.presses("a", after_ms=100 + late_ms)
    match.wait(1000)
    assert match.verdicts[1:] == [(0, *verdict)]


def test_a_lock_shows_on_every_card_with_a_bar_that_runs_out():
    match, bars = after(dealt("race"), "s"), []
    assert match.host.screen.count("fumble!") == 5
    for _ in range(4):
        bars.append(match.host.screen.split("\n")[22][10:19].count("█"))
        match.wait(150)
    assert (bars, "fumble" in match.host.screen) == ([8, 5, 2, 0], False)
