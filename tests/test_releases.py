"""What each release wrote and said, captured from the real program, must still be understood."""

import json
import shutil
from random import Random

import msgpack
import pytest

from spitnet.app.hosting import resumed_table
from spitnet.games.racing.deals import parse_deal
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.netcode.messages import Proposal
from spitnet.player.guest import Guest
from spitnet.protocol import wire
from spitnet.protocol.record import SIGNATURE, Format, checksummed, events, read_record
from spitnet.rules.room import Ready, Stage
from spitnet.store import files, records, settings, statistics
from spitnet.store.journal import read_journal
from spitnet.store.tokens import SeatTokens
from tests.host.test_connections import raw
from tests.store.test_journal import latest
from tests.support import DEALS, FIXTURES, Match, decoded, sent, table_for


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


def test_a_journal_resumes_and_the_guests_token_gets_its_seat(release):
    contents = latest().read(GAMES)
    host, record = resumed_table(contents, [], level=None, now=0, rng=Random(0)), contents.record
    assert contents.hosting.owed == (1,)
    guest = Guest(GAMES, "there", "Bo", None, None, SeatTokens(files.data_folder(), "a new address", "Bo"))
    for end in host, guest:
        end.opened(0, 1, "192.0.2.7")
    for sender, receiver in (guest, host), (host, guest), (guest, host):
        receiver.received(0, 1, next(filter(None, sent(sender.publish(0)))))
    assert (host.match.room.stage, host.match.room.state) == (Stage.RESUMING, record.state)
    assert len(record.steps) > 10


def test_a_token_is_found_by_its_address_for_a_host_that_lists_none(release):
    hosting = latest().hosting
    tokens = SeatTokens(files.data_folder(), f"{hosting.bind}:{hosting.port}", "Bo")
    assert [tokens.guess(), tokens.guess()] == [dict(hosting.tokens)[1], None]


def test_settings_and_statistics_open(release):
    loaded = settings.load()
    assert (loaded.theme, loaded.keys, loaded.rebind) == ("contrast", "azerty", {"left1": "n"})
    assert holds(
        statistics.summary(files.data_folder(), GAMES), json.loads((release / "stats.json").read_text())
    )


@pytest.mark.parametrize(("game", "winner"), [("spit", 1), ("mudpig", 0)])
def test_a_guest_follows_that_host_to_the_end(release, game, winner):
    guest = Guest(GAMES, "there", "Bo", None, None)
    guest.opened(0, 1, "")
    *_, last = guest.received(0, 1, (release / f"{game}-from-host.wire").read_bytes())
    assert GAMES[game].winner(last.message.view.state) == winner
    assert read_record(guest.decide(0)[-1].record, GAMES, "").winner == winner


def test_every_message_of_that_guest_is_understood(release):
    for name in "spit", "mudpig":
        kinds = {**wire.GREETINGS, **wire.guest_kinds(GAMES[name])}
        messages = decoded((release / f"{name}-from-guest.wire").read_bytes(), kinds)
        assert len(messages) > 3
        assert None not in messages


def test_that_guest_wins_its_match_at_a_host_of_today(release):
    hands = parse_deal((DEALS / "match-point.txt").read_text())[::-1]
    host = table_for(SPIT.opening({"deal": hands}))
    host.opened(0, 1, "192.0.2.7")
    now = 0
    for body in wire.FrameReader(2048).feed((release / "spit-from-guest.wire").read_bytes()):
        message = msgpack.unpackb(body)
        if "epoch" in message:  # a guest only echoes it
            message["epoch"] = host.match.room.epoch
        host.received(now, 1, raw(message))
        for now in range(now, now + 5_000_000, 500_000):  # noqa: B020
            host.received(now, 1, raw({"kind": "pong", "sent": now}))
            host.decide(now)
            host.publish(now)
            if host.match.room.stage is Stage.LOBBY:
                host.submit(now, 0, Proposal(host.match.room.epoch, now + 1, now, Ready()))
    assert read_record(host.ledger.latest.record, GAMES, "").winner == 1


def test_a_journal_of_version_2_and_a_pending_row_open(tmp_path):
    shutil.copytree(FIXTURES / "v2", tmp_path, dirs_exist_ok=True, copy_function=shutil.copyfile)
    contents = latest().read(GAMES)
    assert (contents.hosting.is_over, contents.hosting.owed, contents.record.winner) == (True, (), 0)
    assert statistics.summary(files.data_folder(), GAMES)["players"][0]["wins"] == 1


def test_a_journal_of_version_2_brings_back_the_line_the_standings_and_the_code():
    path = FIXTURES / "v2/roomful.journal"
    contents = read_journal(path.read_bytes(), GAMES, path)
    table = resumed_table(contents, [], level=None, now=0, rng=Random(0))
    people = [(each.name, each.seat, each.standing.wins, each.standing.losses) for each in table.people]
    assert people == [("Ann", 0, 1, 0), ("Cy", 1, 0, 0), ("Bo", None, 0, 1)]
    assert (table.reception.entry.code, list(contents.record.resigned)) == ("ACDEFH", [1])


@pytest.mark.parametrize("name", ["speed", "slap"])
def test_a_record_under_later_rules_gives_the_same_events(name):
    old = [json.loads(line) for line in (FIXTURES / f"v2/{name}.jsonl").read_text().splitlines()]
    assert holds(
        json.loads(json.dumps(list(events(records.load(FIXTURES / f"v2/{name}.spitnet", GAMES))))), old
    )


@pytest.mark.parametrize(("options", "version"), [({}, 1), ({"handicap": "0:0"}, 1), ({"slap": True}, 2)])
def test_a_record_is_of_the_oldest_version_that_can_hold_it(options, version):
    journal = bytes(Match(SPIT.opening(options)).world.journal)
    assert journal.startswith(SIGNATURE + checksummed(Format(version, "spit")))
