from random import Random

import pytest
from msgspec.structs import replace

from spitnet.games.racing.cards import DECK
from spitnet.games.racing.state import Phase, Play, Ready
from spitnet.games.registry import plugin
from spitnet.games.speed.game import SPEED
from spitnet.games.speed.state import Side, SpeedState, all_cards
from spitnet.netcode.interface import Rejection
from spitnet.player.keymap import SPACE
from spitnet.rules.game import HIDDEN, ONLOOKER, Step
from spitnet.rules.handicap import parse_handicap
from spitnet.text.problem import WrongInput
from tests.support import DEALS, Match, dealt


def side(hand, draw="", stock="", centre=""):
    cards = [None if card == "-" else card for card in [*hand.split(), *"-----"][:5]]
    return Side(
        hand=tuple(cards), draw=tuple(draw.split()), stock=tuple(stock.split()), centre=tuple(centre.split())
    )


def racing(left, right, **more):
    return SpeedState(phase=Phase.RACE, sides=(left, right), round=1, **more)


def run_on(table):
    while SPEED.due(table) is not None and table.winner is None:
        table = SPEED.advance(table, Random(0))
    return table


def both_ready(table):
    return SPEED.apply(SPEED.apply(table, 0, Ready()), 1, Ready())


def test_each_line_of_a_deal_is_a_hand_a_draw_pile_and_a_stock():
    table = run_on(SPEED.opening({"deal": (DECK[:26], DECK[26:])}))
    left = table.sides[0]
    assert (left.hand, left.draw, left.centre, left.stock) == (DECK[:5], DECK[5:20], DECK[20:21], DECK[21:26])
    with pytest.raises(WrongInput, match="uneven"):
        plugin("speed").file_parsers["deal"]((DEALS / "match-point.txt").read_text())


def test_a_slot_refills_by_itself_and_cards_keep_their_slots():
    table = racing(side("2C 8S 9D 4C 5C", "KH", centre="7H"), side("2D", centre="QS"))
    table = SPEED.apply(table, 0, Play(1, 1, "8S", 0, "7H"))
    assert table.sides[0].hand == ("2C", "KH", "9D", "4C", "5C")
    assert SPEED.apply(table, 0, Play(1, 2, "9D", 0, "8S")).sides[0].hand == ("2C", "KH", None, "4C", "5C")
    assert SPEED.apply(table, 0, Play(1, 0, "2C", 0, "8S")) is Rejection.ILLEGAL


def test_a_view_has_only_its_own_hand_and_says_who_is_stuck():
    table = racing(side("8S", stock="3C", centre="7H"), side("2D 3D", centre="QS"))
    assert [each.hand[:3] for each in SPEED.view(table, 1).sides] == [
        (HIDDEN, None, None),
        ("2D", "3D", None),
    ]
    assert [each.stuck for each in SPEED.view(table, 1).sides] == [False, True]
    assert set(all_cards(SPEED.view(table, ONLOOKER))) == {HIDDEN, "7H", "QS"}


def test_with_one_stock_empty_the_other_spits_alone():
    table = run_on(racing(side("2C", centre="7H"), side("2D", stock="3S", centre="QS")))
    assert table.phase is Phase.STUCK
    assert [each.top for each in run_on(both_ready(table)).sides] == ["7H", "3S"]


def test_with_both_empty_each_centre_pile_is_shuffled_into_its_own_stock():
    before = both_ready(run_on(racing(side("2C", centre="3H 9H 7H"), side("2D", centre="JS QS"))))
    after = SPEED.advance(before, Random(0))
    reshuffle, spit = SPEED.report(Step(before, after, 0))
    assert [sorted(stock) for stock in reshuffle["stocks"]] == [["3H", "7H", "9H"], ["JS", "QS"]]
    assert reshuffle["stocks"] == [each.centre + each.stock for each in after.sides]
    assert spit == {"event": "spit", "cards": [stock[0] for stock in reshuffle["stocks"]]}


def test_whoever_is_out_wins_and_a_later_play_has_lost_the_race():
    table = SPEED.apply(
        racing(side("8S", centre="7H"), side("KD", centre="QS")), 1, Play(1, 0, "KD", 1, "QS")
    )
    assert SPEED.apply(table, 0, Play(1, 0, "8S", 0, "7H")) is Rejection.FINISHED
    assert run_on(table).winner == 1


def test_when_no_card_could_ever_be_played_fewer_cards_wins_and_a_tie_is_dealt_again():
    blocked = racing(side("2C 2S", stock="9C", centre="7H"), side("2D", centre="QS"))
    assert run_on(blocked).winner == 1
    assert (
        run_on(
            replace(
                blocked,
                handicap=parse_handicap("4:0"),
                sides=(replace(blocked.sides[0], stock=("4C",)), blocked.sides[1]),
            )
        ).phase
        is Phase.STUCK
    )
    again = run_on(racing(side("2C", centre="7H"), side("2D", centre="QS")))
    assert (again.phase, again.round, sorted(all_cards(again))) == (Phase.READY, 2, sorted(DECK))
    assert again.sides[0].hand != DECK[:5]


def test_a_race_a_fumble_and_no_merge_keys():
    hands = [each.stock for each in dealt("race").sides]
    deal = [(*hand[:15], *hand[16:21], hand[15], *hand[21:]) for hand in hands]
    match = Match(SPEED.opening({"deal": deal}), game=SPEED)
    match.guest.presses("a", after_ms=400)
    match.host.presses("a", after_ms=423)
    match.host.presses("x", SPACE, after_ms=600)
    match.host.presses("f", after_ms=1500)
    match.settle()
    assert match.verdicts == [(1, "6D", None), (0, "8S", "stale"), (0, "Fumble", None)]
    assert "8♠" in match.host.screen
    assert "8♠" not in match.guest.screen
