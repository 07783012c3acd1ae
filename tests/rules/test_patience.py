from spitnet.rules.patience import Patience

S = 10**6


def running(grace=()):
    patience = Patience()
    patience.run(0, True, dict(grace))
    return patience


def forfeit_after(patience, *stops):
    """When seat 0 forfeits, if it stops the match again at 1000 s. A stop is a time, and whom to blame."""
    for at, blamed in (*stops, (1000, [0])):
        patience.note_stop(at * S, bool(blamed), blamed)
    return patience.deadlines(2000 * S, [])[0][0] / S - 1000


def test_a_stop_is_charged_once_from_its_start_however_often_it_is_noted():
    assert forfeit_after(running(), (100, [0]), (110, [0, 1]), (115, [0]), (125, [])) == 15


def test_a_stop_is_free_while_nobody_waits_or_within_the_grace():
    idle = Patience()
    idle.note_stop(100 * S, True, [0])
    idle.note_stop(130 * S, False, [])
    idle.run(200 * S, True, {})
    assert forfeit_after(idle) == 20
    assert forfeit_after(running({0: 101 * S}), (100, [0]), (130, [])) == 20
    assert forfeit_after(running({0: 100 * S}), (100, [0]), (130, [])) == 10


def test_those_with_a_move_are_not_looked_for_until_the_countdown():
    movers = iter([0])
    assert running().deadlines(10 * S - 1, movers) == ({}, 10 * S)
    assert running().deadlines(10 * S, movers) == ({0: 20 * S}, 20 * S)
