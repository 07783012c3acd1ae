import os

import pytest
from msgspec.structs import replace

from spitnet.games.registry import GAMES
from spitnet.protocol.record import read_record
from spitnet.store import files, records
from spitnet.store.records import RecordFile
from spitnet.text.problem import Problem
from tests.support import finished_record


def pig_matches(count):
    return [read_record(finished_record("mudpig", seed), GAMES, "") for seed in range(count)]


def kept(home):
    return [records.load(path, GAMES).data for path in records.kept(home)]


def test_no_kept_record_is_deleted_or_overwritten_even_by_one_of_the_same_id(tmp_path):
    first, other = pig_matches(2)
    for number in range(105):
        records.keep(tmp_path, replace(first, start=replace(first.start, match_id=bytes([number]))))
    for record in first, replace(other, start=first.start), first:
        records.keep(tmp_path, record)
    assert (len(records.kept(tmp_path)), kept(tmp_path).count(other.data)) == (107, 1)


def test_record_refuses_a_kept_record_by_any_name_but_replaces_another_file(tmp_path):
    records.keep(files.data_folder(), pig_matches(1)[0])
    (path,) = records.kept(files.data_folder())
    os.link(path, tmp_path / "alias")
    for each in path, tmp_path / "alias":
        with pytest.raises(Problem, match="is_ours"):
            files.check_writable(each, "--record")
    (copy := tmp_path / "copy").write_bytes(path.read_bytes())
    files.check_writable(copy, "--record")


def test_a_rematch_overwrites_no_record(tmp_path):
    (tmp_path / "match-2.rec").write_bytes(b"precious")
    record_file = RecordFile(tmp_path / "match.rec")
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
