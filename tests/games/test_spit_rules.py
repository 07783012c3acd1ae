from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from spitnet.games.racing.cards import DECK
from spitnet.games.racing.reach import fits
from spitnet.games.racing.rules import plays
from spitnet.games.racing.state import Phase, Play, Ready
from spitnet.games.spit.game import SPIT
from spitnet.games.spit.lessons import position
from spitnet.games.spit.moves import is_stuck, shifts
from spitnet.games.spit.rounds import dealt_side, layout_cards
from spitnet.games.spit.state import Choose, Pile, Shift, Side, SpitState, all_cards
from spitnet.netcode.interface import Rejection
from spitnet.rules.game import HIDDEN
from tests.support import dealt


def run_on(table):
    while SPIT.due(table) is not None:
        table = SPIT.advance(table, Random(0))
    return table


def both_ready(table):
    return run_on(SPIT.apply(SPIT.apply(table, 0, Ready()), 1, Ready()))


def side(layout, stock="", centre="", dealt=26):
    piles = [tuple(pile.split()) for pile in (layout + ",,,,").split(",")[:5]]
    return Side(
        layout=tuple(Pile(pile[:-1], pile[-1:]) for pile in piles),
        stock=tuple(stock.split()),
        centre=tuple(centre.split()),
        dealt=dealt,
    )


def racing(left, right, **more):
    return SpitState(phase=Phase.RACE, sides=(left, right), **{"round": 1} | more)


def hands(table):
    return [" ".join(layout_cards(each) + each.stock) for each in table.sides]


def test_a_hand_is_dealt_pile_by_pile_with_the_last_card_of_each_face_up():
    dealt_out = dealt_side(DECK[:26], ready=False)
    assert dealt_out.layout[:3] == (Pile((), ("AS",)), Pile(("2S",), ("3S",)), Pile(("4S", "5S"), ("6S",)))
    assert [len(pile.down) for pile in dealt_out.layout] == [0, 1, 2, 3, 4]
    assert dealt_out.stock == DECK[15:26]


@pytest.mark.parametrize(
    ("cards", "sizes"), [(12, [1, 2, 3, 4, 2]), (2, [1, 1, 0, 0, 0]), (15, [1, 2, 3, 4, 5])]
)
def test_a_short_hand_fills_piles_from_the_left_and_has_no_stock(cards, sizes):
    short = dealt_side(DECK[:cards], ready=False)
    assert [len(pile.down + pile.up) for pile in short.layout] == sizes
    assert short.stock == ()


def test_each_spits_on_their_own_side_and_nothing_moves_before():
    waiting = SPIT.advance(dealt("race"), Random(0))
    assert SPIT.apply(waiting, 0, Shift(1, 0, "8S", 1, "2H")) is Rejection.NOT_NOW
    assert [each.centre for each in run_on(waiting).sides] == [("7H",), ("KC",)]


def test_a_play_is_one_rank_away_and_the_ace_joins_both_ends():
    assert {card[0] for card in fits(None, 0)["AS"]} == {"K", "2"}
    table = position("QD, KD, AD, 2D, 3D", "JH, 7S")
    for pile, (onto, card) in enumerate(
        zip(["JH", "QD", "KD", "AD", "2D"], ["QD", "KD", "AD", "2D", "3D"], strict=True)
    ):
        table = SPIT.apply(table, 0, Play(1, pile, card, 0, onto))
    assert table.sides[0].centre == ("JH", "QD", "KD", "AD", "2D", "3D")


@pytest.mark.parametrize(
    "play", [Play(1, 0, "7D", 0, "7H"), Play(1, 1, "9D", 0, "7H"), Play(1, 1, "8D", 0, "7H")]
)
def test_the_same_rank_two_ranks_away_and_a_buried_card_do_not_play(play):
    assert SPIT.apply(position("7D, 8D 9D,,,", "7H, KS"), 0, play) is Rejection.ILLEGAL


def test_an_uncovered_card_turns_up_by_itself_but_a_view_shows_its_back():
    table, play = position("2D 4D 8S,,,,", "KS, 7H"), Play(1, 0, "8S", 1, "7H")
    assert SPIT.apply(table, 0, play).sides[0].layout[0] == Pile(("2D",), ("4D",))
    assert SPIT.apply(SPIT.view(table, 0), 0, play).sides[0].layout[0] == Pile((HIDDEN,), (HIDDEN,))


