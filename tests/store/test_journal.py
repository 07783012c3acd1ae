import os

import pytest

from spitnet.app.archive import Archive
from spitnet.games.catalogue import GAMES
from spitnet.store import files, journal, records
from spitnet.store.journal import Hosting, Journal
from spitnet.store.records import RecordFile
from spitnet.sync.record import SIGNATURE, Format, Page, read_record, sealed, unsealed
from spitnet.text.problem import Problem
from tests.support import finished_record

HOSTING = Hosting(1, own=(0,), tokens=((1, b"secret"),), port=7748)


def entry_ends():
    return [end for _, end in unsealed(finished_record(), len(SIGNATURE))]


def left_behind(data, hosting=HOSTING):
    Journal.begin(hosting, data).close()
    return files.newest_first(files.data_folder("unfinished"), "*.journal")[0]


def test_a_record_torn_at_any_byte_of_an_entry_loses_that_entry_alone():
    whole, torn = entry_ends()[20:22]
    for length in range(whole, torn):
        for filling in b"", bytes(500):  # a power cut can leave zeros
            assert (
                read_record(finished_record()[:length] + filling, GAMES, "").data == finished_record()[:whole]
            )


def test_any_flipped_byte_is_damage_and_not_a_torn_end():
    data = finished_record()[: entry_ends()[6]]
    for place in range(len(SIGNATURE), len(data)):
        with pytest.raises(Problem, match="damaged"):
            read_record(data[:place] + bytes([data[place] ^ 0x10]) + data[place + 1 :], GAMES, "")


def test_a_reopened_journal_drops_its_torn_end_and_grows_to_the_whole_record():
    whole = entry_ends()[20]
    path = left_behind(finished_record()[: whole + 15])
    unfinished = journal.latest_unfinished(GAMES)
    assert (unfinished.hosting, path.stat().st_mode & 0o077) == (HOSTING, 0)
    reopened = unfinished.reopen()
    reopened.append(finished_record()[whole:])
    reopened.close()
    assert records.load(path, GAMES).data == finished_record()


@pytest.mark.parametrize(
    ("spoil", "hosting", "key"),
    [
        (lambda data: data[:900] + b"oops" + data[904:], HOSTING, "resume.damaged"),
        (lambda data: data, Hosting(2, own=(0,)), "record.newer"),
        (lambda data: SIGNATURE + sealed(Format(2, "spit")), HOSTING, "record.newer"),
    ],
)
def test_a_damaged_or_newer_journal_is_named_and_left_untouched(spoil, hosting, key):
    path = left_behind(spoil(finished_record()), hosting)
    before = path.read_bytes()
    with pytest.raises(Problem) as error:
        journal.latest_unfinished(GAMES)
    assert (error.value.key, error.value.facts["file"], path.read_bytes()) == (key, path, before)


def test_a_journal_in_use_is_nobody_elses_to_resume():
    in_use = Journal.begin(HOSTING, finished_record())
    assert not journal.has_unfinished()
    in_use.close()
    assert journal.has_unfinished()


def test_the_oldest_finished_matches_are_pruned(monkeypatch):
    monkeypatch.setattr(records, "MOST_KEPT", 2)
    matches = [read_record(finished_record("mudpig", seed), GAMES, "") for seed in range(3)]
    for age, record in enumerate(matches):
        records.keep(record)
        os.utime(records.kept()[0], (age, age))
    assert [records.load(path, GAMES).data for path in records.kept()] == [matches[2].data, matches[1].data]


def test_a_rematch_overwrites_no_record(tmp_path):
    (tmp_path / "match-2.rec").write_bytes(b"precious")
    record_file = RecordFile(tmp_path / "match.rec")
    record_file.check()
    assert not (tmp_path / "match.rec").exists()
    record_file.begin(b"first")
    record_file.begin(b"second")
    found = {path.name: path.read_bytes() for path in tmp_path.glob("*.rec")}
    assert found == {"match.rec": b"first", "match-2.rec": b"precious", "match-3.rec": b"second"}


def test_a_disk_that_fills_gives_one_warning_and_leaves_a_readable_journal(monkeypatch):
    whole, archive = entry_ends()[5], Archive(None, hosting=lambda path: HOSTING)
    archive.write([Page(finished_record()[:whole], starts_match=True)])
    append = Journal.append

    def half_written(self, data):
        append(self, data[:7])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Journal, "append", half_written)
    archive.write([Page(finished_record()[whole:])] * 3)
    assert [warning.facts for warning in archive.warnings] == [{"cause": "No space left on device"}]
    assert journal.latest_unfinished(GAMES).record.data == finished_record()[:whole]


def test_a_record_file_that_fails_has_its_own_warning_and_spares_the_journal(tmp_path):
    archive = Archive(RecordFile(tmp_path / "gone" / "match"), hosting=lambda path: HOSTING)
    archive.write([Page(finished_record(), starts_match=True)])
    archive.close(is_for_good=True)
    assert [warning.key for warning in archive.warnings] == ["disk.record_failed"]
    assert journal.latest_unfinished(GAMES).record.data == finished_record()
