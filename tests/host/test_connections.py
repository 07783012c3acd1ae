"""A host with strangers, and a guest with a strange host."""

from random import Random

import msgpack
import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from sim.world import World
from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.spit.game import SPIT
from spitnet.host.connections import MAX_HANDSHAKES, MAX_MESSAGES_PER_SECOND
from spitnet.netcode.messages import Verdict
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.endpoint import Send
from spitnet.rules.room import Player, Room, Stage
from spitnet.text.problem import Note, Problem
from tests.support import dealt, decoded, guest_for, host_for, room_of, sent

HELLO = m.Hello(m.MAGIC, m.VERSIONS, "Bo")
WELCOME = wire.frame(m.Welcome(m.MAGIC, 2, b"token", 1, "Bo"))
SEATED = WELCOME + wire.frame(m.Match(b"id", "spit", 1))
ROOM = Room(
    Stage.PLAYING, 1, (Player("Ann"), Player("Bo")), SPIT.view(SPIT.advance(dealt("race"), Random(0)), 1)
)


def raw(value):
    body = msgpack.packb(value)
    return len(body).to_bytes(4) + body


@pytest.fixture
def host():
    return host_for(dealt("race"))


def call(host, link, data, now=0, is_new=True):
    """What the host says back, and whether it hangs up."""
    if is_new:
        host.opened(now, link, "192.0.2.7")
    host.received(now, link, data)
    host.decide(now)
    replies = sent(host.publish(now), link)
    messages = decoded(b"".join(filter(None, replies)), {**wire.ANSWERS, **wire.from_host(SPIT)})
    return [each for each in messages if not isinstance(each, m.Ping)], None in replies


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
    (refusal,), has_hung_up = call(host, 1, junk)
    assert (refusal.reason, has_hung_up) == ("malformed", True)
    assert room_of(host).absent == [1]


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ({"kind": "proposal", "epoch": 1, "number": 1, "stamp": "now", "action": {}}, "`$.stamp`"),
        ({"kind": "passed", "epoch": 1, "stamp": 1, "match": None}, "`$.match`"),
        ({"kind": "place"}, "`wants_seat`"),
        (
            {"kind": "proposal", "epoch": 1, "number": 1, "stamp": 1, "action": {"kind": "\x1b[2J"}},
            "action: ",
        ),
        ({"type": "pong"}, "`$.kind`"),
    ],
)
def test_a_malformed_message_is_answered_and_logged_with_the_name_of_its_field(host, message, named):
    match = call(host, 1, wire.frame(HELLO))[0][1].match
    host.received(0, 1, raw({"match": match} | message))
    output = host.publish(0)
    (refusal,) = decoded(sent(output)[0], wire.ANSWERS)
    (note,) = [each for each in output if isinstance(each, Note)]
    assert (refusal.reason, named in refusal.detail, refusal.detail.isprintable()) == (
        "malformed",
        True,
        True,
    )
    assert (refusal.detail in note.facts["reason"], sent(output)[1]) == (True, None)


def test_a_move_for_another_match_is_dropped_before_it_is_decoded(host):
    call(host, 1, wire.frame(HELLO))
    in_flight = m.Proposal(
        room_of(host).epoch, 1, 0, {"kind": "move", "move": {"kind": "discard"}}, match=b"last"
    )
    assert call(host, 1, wire.frame(in_flight), is_new=False) == ([], False)


def test_a_silent_caller_is_dropped_and_a_crowd_of_them_keeps_nobody_out(host):
    for link in range(400):
        host.opened(0, link, "192.0.2.7")
    assert sent(host.publish(0)).count(None) == 400 - MAX_HANDSHAKES
    assert call(host, 400, wire.frame(HELLO))[0][1].seat == 1
    assert call(host, 399, b"", now=3_000_000, is_new=False) == ([], True)