def test_merges_and_gap_moves_carry_every_face_up_card_in_order_and_a_play_takes_one():
    table = SPIT.apply(position("2D 5S, 3D 5H,,,", "4S, KS"), 0, Shift(1, 0, "5S", 1, "5H"))
    assert table.sides[0].layout[:2] == (Pile((), ("2D",)), Pile(("3D",), ("5H", "5S")))
    table = SPIT.apply(table, 0, Shift(1, 1, "5S", 4, None))
    assert table.sides[0].layout[4] == Pile((), ("5H", "5S"))
    assert SPIT.apply(table, 0, Play(1, 4, "5S", 0, "4S")).sides[0].layout[4] == Pile((), ("5H",))


@pytest.mark.parametrize(
    "shift", [Shift(1, 0, "5S", 1, "6H"), Shift(1, 0, "5S", 1, None), Shift(1, 0, "5S", 0, "5S")]
)
def test_a_pile_cannot_move_on_to_another_rank_or_itself(shift):
    assert SPIT.apply(position("5S, 6H,,,", "TS, KS"), 0, shift) is Rejection.ILLEGAL


@pytest.mark.parametrize(
    ("layout", "stuck"),
    [
        ("5S, 5H, 2D, 3D, 4D", True),  # nothing is face down, so the merge is of no use
        ("5S, 5H, 2D, 3D, ? 4D", False),
        ("5S, , 2D, 3D, 4D", True),
        ("5S, , 2D, 3D, ? 4D", False),
        ("? 5S, ? 6H, 2D, 3D, 4D", True),
        ("5S, 8H, 2D, 3D, 4D", False),
    ],
)
def test_stuck_means_no_play_and_no_useful_move(layout, stuck):
    assert is_stuck(position(layout, "9H, 9C"), 0) is stuck


def test_a_useless_merge_is_legal_and_leaves_the_table_stuck():
    table = run_on(racing(side("5S, 5H", "2C", "9H"), side("2D", "3C", "9C")))
    assert SPIT.apply(table, 0, Shift(1, 0, "5S", 1, "5H")).phase is table.phase is Phase.STUCK


def test_nobody_spits_until_both_are_stuck_and_both_have_pressed():
    assert SPIT.apply(run_on(dealt("merge")), 1, Ready()) is Rejection.NOT_NOW
    table = run_on(dealt("stuck"))
    assert SPIT.due(SPIT.apply(table, 0, Ready())) is None
    assert SPIT.due(SPIT.apply(SPIT.apply(table, 0, Ready()), 1, Ready())) == 600_000
    assert [each.centre for each in both_ready(table).sides] == [("7H", "7S"), ("7C", "7D")]


def test_with_one_stock_empty_the_other_player_spits_alone():
    table = both_ready(run_on(racing(side("5S", "", "9H"), side("2D", "3C", "9C"))))
    assert [each.centre for each in table.sides] == [("9H",), ("9C", "3C")]


def test_new_hands_are_stock_then_pile_bottom_first_then_layout_with_no_shuffle():
    table = run_on(racing(side("", "2C 3C", "7H 8H 9H"), side("4D 5D,, 6D", "KC", "JS QS")))
    assert (table.phase, table.first) == (Phase.CHOOSE, 0)
    assert SPIT.apply(table, 1, Choose(0)) is Rejection.NOT_NOW
    assert hands(run_on(SPIT.apply(table, 0, Choose(1)))) == ["2C 3C JS QS", "KC 7H 8H 9H 4D 5D 6D"]


def test_piles_cannot_be_counted():
    def seen(count):
        return SPIT.view(position("8S,,,,", "? " * count + "7H, KS"), 0).sides[0].centre

    assert seen(7) == seen(9) != seen(15)


def test_in_a_blocked_round_the_player_with_fewer_layout_cards_chooses():
    table = run_on(racing(side("5S, 2H", "", "9H"), side("2D", "", "9C")))
    assert (table.phase, table.first) == (Phase.CHOOSE, 1)


