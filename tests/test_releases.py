"""What each release wrote, captured from the real program, must still open."""

import json
import os
import shutil
from datetime import date
from random import Random

import pytest

from spitnet.app.hosting import debts
from spitnet.games.registry import GAMES
from spitnet.host.host import Host
from spitnet.host.policies import policy_of
from spitnet.host.table import Table
from spitnet.protocol.messages import HeldSeat
from spitnet.protocol.record import events, read_record
from spitnet.rules.room import Stage
from spitnet.store import daily, files, owed, progress, records, settings, statistics
from spitnet.store.tokens import SeatTokens
from tests.store.test_journal import latest
from tests.support import FIXTURES, guest_for, room_of, sent


def resumed():
    """The latest table, and the records that it had begun."""
    contents, rng = (found := latest()).read(GAMES), Random(0)
    found.release()
    table = Table(
        0, GAMES, contents.gathering.entries(), policy_of, rng=rng, secrets=rng, records=contents.records
    )
    host = Host(table, debts(files.data_folder(), contents.hosting))
    host.decide(0)
    host.publish(0)
    return host, list(contents.records.values())


def install(fixture):
    files.data_folder("unfinished").mkdir(parents=True)
    return shutil.copyfile(FIXTURES / fixture, files.data_folder("unfinished", "old.journal"))


def people(host):
    members = host.status().roster.members
    return [(each.name, each.seat, each.place, each.standing.wins, each.standing.losses) for each in members]


@pytest.fixture
def release(tmp_path):
    """The first release's folders become this test's own settings and data."""
    return shutil.copytree(FIXTURES / "v1", tmp_path, dirs_exist_ok=True, copy_function=shutil.copyfile)


def holds(new, old):
    """Later versions may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("game", ["spit", "mudpig"])
def test_a_record_gives_the_same_events(release, game):
    old = [json.loads(line) for line in (release / f"{game}.jsonl").read_text().splitlines()]
    kinds = {event["event"] for event in old}
    new = [
        event for event in events(records.load(release / f"{game}.spitnet", GAMES)) if event["event"] in kinds
    ]
    assert holds(json.loads(json.dumps(new)), old)


def test_a_journal_resumes_whole_and_the_guests_token_gets_its_seat(release):
    (path,) = files.data_folder("unfinished").glob("*.journal")
    whole = records.load(path, GAMES)
    os.utime(path, (0, 0))
    host, (record,) = resumed()
    guest = guest_for("Bo", saved=SeatTokens(files.data_folder(), "Bo").recognised)
    for end in host, guest:
        end.opened(0, 1, "192.0.2.7")
    for sender, receiver in (guest, host), (host, guest), (guest, host):
        receiver.received(0, 1, next(filter(None, sent(sender.publish(0)))))
    assert (room_of(host).stage, room_of(host).state, record) == (Stage.RESUMING, whole.state, whole)
    assert (len(record.steps) > 10, path.exists()) == (True, False)


def test_settings_and_statistics_open(release):
    loaded = settings.load()
    assert (loaded.theme, loaded.keys, loaded.rebind) == ("contrast", "azerty", {"left1": "n"})
    assert holds(
        statistics.summary(files.data_folder(), GAMES), json.loads((release / "stats.json").read_text())
    )


def test_a_journal_of_version_2_and_a_pending_row_open(tmp_path):
    shutil.copytree(FIXTURES / "v2", tmp_path, dirs_exist_ok=True, copy_function=shutil.copyfile)
    host, (record,) = resumed()
    assert (room_of(host).stage, record.winner, host.status().missing_result) == (Stage.OVER, 0, ())
    assert statistics.summary(files.data_folder(), GAMES)["players"][0]["wins"] == 1


def test_a_journal_of_version_2_brings_back_the_line_the_standings_and_the_code():
    install("v2/roomful.journal")
    host, _ = resumed()
    assert people(host) == [("Ann", 0, None, 1, 0), ("Cy", 1, None, 0, 0), ("Bo", None, 1, 0, 1)]
    assert host.table.gathering.access.code == "ACDEFH"
    assert list(records.load(*records.kept(files.data_folder()), GAMES).resigned) == [1]


@pytest.mark.parametrize("name", ["speed", "slap"])
def test_a_record_under_later_rules_gives_the_same_events(name):
    old = [json.loads(line) for line in (FIXTURES / f"v2/{name}.jsonl").read_text().splitlines()]
    assert holds(
        json.loads(json.dumps(list(events(records.load(FIXTURES / f"v2/{name}.spitnet", GAMES))))), old
    )


def install_version_3(name):
    """Its files get today's date, as some are kept only for a while."""
    shutil.copytree(
        FIXTURES / "v3" / name / "data" / "spitnet", files.data_folder(), copy_function=shutil.copyfile
    )


def test_a_party_of_version_3_resumes_and_each_guest_finds_its_own_token():
    install_version_3("party")
    host, begun = resumed()
    members = {each.name: each.standing for each in host.status().roster.members if each.rank}
    assert (sorted(members), host.status().party.stage) == (["Bo", "Cy", "Dee", "Eve"], "playing")
    assert sum(each.wins for each in members.values()) == sum(each.losses for each in members.values()) == 2
    assert any(record.winner is None and record.steps for record in begun)
    guests = [each for each in host.table.gathering.people.values() if each.token]
    held = [HeldSeat(each.token[:4]) for each in guests]
    assert all(SeatTokens(files.data_folder(), each.name).recognised(held) == each.token for each in guests)


def test_an_owed_record_of_version_3_opens():
    install_version_3("owed")
    ((debt, data),) = owed.load(files.data_folder()).items()
    assert (debt.seat, debt.winner, read_record(data, GAMES, "").winner) == (1, "Bo", 1)


def test_a_finished_daily_an_unfinished_one_and_the_menus_memory_open():
    install_version_3("daily")
    home, day = files.data_folder(), date(2026, 3, 2)
    contents = (found := latest()).read(GAMES)
    found.release()
    assert (daily.summary(home, day)["run"], progress.load(home).solo_level) == (1, 3)
    assert (contents.hosting.day, contents.hosting.is_practice) == (day, False)
    assert [match.hex() for match in contents.records] == [daily.first_try(home, day).match]