def test_each_of_a_crowd_that_calls_at_once_is_let_in_or_told_why_not(host):
    for link in range(64):
        host.opened(0, link, "192.0.2.7")
    answers = [
        call(host, link, wire.frame(replace(HELLO, role="queue")), is_new=False)[0][0] for link in range(64)
    ]
    assert [getattr(each, "reason", "welcome") for each in answers] == ["welcome"] * 31 + ["crowded"] * 33


def test_a_guest_calls_a_busy_host_again():
    guest = guest_for("Bo")
    guest.opened(0, 1, "")
    guest.received(0, 1, wire.frame(m.Refusal(m.MAGIC, m.VERSIONS, "busy")))
    guest.opened(0, 2, "")
    guest.closed(0, 2)
    assert guest.wants_link


def test_a_caller_from_afar_is_told_that_the_host_needs_private():
    host = host_for(dealt("race"), is_nearby=lambda address: False)
    (refusal,), _ = call(host, 1, wire.frame(replace(HELLO, may_claim=True)))
    assert complaint_about(wire.frame(refusal)) == "join.far"


def test_only_the_host_sees_a_guests_address(host):
    replies = [
        each for link in (1, 2) for each in call(host, link, wire.frame(replace(HELLO, role="queue")))[0]
    ]
    assert (host.status().hosted.addresses[1], "192.0.2.7" in repr(replies)) == ("192.0.2.7", False)


def test_only_the_token_gets_a_taken_seat_and_it_closes_the_old_link(host):
    token = call(host, 1, wire.frame(HELLO))[0][0].token
    for hello, reason in (HELLO, "full"), (replace(HELLO, token=b"guess", only_my_seat=True), "no_seat"):
        replies, hung_up = call(host, 2, wire.frame(hello))
        assert (replies[0].reason, hung_up) == (reason, True)
    host.opened(0, 3, "192.0.2.8")
    host.received(0, 3, wire.frame(replace(HELLO, token=token)))
    assert Send(1, None) in host.publish(0)
    host.decide(0)
    host.publish(0)
    assert host.status().hosted.addresses[1] == "192.0.2.8"


def answer_of(guest, *messages):
    guest.received(0, 1, b"".join(map(wire.frame, messages)))
    data = b"".join(filter(None, sent(guest.publish(0))))
    return decoded(data, {**wire.GREETINGS, **wire.CLAIMS})


def test_a_token_is_shown_only_to_the_table_that_lists_it():
    for prefix, shown in (b"mine", b"mine and secret"), (b"else", None):
        guest = guest_for("Bo", b"mine and secret")
        guest.opened(0, 1, "")
        hello, claim = answer_of(guest, m.Seats((m.HeldSeat(prefix),)))
        assert (hello.token, claim.token) == (None, shown)


def test_a_host_lists_its_seats_without_giving_their_tokens_or_names_away(host):
    token = call(host, 1, wire.frame(HELLO))[0][0].token
    (seats,), _ = call(host, 2, wire.frame(replace(HELLO, may_claim=True)))
    assert seats.held == (m.HeldSeat(token[:4], is_here=True),)
    assert call(host, 2, wire.frame(m.Claim(token[:4])), is_new=False)[0][0].reason == "full"


def test_a_guest_is_not_locked_out_of_the_lobby_by_its_own_abandoned_call(host):
    hello = wire.frame(replace(HELLO, token=call(host, 1, wire.frame(HELLO))[0][0].token))
    host.closed(0, 1)
    host.decide(0)
    assert [call(host, link, hello)[0][1].seat for link in (2, 3)] == [1, 1]


@pytest.mark.parametrize(
    ("name", "seated"),
    [
        ("Ann", "Ann 2"),
        ("\x1b[2JB\x07o\u202e", "[2JBo"),
        ("", "Guest"),
        ("\u3164\u2800 \ufe0f", "Guest"),
        ("x" * 900, "x" * 24),
    ],
)
def test_names_are_cleaned_and_made_unique(host, name, seated):
    call(host, 1, wire.frame(replace(HELLO, name=name)))
    assert room_of(host).players[1].name == seated


