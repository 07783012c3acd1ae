"""A host with strangers, and a guest with a strange host."""

from random import Random
from types import SimpleNamespace

import msgpack
import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from sim.world import World
from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.host.connections import MAX_HANDSHAKES, MAX_MESSAGES_PER_SECOND
from spitnet.netcode.messages import Event, Verdict
from spitnet.player.guest import Guest
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.endpoint import Send
from spitnet.rules.room import Player, Room, Stage
from spitnet.text.problem import Problem
from tests.support import dealt, decoded, sent, table_for

HELLO = m.Hello(m.MAGIC, (1,), "Bo")
WELCOME = m.Welcome(m.MAGIC, 1, "spit", 1, b"token")
ROOM = Room(
    Stage.PLAYING, 1, (Player("Ann"), Player("Bo")), SPIT.view(SPIT.advance(dealt("race"), Random(0)), 1)
)


def raw(value):
    body = msgpack.packb(value)
    return len(body).to_bytes(4) + body


@pytest.fixture
def host():
    return table_for(dealt("race"))


def call(host, link, data, now=0, is_new=True):
    """What the host says back, and whether it hangs up."""
    if is_new:
        host.opened(now, link, "192.0.2.7")
    host.received(now, link, data)
    host.decide(now)
    replies = sent(host.publish(now), link)
    return decoded(
        b"".join(filter(None, replies)), {**wire.ANSWERS, **wire.host_kinds(SPIT)}
    ), None in replies


@pytest.mark.parametrize(
    "junk",
    [
        b"GET / HTTP/1.1\r\n\r\n",
        b"SSH-2.0-OpenSSH_9.2\r\n",
        Random(0).randbytes(300),
        (wire.MAX_GUEST_FRAME_BYTES + 1).to_bytes(4),
        bytes(4),
        (2000).to_bytes(4) + b"\x91" * 1999 + b"\x01",
        raw({"kind": "hello", "magic": "other", "versions": [1]}),
        raw({"kind": ["hello"]}),
        wire.frame(m.Pong(0)),
    ],
)
def test_junk_is_turned_away_at_once_and_takes_no_seat(host, junk):
    assert call(host, 1, junk) == ([], True)
    assert host.match.room.absent == [1]


def test_a_silent_caller_is_dropped_and_a_crowd_of_them_keeps_nobody_out(host):
    for link in range(200):
        host.opened(0, link, "192.0.2.7")
    assert len(sent(host.publish(0))) == 200 - MAX_HANDSHAKES
    assert call(host, 200, wire.frame(HELLO))[0][0].seat == 1
    assert call(host, 199, b"", now=3_000_000, is_new=False) == ([], True)


def test_only_the_token_gets_a_taken_seat_and_it_closes_the_old_link(host):
    token = call(host, 1, wire.frame(HELLO))[0][0].token
    for hello, reason in (HELLO, "full"), (replace(HELLO, token=b"guess", only_my_seat=True), "no_seat"):
        replies, hung_up = call(host, 2, wire.frame(hello))
        assert (replies[0].reason, hung_up) == (reason, True)
    host.opened(0, 3, "192.0.2.8")
    host.received(0, 3, wire.frame(replace(HELLO, token=token)))
    assert Send(1, None) in host.publish(0)
    assert host.match.room.players[1].address == "192.0.2.8"


def answer_of(guest, *messages):
    guest.received(0, 1, b"".join(map(wire.frame, messages)))
    data = b"".join(filter(None, sent(guest.publish(0))))
    return decoded(data, {**wire.GREETINGS, **wire.CLAIMS})


def test_a_token_is_shown_only_to_the_table_that_lists_it():
    for prefix, shown in (b"mine", b"mine and secret"), (b"else", None):
        guest = Guest(GAMES, "there", "Bo", None, b"mine and secret")
        guest.opened(0, 1, "")
        hello, claim = answer_of(guest, m.Seats((m.HeldSeat(prefix, "Bo"),)))
        assert (hello.token, claim.token) == (None, shown)


def test_a_host_lists_its_seats_without_giving_their_tokens_away(host):
    token = call(host, 1, wire.frame(HELLO))[0][0].token
    (seats,), _ = call(host, 2, wire.frame(replace(HELLO, features=m.FEATURES)))
    assert seats.held == (m.HeldSeat(token[:4], "Bo", is_here=True),)
    assert call(host, 2, wire.frame(m.Claim(token[:4])), is_new=False)[0][0].reason == "full"


def test_a_restarted_guest_tries_each_saved_token_on_a_host_of_the_first_release():
    guesses = iter([b"stale", b"good", None])
    guest = Guest(GAMES, "there", "Bo", None, None, SimpleNamespace(guess=lambda: next(guesses)))
    hellos = []
    for reason in "full", "no_seat":
        guest.opened(0, 1, "")
        hellos += answer_of(guest, m.Refusal(m.MAGIC, (1,), reason))
    guest.opened(0, 1, "")
    hellos += answer_of(guest)
    assert [(hello.token, hello.only_my_seat) for hello in hellos] == [
        (None, False),
        (b"stale", True),
        (b"good", True),
    ]
    with pytest.raises(Problem, match="full"):
        answer_of(guest, m.Refusal(m.MAGIC, (1,), "no_seat"))


def test_a_guest_is_not_locked_out_of_the_lobby_by_its_own_abandoned_call(host):
    hello = wire.frame(replace(HELLO, token=call(host, 1, wire.frame(HELLO))[0][0].token))
    host.closed(0, 1)
    host.decide(0)
    assert [call(host, link, hello)[0][0].seat for link in (2, 3)] == [1, 1]


