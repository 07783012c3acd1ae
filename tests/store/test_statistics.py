from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from spitnet.games.catalogue import GAMES
from spitnet.store import statistics
from spitnet.sync.record import read_record
from spitnet.text.words import Words
from spitnet.ui.figures import statistics_lines
from tests.support import finished_record


def add(number, reaction_ms=500, seat=0):
    record = read_record(finished_record("mudpig"), GAMES, "")
    record = replace(record, start=replace(record.start, match_id=bytes([number])))
    return statistics.add(record, seat, {"reaction_ms": reaction_ms})


def test_a_personal_best_beats_every_earlier_match_of_that_player():
    bests = [add(1, 500), add(2, 600), add(3, 499), add(4, 300, seat=1)]
    assert bests == [set(), set(), {"reaction_ms"}, set()]
    ann = statistics.summary()["players"][1]
    assert (ann["best"], ann["recent_reaction_ms"]) == ({"reaction_ms": 499}, [500, 600, 499])
    assert [(rival["level"], rival["wins"] + rival["losses"]) for rival in ann["opponents"]] == [(4, 3)]
    assert "     600 ms ▃ █ ▃" in statistics_lines(statistics.summary(), Words(), is_ascii=False)


def test_matches_that_finish_together_all_count_and_none_twice():
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, [*range(24), 0, 1]))
    (player,) = statistics.summary()["players"]
    assert player["wins"] + player["losses"] == 24
