import pytest

from spitnet.host.pairs import LONGEST_WAIT_US, Free, pairs, tables
from spitnet.host.standings import Standings
from spitnet.protocol.log import Person, Result


def free(person, wins=0, met=(), last=None, waited_us=0):
    return Free(person, waited_us, wins, set(met), last)


def people(groups):
    return [[each.person for each in group] for group in groups]


def test_the_longest_waiter_meets_the_nearest_in_wins_of_those_not_yet_met():
    waiting = [free(0, 3, met=[1]), free(1, 3), free(2, 0), free(3, 2), free(4, 9)]
    assert people(pairs(waiting, is_everybody=False)) == [[0, 3], [1, 2]]


@pytest.mark.parametrize(
    ("waited_us", "is_everybody", "made"),
    [(LONGEST_WAIT_US - 1, False, []), (LONGEST_WAIT_US, False, [[0, 1]]), (0, True, [[0, 1]])],
)
def test_two_who_have_just_played_wait_for_somebody_else_if_there_is_anybody(waited_us, is_everybody, made):
    two = [free(0, last=b"m", waited_us=waited_us), free(1, last=b"m")]
    assert people(pairs(two, is_everybody=is_everybody)) == made


@pytest.mark.parametrize(
    ("count", "size", "sizes"),
    [(1, 4, []), (2, 4, [2]), (5, 4, [5]), (6, 4, [3, 3]), (9, 4, [4, 5]), (7, 6, [3, 4]), (3, 2, [3])],
)
def test_tables_split_evenly(count, size, sizes):
    made = tables([free(each) for each in range(count)], size, is_everybody=True, are_more_coming=False)
    assert [len(each) for each in made] == sizes


def test_tables_go_by_wins_and_the_leaders_have_the_smaller():
    waiting = [free(each, wins) for each, wins in enumerate([0, 4, 1, 3, 2])]
    assert people(tables(waiting, 2, is_everybody=True, are_more_coming=False)) == [[1, 3], [4, 2, 0]]


def test_a_table_waits_to_fill_and_for_those_at_a_result():
    def made(count, waited_us=0, are_more_coming=False):
        waiting = [free(each, waited_us=waited_us) for each in range(count)]
        return len(tables(waiting, 4, is_everybody=False, are_more_coming=are_more_coming))

    assert [made(3), made(3, LONGEST_WAIT_US), made(4), made(4, are_more_coming=True)] == [0, 1, 1, 0]


def ranked(*results):
    everybody = {each: Person(each, str(each), each) for each in range(7)}
    standings = Standings(is_party=True)
    for winner, loser, *gave_up in results:
        standings.count(Result(b"", (), "", winner, (loser,), tuple(gave_up)), everybody)
    return standings.ranks(everybody.values()), [standings.of(each).wins for each in everybody.values()]


def test_the_ranking_is_by_wins_then_losses_then_whom_they_beat_and_who_has_not_played_is_last():
    assert ranked((0, 1), (1, 2), (3, 4), (5, 2))[0] == {0: 1, 3: 2, 5: 2, 1: 4, 4: 5, 2: 6, 6: 7}


def test_a_second_tab_feeds_one_win_at_most():
    assert ranked((0, 1, 1), (0, 1, 1), (0, 1), (0, 2, 2), (3, 1, 1))[1] == [3, 0, 0, 1, 0, 0, 0]
