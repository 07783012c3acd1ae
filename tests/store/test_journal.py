import os
import sys
import time

import pytest
from msgspec.structs import replace

from spitnet.games.registry import GAMES
from spitnet.protocol.record import SIGNATURE, Format, checked_entries, checksummed, read_record
from spitnet.store import files, records, unfinished
from spitnet.store.journal import Contents, Hosting, Journal
from spitnet.text.problem import Problem
from tests.support import finished_record

HOSTING = Hosting(2, own=(0,), tokens=((1, b"secret"),), port=7748)


def entry_ends():
    return [end for _, end in checked_entries(finished_record(), len(SIGNATURE))]


def begun(data, hosting=HOSTING):
    journal = Journal.begin(files.data_folder(), hosting, data)
    journal.flush()
    return journal


def left_behind(data, hosting=HOSTING):
    begun(data, hosting).close()
    return files.newest_first(files.data_folder("unfinished"), "*.journal")[0]


def latest():
    return next(unfinished.claim_each(files.data_folder()))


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
    found = latest()
    assert found.hosting == HOSTING
    assert path.stat().st_mode & 0o077 == 0 or sys.platform == "win32"  # where the folder is private instead
    reopened = found.reopen(found.read(GAMES))
    reopened.flush()
    reopened.update(moved := replace(HOSTING, port=9000))
    reopened.append(finished_record()[whole:])
    reopened.flush()
    reopened.close()
    assert latest().hosting == moved
    assert records.load(path, GAMES).data == finished_record()


@pytest.mark.parametrize(
    ("spoil", "hosting", "key"),
    [
        (lambda data: data[:900] + b"oops" + data[904:], HOSTING, "resume.damaged"),
        (lambda data: data, Hosting(3, own=(0,)), "record.newer"),
        (lambda data: SIGNATURE + checksummed(Format(3, "spit")), HOSTING, "record.newer"),
    ],
)
def test_a_damaged_or_newer_journal_is_named_and_left_untouched(spoil, hosting, key):
    path = left_behind(spoil(finished_record()), hosting)
    before = path.read_bytes()
    with pytest.raises(Problem) as error:
        latest().read(GAMES)
    assert (error.value.key, error.value.facts["file"], path.read_bytes()) == (key, path, before)


def test_a_journal_in_use_is_nobody_elses_to_resume():
    in_use = begun(finished_record())
    assert not unfinished.exists(files.data_folder())
    in_use.close()
    assert unfinished.exists(files.data_folder())


def test_a_journal_that_stops_short_of_a_kept_record_is_read_as_finished():
    left_behind(finished_record()[: entry_ends()[20]])
    records.keep(files.data_folder(), record := read_record(finished_record(), GAMES, ""))
    assert latest().read(GAMES) == Contents(HOSTING, record)


@pytest.mark.parametrize(("owed", "hours", "is_kept"), [((), 0.9, True), ((), 1.1, False), ((1,), 999, True)])
def test_a_finished_journal_is_kept_an_hour_for_its_score_and_for_ever_for_a_debt(owed, hours, is_kept):
    path = left_behind(finished_record(), replace(HOSTING, is_over=True, owed=owed))
    os.utime(path, (time.time() - 3600 * hours,) * 2)
    assert unfinished.exists(files.data_folder()) == path.exists() == is_kept
