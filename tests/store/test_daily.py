from datetime import date

import pytest
from msgspec.structs import replace

from spitnet.games.registry import GAMES, daily_round
from spitnet.protocol.record import read_record
from spitnet.store import daily, statistics
from tests.support import finished_record

DAY = date(2026, 3, 1)


def record_of(game="spit", **start):
    record = read_record(finished_record(game), GAMES, "")
    return replace(record, start=replace(record.start, **start))


def table(home, day=DAY, is_practice=False):
    return daily.DailyTable(home, day, daily_round().margin, is_practice=is_practice)


def test_a_days_deal_never_changes():
    first, second = daily_round().options("2026-03-01")["deal"]
    assert " ".join(first[:8] + second[-2:]) == "9C 2D 4S 3S 9D 5C 8H KS TD 7S"
    assert daily_round().options("2026-03-02")["deal"][0][:8] != first[:8]


def test_of_two_windows_the_one_that_deals_first_counts(tmp_path):
    early, late = (record_of(fixed="deal", match_id=name) for name in (b"early", b"late"))
    one, other = table(tmp_path), table(tmp_path)
    one.begin(early)
    other.begin(late)
    other.finish(late)
    assert (other.to_share()[1], daily.days_played(tmp_path)) == (None, set())
    one.finish(early)
    one.begin(late)  # a rematch
    one.finish(replace(late, resigned={0: 1}))
    result, run = one.to_share()
    assert (result.margin, result.won, run) == (52, early.winner == 0, 1)
    assert table(tmp_path).to_share() == (result, 1)


def test_a_try_that_a_bot_or_a_slower_clock_finishes_is_spent(tmp_path):
    record = record_of(fixed="deal")
    table(tmp_path).begin(record)
    table(tmp_path, is_practice=True).finish(record)
    assert (daily.days_played(tmp_path), table(tmp_path).is_practice(b"another")) == (set(), True)


@pytest.mark.parametrize(("today", "run"), [(2, 3), (3, 3), (4, 3), (5, 0), (6, 1), (8, 1), (9, 0)])
def test_a_run_lasts_until_a_whole_day_is_missed(tmp_path, today, run):
    for day in 1, 2, 3, 7:
        table(tmp_path, DAY.replace(day=day)).finish(record_of(fixed="deal"))
    (tmp_path / "daily" / "2026-03-04.json").write_text("{")
    (tmp_path / "daily" / "copy.json").write_text("")
    assert daily.summary(tmp_path, DAY.replace(day=today)) == {"run": run, "longest_run": 3, "days": 4}


def test_a_level_is_beaten_only_without_help(tmp_path):
    for level, start, is_practice in (
        (1, {}, False),
        (2, {"fixed": "seed"}, False),
        (3, {}, True),
        (None, {}, False),
    ):
        record = replace(record_of(match_id=bytes([level or 0]), **start), levels=(level, level))
        statistics.add(tmp_path, record, record.winner, "Ann", {}, is_practice=is_practice)
        statistics.add(tmp_path, record, 1 - record.winner, "Bo", {})
    assert [statistics.levels_beaten(tmp_path, name) for name in ("Ann", "Bo")] == [{("spit", 1)}, set()]
