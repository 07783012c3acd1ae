import os

import pytest

from spitnet.games.registry import GAMES
from spitnet.protocol.record import read_record
from spitnet.store import records
from spitnet.store.records import RecordFile
from tests.support import finished_record


def pig_matches(count):
    return [read_record(finished_record("mudpig", seed), GAMES, "") for seed in range(count)]


def kept(home):
    return [records.load(path, GAMES).data for path in records.kept(home)]


def test_the_oldest_finished_matches_are_pruned(monkeypatch, tmp_path):
    monkeypatch.setattr(records, "MOST_KEPT", 2)
    matches = pig_matches(3)
    for age, record in enumerate(matches):
        records.keep(tmp_path, record)
        os.utime(records.kept(tmp_path)[0], (age, age))
    assert kept(tmp_path) == [matches[2].data, matches[1].data]


def test_records_dated_in_the_future_make_room_for_new_ones(monkeypatch, tmp_path):
    monkeypatch.setattr(records, "MOST_KEPT", 2)
    matches = pig_matches(4)
    for number, record in enumerate(matches):
        records.keep(tmp_path, record)
        if number < 2:
            os.utime(records.path_of(tmp_path, record), (2**32, 2**32))
    assert set(kept(tmp_path)) == {matches[2].data, matches[3].data}


def test_a_rematch_overwrites_no_record(tmp_path):
    (tmp_path / "match-2.rec").write_bytes(b"precious")
    record_file = RecordFile(tmp_path / "match.rec")
    record_file.check()
    assert not (tmp_path / "match.rec").exists()
    record_file.begin(b"first")
    record_file.begin(b"second")
    found = {path.name: path.read_bytes() for path in tmp_path.glob("*.rec")}
    assert found == {"match.rec": b"first", "match-2.rec": b"precious", "match-3.rec": b"second"}


@pytest.mark.parametrize(("found", "written_to"), [(0, "match.rec"), (1, "match-2.rec")])
def test_a_resumed_match_overwrites_only_its_own_record(tmp_path, found, written_to):
    matches, path = pig_matches(2), tmp_path / "match.rec"
    path.write_bytes(matches[found].data[:900])
    RecordFile.resumed(path, matches[0]).begin(matches[0].data)
    assert (tmp_path / written_to).read_bytes() == matches[0].data
    assert path.read_bytes().startswith(matches[found].data[:900])
