import os
import sys
import time

import pytest
from msgspec.structs import replace

from spitnet.games.registry import GAMES
from spitnet.host.gathering import new_log
from spitnet.protocol.log import Dropped, Pairing, Person, Result, Setup
from spitnet.protocol.record import SIGNATURE, Format, checked_entries, checksummed, read_record
from spitnet.protocol.writes import Append, Log
from spitnet.store import files, records, unfinished
from spitnet.store.journal import JOURNAL_VERSION, Hosting, Journal
from spitnet.text.problem import Problem
from tests.support import finished_record

HOSTING = Hosting(JOURNAL_VERSION, port=7748)
MATCH = read_record(finished_record(), GAMES, "").start.match_id
LOG = [*new_log(Setup("spit"), ["Ann"]), Person(1, "Bo", 1, b"secret"), Pairing(MATCH, Setup("spit"), (0, 1))]


def entry_ends():
    return [end for _, end in checked_entries(finished_record(), len(SIGNATURE))]


def begun(data, hosting=HOSTING, log=LOG):
    journal = Journal.begin(files.data_folder(), hosting)
    journal.log(Log(log, is_whole=True))
    journal.append(Append(MATCH, data, is_first=True))
    journal.flush()
    return journal


def left_behind(*arguments, **options):
    (journal := begun(*arguments, **options)).close()
    return journal.folder


def latest():
    return next(unfinished.claim_each(files.data_folder(), GAMES))


def is_any_left():
    return unfinished.tidy(files.data_folder(), GAMES)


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


def test_a_log_torn_at_any_byte_of_its_last_entry_loses_that_entry_alone():
    path = left_behind(finished_record(), log=[*LOG, last := Person(2, "Cy", 2, b"token")]) / "log"
    assert path.stat().st_mode & 0o077 == 0 or sys.platform == "win32"  # where the folder is private instead
    data = path.read_bytes()
    for length in range(len(data) - len(checksummed(last)), len(data)):
        path.write_bytes(data[:length])
        contents = (found := latest()).read(GAMES)
        found.release()
        assert (contents.hosting, contents.gathering.entries()) == (HOSTING, LOG)


@pytest.mark.parametrize(
    ("spoil", "changes", "key"),
    [
        (lambda data: data[:900] + b"oops" + data[904:], {}, "resume.damaged"),
        (lambda data: data, {"log": LOG[1:]}, "resume.damaged"),
        (lambda data: data, {"log": [*LOG, replace(LOG[-1], seats=(0,))]}, "resume.damaged"),
        (lambda data: data, {"hosting": Hosting(JOURNAL_VERSION + 1)}, "record.newer"),
        (lambda data: data, {"log": [*LOG, Setup("chess")]}, "record.newer"),
        (lambda data: SIGNATURE + checksummed(Format(3, "spit")), {}, "record.newer"),
    ],
)
def test_a_damaged_or_newer_journal_is_named_and_left_untouched(spoil, changes, key):
    folder = left_behind(spoil(finished_record()), **changes)
    os.utime(folder / "log", (0, 0))
    before = [path.read_bytes() for path in folder.iterdir()]
    with pytest.raises(Problem) as error:
        latest().read(GAMES)
    assert (error.value.key, error.value.facts["file"]) == (key, folder)
    assert [path.read_bytes() for path in folder.iterdir()] == before


def test_a_journal_in_use_is_nobody_elses_to_resume():
    in_use = begun(finished_record())
    assert not is_any_left()
    in_use.close()
    assert is_any_left()


def test_a_record_that_stops_short_of_a_kept_one_is_read_as_finished():
    left_behind(finished_record()[: entry_ends()[20]])
    records.keep(files.data_folder(), record := read_record(finished_record(), GAMES, ""))
    assert latest().read(GAMES).records == {MATCH: record}


@pytest.mark.parametrize("write", [Log([Dropped(MATCH)]), Log(LOG[:-1], is_whole=True)])
def test_a_dropped_match_takes_its_file_with_it(write):
    journal = begun(finished_record())
    journal.log(write)
    journal.flush()
    journal.close()
    assert [path.name for path in journal.folder.iterdir()] == ["log"]


@pytest.mark.parametrize(
    ("is_over", "hours", "is_kept"), [(True, 0.9, True), (True, 1.1, False), (False, 999, True)]
)
def test_a_table_is_kept_for_an_hour_and_an_unfinished_match_for_ever(is_over, hours, is_kept):
    folder = left_behind(
        finished_record(), log=LOG + [Result(MATCH, ("Ann", "Bo"), "Ann", 0, (1,))] * is_over
    )
    os.utime(folder / "log", (time.time() - 3600 * hours,) * 2)
    assert is_any_left() == folder.exists() == is_kept
