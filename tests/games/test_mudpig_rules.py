from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.mudpig.invariants import has_every_card_once, keeps_secrets
from spitnet.games.mudpig.state import DECK, Discard, Holding, Phase, PigState, Play
from spitnet.games.mudpig.turns import circuit, pass_turn
from spitnet.games.registry import GAMES, options_of
from spitnet.netcode.interface import Rejection
from spitnet.protocol.record import events, read_record
from spitnet.rules.game import HIDDEN
from tests.support import finished_record

ORDERS = pytest.mark.parametrize("order", ["clockwise", "fewest-last"])


def table_of(*holdings, mode="classic", order="clockwise", first=0):
    """Each holding is a hand, and perhaps a slash and a deck."""
    parts = [[tuple(cards.split()) for cards in f"{holding}/".split("/")[:2]] for holding in holdings]
    held = tuple(Holding((*hand, None, None, None)[:4], deck) for hand, deck in parts)
    return pass_turn(PigState(mode, order, 1, held, Phase.TURN, hand=1, first=first))


def play(table, card, **named):
    return MUD_PIG.apply(table, table.turn, Play(table.holdings[table.turn].hand.index(card), card, **named))


def discard(table, card):
    return MUD_PIG.apply(table, table.turn, Discard(table.holdings[table.turn].hand.index(card), card))


def advance(table):
    return MUD_PIG.advance(table, Random(0))


def test_a_deck_and_a_deal():
    assert sorted(DECK) == sorted(["R", "Y", "G"] * 3 + ["RP", "YP", "GP", "BP", "BP"])
    for mode, to_go, hands in ("classic", 4, 3), ("full", 14, 1):
        table = advance(MUD_PIG.opening({"players": 3, "mode": mode}))
        assert ([held.to_go for held in table.holdings], table.hands, table.turn) == (
            [to_go] * 3,
            hands,
            table.first,
        )


def test_the_leader_plays_anything_and_the_next_must_follow_if_they_can():
    table = play(table_of("R Y", "Y R G", "G G"), "R")
    assert play(table, "Y") is discard(table, "Y") is Rejection.ILLEGAL
    assert play(table, "R").turn == 2


def test_a_black_pig_must_be_played_rather_than_discard_and_names_the_colour():
    table = play(table_of("R Y", "BP G"), "R")
    assert discard(table, "G") is play(table, "BP") is Rejection.ILLEGAL
    assert play(table, "BP", colour="G").colour == "G"


def test_a_move_out_of_turn_is_rejected():
    assert MUD_PIG.apply(table_of("R Y", "R G"), 1, Play(0, "R")) is Rejection.NOT_NOW


def test_a_discard_leaves_a_classic_game_has_no_effect_and_keeps_the_colour():
    table = discard(play(table_of("G Y", "RP Y", "G G"), "G"), "RP")
    assert (table.turn, table.colour, table.holdings[1].to_go) == (2, "G", 1)


def test_in_full_a_hand_refills_in_place_and_a_discard_goes_under_the_deck():
    table = play(table_of("Y G Y Y/R BP", "R R R Y/YP RP", mode="full"), "G")
    assert table.holdings[0].hand == ("Y", "R", "Y", "Y")
    assert discard(table, "Y").holdings[1] == Holding(("R", "R", "R", "YP"), ("RP", "Y"))


def test_in_full_a_discard_with_an_empty_deck_comes_straight_back():
    table = discard(play(table_of("G G", "R", mode="full"), "G"), "R")
    assert (table.phase, table.holdings[1].hand[0]) == (Phase.TURN, "R")


@ORDERS
def test_a_red_pig_skips_the_next_player(order):
    assert play(table_of("RP Y Y", "R R R", "R R R", order=order), "RP").turn == 2


@ORDERS
def test_a_yellow_pig_makes_the_next_player_play_two(order):
    table = play(play(table_of("YP G G", "Y Y G", "Y Y Y", order=order), "YP"), "Y")
    assert table.turn == 1
    assert (play(table, "Y").turn, play(table, "Y").owed) == (2, 1)


@ORDERS
def test_a_green_pig_takes_a_random_card_out_of_the_game(order):
    table = table_of("GP Y Y Y/R", "G G G G/R", "R Y G BP/RP", mode="full", order=order)
    assert (
        play(table, "GP") is play(table, "GP", target=0) is play(table, "GP", target=3) is Rejection.ILLEGAL
    )
    waiting = play(table, "GP", target=2)
    outcomes = [MUD_PIG.advance(waiting, Random(seed)) for seed in range(40)]
    assert {after.holdings[2].gone for after in outcomes} == {("R",), ("Y",), ("G",), ("BP",)}
    assert {(after.turn, after.holdings[2].to_go, "RP" in after.holdings[2].hand) for after in outcomes} == {
        (1, 4, True)
    }


@ORDERS
def test_a_black_pig_changes_the_colour_for_the_next_player(order):
    table = play(table_of("BP R R", "R Y Y", order=order), "BP", colour="Y")
    assert (play(table, "R"), play(table, "Y").colour) == (Rejection.ILLEGAL, "Y")


def test_the_first_owed_play_that_cannot_be_made_is_one_discard_and_ends_the_turn():
    table = discard(play(table_of("YP G", "R R R", "Y Y"), "YP"), "R")
    assert (table.turn, table.holdings[1].to_go, table.owed) == (2, 2, 1)