def test_in_a_tied_blocked_round_each_takes_their_own_side():
    assert hands(run_on(racing(side("5S", "", "9H"), side("2D", "", "9C")))) == ["9H 5S", "9C 2D"]


def test_hands_are_shuffled_only_after_a_round_without_a_play():
    table = racing(side("5S", "", " ".join(DECK[13:22])), side("2D", "", "9C"), shuffle=True)
    in_order = [*DECK[13:22], "5S"]
    shuffled = hands(run_on(table))[0].split()
    assert shuffled != in_order
    assert sorted(shuffled) == sorted(in_order)
    started = run_on(dealt("race"))
    assert started.shuffle
    assert not SPIT.apply(started, 0, plays(started, 0)[0]).shuffle


def test_a_player_without_a_stock_faces_one_pile_and_wins_by_going_out():
    table = run_on(dealt("match-point"))
    assert [each.centre for each in table.sides] == [(), ("7H",)]
    assert SPIT.apply(table, 0, Play(1, 0, "8S", 0, "7H")) is Rejection.ILLEGAL
    assert SPIT.winner(run_on(SPIT.apply(table, 0, Play(1, 0, "8S", 1, "7H")))) == 0


@pytest.mark.parametrize(
    ("stockless", "layout", "stock", "new_hands"),
    [
        ("5S", "", "KC", ["9H 9C 5S", "KC"]),  # the player with the stock went out
        ("5S", "2D, 3D", "", ["5S", "9H 9C 2D 3D"]),  # blocked: fewer takes nothing
        ("5S, 4S", "2D", "", ["9H 9C 5S 4S", "2D"]),
        ("5S", "2D", "", ["5S", "9H 9C 2D"]),  # tied: whoever had the stock takes it
    ],
)
def test_who_takes_the_only_centre_pile(stockless, layout, stock, new_hands):
    assert (
        hands(run_on(racing(side(stockless, dealt=10), side(layout, stock, "9H 9C", dealt=42)))) == new_hands
    )


def test_an_empty_new_hand_wins_even_for_the_player_who_had_the_stock():
    assert SPIT.winner(run_on(racing(side("5S", dealt=10), side("", "", "9H", dealt=42)))) == 1


def test_nobody_wins_a_two_pile_round():
    table = run_on(SPIT.apply(run_on(racing(side("", "", "9H"), side("2D", "", "9C"))), 0, Choose(0)))
    assert (SPIT.winner(table), hands(table)[0]) == (None, "9H")


@pytest.mark.parametrize(
    ("round_", "centre", "winner"), [(1, "8C 9C", None), (2, "8C 9C", 0), (2, "9C", None), (3, "8C 9C", 0)]
)
def test_a_short_match_goes_to_the_smaller_hand_and_a_tie_plays_on(round_, centre, winner):
    table = racing(side("5S", "", "9H"), side("2D", "", centre), round=round_, rounds=2)
    assert SPIT.winner(run_on(table)) == winner


def test_a_play_from_another_round_is_refused():
    table = replace(position("8S,,,,", "7H, KS"), round=2)
    assert SPIT.apply(table, 0, Play(1, 0, "8S", 0, "7H")) is Rejection.NOT_NOW


@settings(max_examples=40)
@given(seed=st.integers(), split=st.integers(1, 51))
def test_every_match_ends_with_52_cards_throughout(seed, split):
    rng = Random(seed)
    deck = tuple(rng.sample(DECK, 52))
    table = SPIT.opening({"deal": (deck[:split], deck[split:])})
    for _ in range(100_000):
        assert sorted(all_cards(table)) == sorted(DECK)
        assert SPIT.is_possible(table)
        assert SPIT.is_possible(SPIT.view(table, 0))
        seat = rng.randrange(2)
        idle_moves = (
            shifts(table, seat, rng.randrange(5)) if table.phase is Phase.RACE and rng.random() < 0.1 else []
        )
        if SPIT.winner(table) is not None:
            return
        if SPIT.due(table) is not None:
            table = SPIT.advance(table, rng)
        elif (
            move := rng.choice(idle_moves)
            if idle_moves
            else SPIT.strategy(SPIT.view(table, seat), seat, 1, rng)
        ):
            table = SPIT.apply(table, seat, move)
    pytest.fail("the match went on for ever")
