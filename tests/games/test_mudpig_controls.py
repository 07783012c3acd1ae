import re

import pytest
from msgspec.structs import replace

from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.mudpig.losers import pigs_of_match
from spitnet.games.mudpig.state import DECK, Discard, Play
from spitnet.games.registry import GAMES
from spitnet.player.keymap import BACKSPACE, ESCAPE, SPACE
from spitnet.protocol.record import read_record
from spitnet.rules.game import HIDDEN
from spitnet.rules.room import Move
from tests.games.test_mudpig_rules import table_of
from tests.support import Match, finished_record


def match_of(*holdings, own=1, **options):
    table = table_of(*holdings, **options)

    def made_whole(held):
        rest = list(DECK)
        for card in filter(None, held.hand + held.deck):
            rest.remove(card)
        return replace(held, gone=tuple(rest))

    table = replace(table, holdings=tuple(map(made_whole, table.holdings)))
    return Match(table, game=MUD_PIG, own=own, guests=len(holdings) - own)


def type_in(match, player, *keys):
    for key in keys:
        player.press(key)
        match.wait(200)


def test_a_card_is_drawn_at_once_and_its_refill_comes_from_the_host():
    match = match_of("R Y Y Y/G", "R G G G/BP", mode="full")
    type_in(match, match.host, "1")
    match.guest.press("a")
    assert (match.guest.table.top.seat, match.guest.table.holdings[1].hand[0]) == (1, HIDDEN)
    match.wait(101)
    assert match.guest.table.holdings[1].hand[0] == "BP"


def test_nothing_waits_in_a_game_of_turns():
    match = match_of("R Y", "R G")
    match.host.press("a")
    assert match.verdicts == [(0, "R", None)]


def test_pigs_ask_for_a_colour_or_a_seat_and_backspace_takes_them_back():
    match = match_of("BP GP R", "GP Y", "Y Y")
    type_in(match, match.host, "s", "1")
    assert "another player's seat" in match.host.screen
    type_in(match, match.host, BACKSPACE, "a", "G")
    type_in(match, match.players[1], "a", "3")
    assert [step.action for step in match.steps] == [Play(0, "BP", colour="G"), Play(0, "GP", target=2)]


def test_a_wrong_key_explains_itself_and_the_right_one_works_straight_after():
    match = match_of("R Y", "G R Y", "Y Y")
    type_in(match, match.players[1], "a")
    assert "isn't your turn" in match.players[1].screen
    type_in(match, match.host, "a")
    type_in(match, match.players[1], "a")
    assert "play red or a black pig" in match.players[1].screen
    type_in(match, match.players[1], "s")
    type_in(match, match.players[2], "s")
    assert [step.action for step in match.steps[1:]] == [Play(1, "R"), Discard(1, "Y")]


def test_a_proposal_out_of_turn_is_rejected_and_changes_nothing():
    match = match_of("R Y", "R G")
    before = match.world.room
    match.guest.replica.propose(match.guest.machine.now(), Move(Play(0, "R")))
    type_in(match, match.guest, "m")
    assert (match.verdicts, match.world.room) == ([(1, "R", "not_now")], before)


def test_the_bell_marks_ones_own_turn():
    match = match_of("R Y", "R G")
    assert (match.host.canvas().bell is not None, match.guest.canvas().bell) == (True, None)


def test_at_a_shared_keyboard_no_frame_shows_a_hand_before_its_owner_asks():
    match, frames = match_of("R G G", "Y Y YP", own=2), []
    inspect = match.world.after_step
    match.world.after_step = lambda machine: (inspect(machine), frames.append(match.host.screen))
    type_in(match, match.host, "a")
    assert "Pass to Ann, then Space" in frames[-1]
    assert "GREEN" not in "".join(frames)
    type_in(match, match.host, SPACE)
    assert "GREEN" in frames[-1]
    frames.clear()
    match.host.router.press(match.host.machine.now(), "a")
    frames.append(match.host.screen)  # the predicted frame
    type_in(match, match.host, "s", ESCAPE, ESCAPE)
    match.wait(3500)
    assert "Pass to Bo, then Space" in frames[-1]
    assert not any(word in "".join(frames).lower() for word in ("green", "yellow"))
    type_in(match, match.host, SPACE, "d", SPACE)
    assert "yellow" not in frames[-1].lower()  # nor Bo's discard


@pytest.mark.parametrize(("key", "colour"), list(zip("123ryg", "RYGRYG", strict=True)))
def test_a_digit_names_a_colour_too(key, colour):
    match = match_of("BP R", "Y Y")
    type_in(match, match.host, "a", key)
    assert match.world.room.state.colour == colour


@pytest.mark.parametrize(
    ("hands", "sentence"),
    [(("Y Y", "G G G"), "Cy is the mud pig of this"), (("Y Y", "G G"), "Bo and Cy are the mud pigs of")],
)
def test_whoever_has_most_cards_left_is_the_mud_pig(hands, sentence):
    match = match_of("R", *hands)
    type_in(match, match.host, "a")
    assert all(sentence in player.screen and "MUD PIG" in player.screen for player in match.players)


@pytest.mark.parametrize(
    ("won", "muddied", "left", "verdict"),
    [
        ((2, 0, 1, 1), (0, 0, 3, 1), (2, 4, 9, 5), ([1], "hands")),
        ((4, 0, 0, 0), (0, 1, 3, 2), (0, 9, 8, 9), ([2], "muddied")),
        ((4, 0, 0, 0), (0, 2, 1, 2), (0, 7, 9, 8), ([3], "left")),
        ((4, 0, 0, 0), (0, 2, 1, 2), (0, 8, 9, 8), ([1, 3], "muddied")),
        ((1, 0, 0, 0), (0, 0, 1, 0), (0, 2, 3, 1), ([2], "left")),
        ((1, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0), ([2], "left")),  # an old record has only its last hand
    ],
)
def test_the_matchs_pig_is_by_hands_won_then_hands_as_pig_then_all_cards_left(won, muddied, left, verdict):
    table = table_of("R", "Y Y", "G G G", "R")
    totals = zip(table.holdings, won, muddied, left, strict=True)
    holdings = tuple(
        replace(held, won=won, muddied=muddied, left=left) for held, won, muddied, left in totals
    )
    assert pigs_of_match(MUD_PIG.conceded(replace(table, holdings=holdings), 0)) == verdict


def test_the_totals_run_over_every_hand():
    record = read_record(finished_record("mudpig"), GAMES, "")
    ends = [step.before for step in record.steps if step.before.phase == "won" and step.action is None]
    left = [[end.holdings[seat].to_go for end in ends] for seat in (0, 1)]
    assert len(ends) > 1
    assert [(held.muddied, held.left) for held in record.state.holdings] == [
        (sum(map(bool, each)), sum(each)) for each in left
    ]


def test_the_result_names_the_matchs_pig_and_the_standings_count_pigs():
    match = match_of("R", "Y Y", "G G G")
    type_in(match, match.host, "a")
    match.wait(3500)
    assert "Cy is the mud pig of the match! Most cards left in all." in match.host.screen
    type_in(match, match.host, "s")
    assert re.search(r"streak +pigs\n.*\n +Bo +0 +1 +- +0 .*\n +Cy +0 +1 +- +1 ", match.host.screen)
