import msgpack
import pytest
from msgspec.structs import replace

from spitnet.games.racing import HANDICAP
from spitnet.games.racing.reach import fits
from spitnet.games.spit.lessons import position
from spitnet.games.spit.moves import is_stuck
from spitnet.protocol import wire
from spitnet.rules.handicap import STEPS, Handicap, parse_handicap
from tests.support import Match


def playable_on(top, handicap, seat):
    """The ranks of spades, and of hearts."""
    fitting = fits(parse_handicap(handicap), seat)
    return " ".join("".join(rank for rank in "JQKA23" if top in fitting[rank + suit]) for suit in "SH")


@pytest.mark.parametrize(
    ("step", "helped", "other"),
    [
        (0, "QA QA", "QA QA"),
        (1, "QKA QKA", "QA QA"),
        (2, "JQKA2 JQKA2", "QA QA"),
        (2.5, "QKA QKA", "QA A"),
        (3, "QA QA", "A A"),
        (4, "JQKA2 JQKA2", "A A"),
    ],
)
def test_what_each_may_play_on_the_king_of_spades(step, helped, other):
    assert [playable_on("KS", f"{step}:0", seat) for seat in (0, 1)] == [helped, other]
    assert [playable_on("KS", f"0:{step}", seat) for seat in (0, 1)] == [other, helped]


def test_the_option_offers_every_step_and_auto_walks_them_one_at_a_time():
    walk = [Handicap((4, 0))]
    for _ in range(11):
        walk.append(walk[-1].toward(1))
    assert [each.steps[1] - each.steps[0] for each in walk] == [-4, -3, -2.5, -2, -1, *STEPS, 4]
    assert {parse_handicap(value) for value in HANDICAP.menu[2:]} == set(walk) - {Handicap()}
    assert Handicap((0, 3)).toward(0) == Handicap((0, 2.5))


@pytest.mark.parametrize("steps", [[1, 1], [0, 5], [0, 2.0], [0, -1]])
def test_a_peer_cannot_send_a_handicap_that_does_not_exist(steps):
    with pytest.raises(wire.Malformed):
        wire.unpack(msgpack.packb({"kind": "it", "steps": steps}), {"it": Handicap})


def test_keys_late_keys_being_stuck_and_hints_follow_each_seats_own_rule():
    table = position("6S, 2D, 3D, 4D, TD", "7H, KS", "5C, 9C, 3C, 4C, TC")
    table = replace(table, handicap=Handicap((0, 4)))
    assert [is_stuck(table, seat) for seat in (0, 1)] == [True, False]
    match = Match(table, one_way_ms=0)
    match.wait(3100)
    assert "5♣ on 7♥" in match.guest.screen
    assert all("one up only" in each.screen and "up to two apart" in each.screen for each in match.players)
    match.host.press("a")
    match.guest.press("s")
    match.wait(100)
    assert sorted(match.verdicts) == [(0, "Fumble", None), (1, "9C", None)]

    match = Match(replace(position("8S, 2D,,,", "7H, KS", "5C, 2C,,,"), handicap=Handicap((0, 2))), 0)
    match.host.presses("a", after_ms=100)
    match.guest.presses("a", after_ms=300)
    match.settle()
    assert match.verdicts == [(0, "8S", None), (1, "5C", "stale")]