def test_a_pig_in_a_turn_of_two_strikes_when_the_turn_ends_but_a_green_one_at_once():
    table = play(table_of("YP G", "YP Y BP GP", "Y Y Y"), "YP")
    assert (play(table, "YP").turn, play(table, "YP").owed) == (1, 1)
    assert (play(play(table, "YP"), "Y").turn, play(play(table, "YP"), "Y").owed) == (2, 2)
    assert advance(play(play(table, "BP", colour="G"), "GP", target=2)).holdings[2].to_go == 2
    red = play(play(play(table_of("YP G", "BP RP G", "R R"), "YP"), "BP", colour="R"), "RP")
    assert red.turn == 0


def test_the_top_cards_player_leads_afresh_only_after_somebody_failed_to_follow():
    assert discard(play(table_of("R Y", "G G"), "R"), "G").colour is None
    skipped = play(table_of("RP Y Y", "R R"), "RP")
    assert (skipped.turn, skipped.colour) == (0, "R")
    assert play(discard(play(table_of("R Y", "G G", "R R"), "R"), "G"), "R").colour == "R"


def test_ones_own_discard_counts_toward_leading_afresh():
    table = discard(play(play(table_of("YP RP R", "Y G G G"), "YP"), "Y"), "G")
    assert discard(table, "R").colour is None


def test_a_player_wins_however_the_last_card_left_and_a_winning_pig_does_nothing():
    for won, winner in (
        (play(table_of("GP", "R"), "GP"), 0),
        (play(table_of("BP", "R"), "BP"), 0),
        (discard(play(table_of("G G", "R"), "G"), "R"), 1),
        (advance(play(table_of("GP G", "R"), "GP", target=1)), 1),
    ):
        assert MUD_PIG.winner(advance(won)) == winner


def test_fewest_last_puts_a_last_card_first_then_most_to_fewest_with_ties_clockwise():
    assert circuit(table_of("R R", "R", "R R R R", "R R", "R/R R", order="fewest-last", first=3)) == (
        1,
        2,
        4,
        3,
        0,
    )


def test_fewest_last_fixes_the_order_as_a_circuit_starts():
    table = table_of("GP G G G", "G G G", "G G", order="fewest-last")
    assert advance(play(table, "GP", target=2)).turn == 1


@pytest.mark.parametrize(("pig", "card", "turn", "owed"), [("RP", "R", 1, 1), ("YP", "Y", 0, 2)])
def test_a_pig_passes_over_its_own_player_to_the_next_circuit(pig, card, turn, owed):
    table = table_of(f"{card} G G G/G", f"{card} G G G", f"{pig} {card} G", mode="full", order="fewest-last")
    table = replace(table, holdings=(*table.holdings[:2], Holding((pig, card, None, None))))
    own_turn = play(play(play(table, card), card), pig)
    assert (own_turn.turn, own_turn.owed) == (2, 1)
    longer = replace(own_turn, holdings=(*own_turn.holdings[:2], Holding((card, "G", None, None))))
    assert (play(longer, card).turn, play(longer, card).owed) == (turn, owed)


def test_the_lead_moves_on_every_hand_is_played_and_a_tie_plays_on():
    def after_hand(hand, *wins):
        holdings = tuple(Holding(won=won) for won in wins)
        return advance(PigState("classic", "clockwise", 3, holdings, Phase.WON, hand=hand, first=2))

    assert (after_hand(2, 2, 0, 0).hand, after_hand(2, 2, 0, 0).first) == (3, 0)
    assert (after_hand(3, 1, 1, 1).hand, after_hand(4, 1, 2, 1).winner) == (4, 1)
    assert {MUD_PIG.advance(MUD_PIG.opening({"players": 3}), Random(seed)).first for seed in range(30)} == {
        0,
        1,
        2,
    }


def test_a_predicted_refill_is_a_card_back():
    table = MUD_PIG.view(table_of("R Y Y Y/BP", "R R R R", mode="full"), 0)
    assert play(table, "R").holdings[0].hand[0] == HIDDEN


def test_the_json_events():
    lines = list(events(read_record(finished_record("mudpig"), GAMES, "")))
    assert lines[0].items() >= {"game": "mudpig", "mode": "classic", "order": "clockwise", "hands": 2}.items()
    assert [sorted(deck) for deck in lines[1]["decks"]] == [sorted(DECK)] * 2
    assert lines[2]["seat"] == lines[1]["first"]
    assert lines[2]["card"] in lines[1]["decks"][lines[1]["first"]][:4]
    assert [line["event"] for line in lines[-2:]] == ["hand", "end"]


@settings(max_examples=80)
@given(
    st.integers(),
    st.fixed_dictionaries(
        {name: st.sampled_from(options_of("mudpig")[name].menu) for name in ("players", "mode", "order")}
    ),
)
def test_every_hand_ends_with_no_card_lost_made_or_shown(seed, options):
    rng, table = Random(seed), MUD_PIG.opening(options)
    for _ in range(20_000):
        view = MUD_PIG.view(table, table.turn)
        assert has_every_card_once(table)
        assert keeps_secrets(view, table.turn)
        assert MUD_PIG.is_possible(view)
        if MUD_PIG.winner(table) is not None:
            return
        if MUD_PIG.due(table) is None:
            table = MUD_PIG.apply(
                table, table.turn, MUD_PIG.strategy(view, table.turn, rng.randint(1, 5), rng)
            )
        else:
            table = MUD_PIG.advance(table, rng)
    pytest.fail("the match went on for ever")