def test_a_restarted_host_does_not_start_in_the_epoch_of_the_one_before():
    hosts = [host_for(dealt("race"), seed=run) for run in range(20)]
    assert len({room_of(host).epoch for host in hosts}) == 20


def test_unknown_fields_and_kinds_are_ignored(host):
    hello = {"kind": "hello", "magic": "spitnet", "versions": [2, 3], "hat": {"brim": [1]}}
    replies, hung_up = call(host, 1, raw(hello) + raw({"kind": "wave"}))
    assert (replies[0].version, hung_up) == (2, False)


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
    assert room_of(host).absent == []
    assert call(host, 1, wire.frame(m.Pong(0)), is_new=False)[1]


@pytest.mark.parametrize(("version", "who"), [(1, "or_browse"), (3, "host")])
def test_both_screens_say_who_should_upgrade(host, monkeypatch, version, who):
    host.opened(0, 1, "192.0.2.7")
    host.received(0, 1, wire.frame(replace(HELLO, versions=(version,))))
    output = host.publish(0)
    (refusal,) = decoded(sent(output)[0], wire.ANSWERS)
    assert [each.key for each in output if type(each) is Problem] == [f"door.upgrade_{who}"]
    monkeypatch.setattr(m, "VERSIONS", (version,))
    assert complaint_about(wire.frame(refusal)) == (
        "join.upgrade_guest" if version < 2 else "join.upgrade_host"
    )


def complaint_about(data):
    guest = guest_for("Bo")
    guest.opened(0, 1, "")
    with pytest.raises(Problem) as error:
        guest.received(0, 1, data)
    return error.value.key


def spoiled(**changes):
    return SEATED + raw({"kind": "event", "match": b"id", "at": 0, "view": to_builtins(ROOM) | changes})


def test_a_guest_refuses_what_cannot_be_true():
    game = to_builtins(ROOM.state)
    assert complaint_about(b"HTTP/1.1 400 Bad Request\r\n") == "join.not_spitnet"
    assert complaint_about(WELCOME + wire.frame(m.Match(b"id", "chess"))) == "join.game"
    for data in (
        spoiled(players=[]),
        spoiled(paused_by=5),
        spoiled(stage="over"),
        spoiled(game=game | {"sides": [game["sides"][0]] * 2}),
        spoiled(game=game | {"sides": [game["sides"][0] | {"centre": ["\x1b[2J"]}, game["sides"][1]]}),
        WELCOME + wire.frame(m.Match(b"id", "spit", 4)) + wire.frame(m.Event(0, ROOM, match=b"id")),
        SEATED + wire.frame(m.Event(0, ROOM, Verdict(0, 1, 0, "stale", rival=3), match=b"id")),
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
    world.run(10**10, lambda: world.room.is_in_match)
    world.run(world.now + 1)
    truths, events, make_event = [], [], world.match.event

    def noting(now, decision, seat):
        if seat:
            truths.append((seat, decision.after.state))
        return make_event(now, decision, seat)

    def tap(receiver, data):
        for message in map(msgpack.unpackb, wire.FrameReader(len(data)).feed(data)):
            assert message["kind"] != "part" or world.room.stage is Stage.OVER
            events.extend([message] * (message["kind"] == "event"))

    world.match.event, world.tap = noting, tap
    world.run(10**10, lambda: world.endpoint.status().winner and not world.in_flight)
    assert len(events) > 50
    return zip(events, truths, strict=True)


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


def test_a_newcomer_whose_welcome_was_lost_gets_its_own_name_on_calling_again(host):
    call(host, 1, wire.frame(HELLO))
    host.closed(0, 1)
    host.decide(0)
    assert call(host, 2, wire.frame(HELLO))[0][0].name == "Bo"
