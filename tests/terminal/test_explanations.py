"""The screens say why."""

import re

import pytest
from msgspec.structs import replace

from spitnet.games.racing.controls import TapPile
from spitnet.games.racing.state import Phase
from spitnet.games.registry import words_in
from spitnet.games.speed.game import SPEED
from spitnet.games.speed.screen import reason as speed_reason
from spitnet.games.speed.state import Side
from spitnet.games.spit.game import SPIT
from spitnet.games.spit.lessons import position
from spitnet.player.keymap import SPACE
from tests.games import test_slap as slap
from tests.games.test_mudpig_controls import type_in
from tests.host.room import Roomful
from tests.support import ENGLISH, Match, dealt, text_of


def last_round(left_pile):
    """Ann goes out with one play. Each has a stock of 5, and Bo has two cards in his layout."""
    table = position(
        "8S,,,,", "? " * (left_pile - 2) + "7H, " + "? " * (39 - left_pile) + "KS", "3D, 2S,,,", stock=5
    )
    match = Match(replace(table, rounds=table.round))
    type_in(match, match.host, "a")
    match.wait(1000)
    type_in(match, match.host, "a", SPACE)
    return match


def test_a_short_match_shows_the_hands_that_decided_it():
    assert all("The smaller hand wins: 15 cards to 37" in player.screen for player in last_round(10).players)


def test_a_tie_says_why_it_plays_on():
    assert re.search("A tie at 26 cards(?s:.*)one more round(?s:.*)press Space", last_round(21).guest.screen)


def test_a_match_that_was_played_out_has_a_reason_and_a_resigned_one_has_none():
    room = Roomful("Bo")
    room.start()
    room.press("Ann", "a")
    room.wait(2)
    assert "First to shed every card" in room["Bo"].screen
    room.start()
    room.resign("Bo")
    assert ("Bo resigned" in room["Ann"].screen, "First to" in room["Ann"].screen) == (True, False)


@pytest.mark.parametrize(
    ("least", "reason"), [(0, "Out of cards first, by 4"), (2, "Blocked, so fewer cards wins: 2 to 4")]
)
def test_speed_says_by_how_much(least, reason):
    sides = tuple(Side(stock=(), centre=(), hand=("?",) * held + (None,) * (5 - held)) for held in (4, least))
    assert speed_reason(ENGLISH.words, replace(SPEED.opening({}), sides=sides)) == reason


@pytest.mark.parametrize(("key", "why"), [("s", "2♥ doesn't fit"), ("x", "2♥ has nowhere")])
def test_a_fumble_says_why_for_longer_than_its_lock_and_until_a_good_move(key, why):
    match = Match(dealt("race"))
    match.host.press(key)
    match.wait(1000)
    assert why in match.host.screen
    match.host.press("a")
    assert why not in match.host.screen


def test_the_lesson_follows_the_handicap_and_spits_mentions_merging():
    match = Match(SPIT.opening({"handicap": "0:4"}), start=False)
    assert ("one higher than a" in match.host.screen, "within two ranks" in match.guest.screen) == (
        True,
        True,
    )
    assert "merges" in match.host.screen
    assert "merges" not in Match(SPEED.opening({}), game=SPEED, start=False).host.screen


def test_speed_has_its_own_chinese_for_the_cards_to_go():
    screen = text_of(Match(SPEED.opening({}), game=SPEED).host.canvas(replace(ENGLISH, words=words_in("zh"))))
    assert ("还要出" in screen, "桌面剩余" in screen) == (True, False)


def test_only_a_player_who_is_not_ready_is_told_to_get_ready():
    room = Roomful("Bo", "Cy")
    room.arrive("Dee", "watch")
    room.start()
    room.resign("Bo")
    room.press("Ann", SPACE)
    assert [name for name in room.machines if "Get ready" in room[name].screen] == ["Cy"]


def test_a_click_on_ones_own_card_is_not_a_slap():
    match = slap.ended()
    slap.until(match, Phase.WAIT)
    click = match.guest.canvas().meaning_at(65, 19)
    match.guest.press(click)
    assert (click.intent, match.guest.table.early) == (TapPile(4, is_key=False), None)