@pytest.mark.parametrize(
    ("name", "seated"),
    [("Ann", "Ann 2"), ("\x1b[2JB\x07o\u202e", "[2JBo"), ("", "Guest"), ("x" * 900, "x" * 24)],
)
def test_names_are_cleaned_and_made_unique(host, name, seated):
    call(host, 1, wire.frame(replace(HELLO, name=name)))
    assert host.match.room.players[1].name == seated


def test_a_restarted_host_does_not_start_in_the_epoch_of_the_one_before():
    hosts = [table_for(dealt("race"), seed=run) for run in range(20)]
    assert len({host.match.room.epoch for host in hosts}) == 20


def test_unknown_fields_and_kinds_are_ignored(host):
    hello = {"kind": "hello", "magic": "spitnet", "versions": [1, 2], "hat": {"brim": [1]}}
    replies, hung_up = call(host, 1, raw(hello) + raw({"kind": "wave"}))
    assert (replies[0].version, hung_up) == (1, False)


def test_the_round_trip_on_screen_holds_still_until_the_link_really_changes(host):
    call(host, 1, wire.frame(HELLO))
    shown = []
    for second, trip_us in enumerate([20_400, 21_700, 19_000, 23_000, 22_000], 1):
        now = second * 1_000_000
        call(host, 1, wire.frame(m.Pong(now - trip_us)), now, is_new=False)
        shown.append(host.status().health.round_trip_us)
    assert shown == [20_400, 20_400, 20_400, 23_000, 23_000]


def test_a_flood_loses_the_link(host):
    call(host, 1, wire.frame(HELLO) + wire.frame(m.Pong(0)) * (MAX_MESSAGES_PER_SECOND - 1))
    assert host.match.room.absent == []
    assert call(host, 1, wire.frame(m.Pong(0)), is_new=False)[1]


@pytest.mark.parametrize(("version", "who"), [(0, "guest"), (2, "host")])
def test_both_screens_say_who_should_upgrade(host, monkeypatch, version, who):
    host.opened(0, 1, "192.0.2.7")
    host.received(0, 1, wire.frame(replace(HELLO, versions=(version,))))
    output = host.publish(0)
    (refusal,) = decoded(sent(output)[0], wire.ANSWERS)
    assert [each.key for each in output if isinstance(each, Problem)] == [f"door.upgrade_{who}"]
    monkeypatch.setattr(m, "VERSIONS", (version,))
    assert complaint_about(wire.frame(refusal)) == f"join.upgrade_{who}"


def complaint_about(data):
    guest = Guest(GAMES, "there", "Bo", None, None)
    guest.opened(0, 1, "")
    with pytest.raises(Problem) as error:
        guest.received(0, 1, data)
    return error.value.key


def spoiled(**changes):
    return wire.frame(WELCOME) + raw({"kind": "event", "at": 0, "view": to_builtins(ROOM) | changes})


def test_a_guest_refuses_what_cannot_be_true():
    game = to_builtins(ROOM.state)
    assert complaint_about(b"HTTP/1.1 400 Bad Request\r\n") == "join.not_spitnet"
    assert complaint_about(wire.frame(replace(WELCOME, game="chess"))) == "join.game"
    for data in (
        spoiled(players=[]),
        spoiled(paused_by=5),
        spoiled(stage="over"),
        spoiled(game=game | {"sides": [game["sides"][0]] * 2}),
        spoiled(game=game | {"sides": [game["sides"][0] | {"centre": ["\x1b[2J"]}, game["sides"][1]]}),
        wire.frame(replace(WELCOME, seat=4)) + wire.frame(Event(0, ROOM)),
        wire.frame(WELCOME) + wire.frame(Event(0, ROOM, Verdict(0, 1, 0, "stale", rival=3))),
    ):
        assert complaint_about(data) == "join.nonsense"


def strings_in(value):
    if isinstance(value, dict | list):
        return [
            text
            for inner in (value.values() if isinstance(value, dict) else value)
            for text in strings_in(inner)
        ]
    return [value] if isinstance(value, str) else []


def sent_during_a_match(game, options, guests):
    """Each event as raw msgpack, with its reader's seat and the true state that it was made from."""
    world = World(game, game.opening(options), seed=3, own=[3], guests=[3] * guests)
    host, truths, events = world.table, [], []
    make_event = host.match.event

    def noting(now, decision, seat):
        if seat:
            truths.append((seat, decision.after.state))
        return make_event(now, decision, seat)

    def tap(receiver, data):
        message = msgpack.unpackb(data[4:])
        if receiver is not world.host and message["kind"] in ("event", "part"):
            assert message["kind"] == "event" or world.room.stage is Stage.OVER
            events.extend([message] * (message["kind"] == "event"))

    host.match.event, world.tap = noting, tap
    world.run(10**10, lambda: host.status().is_result_delivered and not world.in_flight)
    assert len(events) > 50
    return zip(events[-len(truths) :], truths, strict=True)


def test_no_face_down_card_is_in_the_bytes_sent():
    for message, (_, table) in sent_during_a_match(SPIT, {}, 1):
        unseen = {
            card
            for side in table.sides
            for cards in (side.stock, *(pile.down for pile in side.layout))
            for card in cards
        }
        assert not unseen & set(strings_in(message))


def test_the_only_pig_cards_in_the_bytes_sent_are_ones_own_and_those_played():
    for message, (seat, table) in sent_during_a_match(MUD_PIG, {"players": 3, "mode": "full", "hands": 3}, 2):
        lines = [*table.log, *filter(None, [table.top])]
        known = [*table.holdings[seat].hand, table.colour, *table.strikes, *(line.colour for line in lines)]
        known += [line.card for line in lines if line.what == "play" or line.seat == seat]
        cards = [text for text in strings_in(message) if text in ("R", "Y", "G", "RP", "YP", "GP", "BP")]
        assert sorted(cards) == sorted(filter(None, known))
