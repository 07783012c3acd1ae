"""What each release wrote, captured from the real program, must still open."""

import json
import os
import shutil
from random import Random

import pytest

from spitnet.app.hosting import debts
from spitnet.games.registry import GAMES
from spitnet.host.host import Host
from spitnet.host.policies import policy_of
from spitnet.host.table import Table
from spitnet.protocol.record import events
from spitnet.rules.room import Stage
from spitnet.store import files, records, settings, statistics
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
