"""A table's files, on a disk that fails."""

import resource
import sqlite3
import threading

import pytest
from msgspec.structs import replace

from spitnet.app.storage import RETRY_EVERY_US, Filed, Storage
from spitnet.games.registry import GAMES
from spitnet.protocol.record import read_record
from spitnet.protocol.writes import Append, Debt, Finished, Log
from spitnet.store import files, owed, records, statistics
from spitnet.store.journal import Journal
from spitnet.store.records import RecordFile
from tests.faults.machines import full_disk
from tests.store.test_journal import HOSTING, LOG, MATCH, entry_ends, latest
from tests.support import finished_record

RECORD = finished_record()
HALF = entry_ends()[5]
PERSON = read_record(finished_record(level=None), GAMES, "")
DEBT = Debt(MATCH, 1, b"secret", "Ann")


@pytest.fixture
def home():
    return files.data_folder()


def hosting(home, data, record_file=None):
    storage = Storage(home, record_file, journal=Journal.begin(home, HOSTING))
    storage.keep_time(0)
    storage.write([Log(LOG, is_whole=True), Append(MATCH, data, is_first=True)])
    return storage


@pytest.fixture
def storage(home):
    return hosting(home, RECORD[:HALF])


def test_moves_a_minute_is_in_the_json_but_is_never_starred(home):
    def quicker(by):
        steps = [replace(step, at=step.at // by, stamp=step.stamp // by) for step in PERSON.steps]
        return replace(PERSON, steps=steps, start=replace(PERSON.start, match_id=bytes([by])))

    news = []
    for record in quicker(1), quicker(2):
        (storage := Storage(home)).report_to(news.append)
        storage.write([Finished(record, {0: "Ann"})])
        storage.close()
    assert news[-1].bests == {(0, "reaction_ms")}
    assert statistics.summary(home, GAMES)["players"][0]["best"].keys() == {"reaction_ms", "moves_per_minute"}


def ending(names):
    return [Append(MATCH, RECORD[HALF:]), Finished(read_record(RECORD, GAMES, ""), names), DEBT]


def warnings(storage):
    storage.report_to((reports := []).append)
    return [news.key for news in reports if not isinstance(news, Filed)]


def write_half_an_entry(storage, home):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    size = next(home.glob("unfinished/*/*.spitnet")).stat().st_size
    resource.setrlimit(resource.RLIMIT_FSIZE, (size + 7, limits[1]))
    try:
        for start, end in zip(entry_ends()[5:8], entry_ends()[6:9], strict=True):
            storage.write([Append(MATCH, RECORD[start:end])])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_disk_that_fills_gives_one_warning_and_leaves_a_readable_journal(storage, home):
    write_half_an_entry(storage, home)
    with full_disk():
        storage.close()
    assert warnings(storage) == ["disk.failed"]
    assert latest().read(GAMES).records[MATCH].data == RECORD[:HALF]


def test_a_journal_catches_up_when_the_disk_has_room_again(storage, home):
    write_half_an_entry(storage, home)
    storage.keep_time(RETRY_EVERY_US)
    assert records.load(next(home.glob("unfinished/*/*.spitnet")), GAMES).data == RECORD[: entry_ends()[8]]


def test_a_match_that_finished_on_a_full_disk_cannot_be_played_again(storage, home):
    with full_disk():
        storage.write(ending({0: "Ann"}))
        storage.close()
    assert latest().read(GAMES).records == {}


def test_its_record_and_its_debt_are_kept_if_room_is_made_in_time(storage, home):
    with full_disk():
        storage.write(ending({0: "Ann"}))
    storage.close()
    assert owed.load(home) == {DEBT: RECORD}
    assert records.kept(home)[0].read_bytes() == latest().read(GAMES).records[MATCH].data == RECORD


def test_a_record_file_that_fails_has_its_own_warning_and_spares_the_journal(tmp_path, home):
    storage = hosting(home, RECORD, RecordFile(tmp_path / "gone" / "match"))
    storage.close()
    assert warnings(storage) == ["disk.record_failed"]
    assert latest().read(GAMES).records[MATCH].data == RECORD


def test_a_locked_database_holds_up_no_table_and_loses_no_row(home, monkeypatch):
    home.mkdir(parents=True)
    threads, connect = [], sqlite3.connect
    other = connect(home / "statistics.sqlite", isolation_level=None)
    other.execute("begin exclusive")

    def noting_the_thread(*arguments, **options):
        threads.append(threading.current_thread())
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", noting_the_thread)
    storage = Storage(home)
    storage.write([Finished(PERSON, {1: "pi"})])
    storage.close()
    assert len(threads) == 1
    assert threading.current_thread() not in threads
    other.close()
    before = statistics.summary(home, GAMES)
    statistics.merge(home, b"", GAMES["spit"].bests)
    assert [(player["name"], player["wins"] + player["losses"]) for player in before["players"]] == [
        ("pi", 1)
    ]
    assert (statistics.summary(home, GAMES), list(home.glob("statistics.pending/*"))) == (before, [])


def test_a_host_who_only_watched_keeps_the_replay_but_has_no_statistics(storage, home):
    storage.write(ending({}))
    storage.close()
    assert (records.kept(home)[0].read_bytes(), statistics.summary(home, GAMES)["players"]) == (RECORD, [])
