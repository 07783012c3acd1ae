import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from msgspec.structs import replace

from sim.trials import play_out
from sim.world import World
from spitnet.games.registry import GAMES, words_in
from spitnet.protocol.record import read_record
from spitnet.store import files, statistics
from spitnet.terminal.statistics_text import statistics_lines
from tests.support import FIXTURES, finished_record


def add(number, reaction_ms=500, seat=0, fixed=None):
    record, home = read_record(finished_record("mudpig"), GAMES, ""), files.data_folder()
    record = replace(record, start=replace(record.start, match_id=bytes([number]), fixed=fixed))
    statistics.add(home, record, seat, ("Ann", "Bo")[seat], {"reaction_ms": reaction_ms})
    return {figure for _, figure in statistics.merge(home, record.start.match_id, GAMES["spit"].bests)}


def summary():
    return statistics.summary(files.data_folder(), GAMES)


@pytest.mark.parametrize("fixed", ["deal", "seed"])
def test_a_fixed_deal_counts_as_a_match_but_sets_no_best(fixed):
    assert (add(1, 100, fixed=fixed), summary()["players"][0]["best"]) == (set(), {})
    assert [add(2, 600), add(3, 50, fixed=fixed), add(4, 500)] == [set(), set(), {"reaction_ms"}]
    (ann,) = summary()["players"]
    assert (ann["best"], ann["wins"] + ann["losses"]) == ({"reaction_ms": 500}, 4)


def test_a_best_from_a_fixed_deal_of_the_first_release_gives_way_to_a_real_match():
    shutil.copytree(FIXTURES / "v1/data/spitnet", files.data_folder())
    assert summary()["players"][0]["best"]["reaction_ms"] == 405
    assert (add(1, 900), summary()["players"][0]["best"]) == (set(), {"reaction_ms": 900})


def test_a_personal_best_beats_every_earlier_match_of_that_player():
    bests = [add(1, 500), add(2, 600), add(3, 499), add(4, 300, seat=1)]
    assert bests == [set(), set(), {"reaction_ms"}, set()]
    ann = summary()["players"][1]
    assert (ann["best"], ann["recent_reaction_ms"]) == ({"reaction_ms": 499}, [500, 600, 499])
    assert [(rival["level"], rival["wins"] + rival["losses"]) for rival in ann["opponents"]] == [(4, 3)]
    assert "     600 ms ▃ █ ▃" in statistics_lines(summary(), words_in("en"), is_ascii=False)


def test_matches_that_finish_together_all_count_and_none_twice():
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, range(24)))
    add(0)
    (player,) = summary()["players"]
    assert player["wins"] + player["losses"] == 24


@pytest.mark.parametrize(("handicap", "is_ranked"), [("0:2", False), ("auto", True), (None, True)])
def test_a_handicapped_match_counts_but_sets_no_best(handicap, is_ranked):
    world = World(GAMES["speed"], GAMES["speed"].opening({"handicap": handicap}), seed=1, own=[5], bots=[1])
    play_out(world)
    record = read_record(bytes(world.journal), GAMES, "")
    statistics.add(files.data_folder(), record, record.winner, "Ann", record.figures[record.winner])
    (ann,) = summary()["players"]
    assert (ann["wins"], bool(ann["best"]), bool(ann["quickest_wins"])) == (1, is_ranked, is_ranked)
    assert "Speed" in "".join(statistics_lines(summary(), words_in("en"), False))


def test_wins_with_a_fixed_deal_or_a_handicap_are_shown_apart_and_the_totals_keep_them():
    seat = read_record(finished_record("mudpig"), GAMES, "").winner
    add(1, seat=seat), add(2, seat=seat, fixed="seed"), add(3, seat=seat, fixed="deal")
    (player,) = summary()["players"]
    split = [player["wins"], *(player[kind]["wins"] for kind in ("plain", "handicap", "fixed"))]
    assert (split, player["opponents"][0]["fixed"]) == ([3, 1, 0, 2], {"wins": 2, "losses": 0})
    lines = statistics_lines(summary(), words_in("en"), False)
    assert (lines[0].endswith(": 1 won, 0 lost"), lines[1]) == (True, "  with a fixed deal: 2 won, 0 lost")


@pytest.mark.parametrize("row", ["{", '{"name": 1}', b"\xff", None, 7])
def test_one_bad_row_hides_no_other(row):
    add(1)
    with closing(sqlite3.connect(files.data_folder("statistics.sqlite"))) as database, database:
        database.execute("insert into results values (cast(x'ff' as text), 0, ?)", [row])
    assert add(2, 400) == {"reaction_ms"}
    assert summary()["players"][0]["recent_reaction_ms"] == [500, 400]
