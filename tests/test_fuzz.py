"""Whatever comes in, the answer is a value or a `Problem`. scripts/fuzz runs these at length."""

import re
from contextlib import suppress
from functools import cache
from itertools import pairwise
from random import Random

import msgpack
from hypothesis import given
from hypothesis import strategies as st

from sim.world import KEYMAP, World
from spitnet.games.racing.cards import DECK
from spitnet.games.racing.deals import parse_deal
from spitnet.games.registry import GAMES, input_of, plugin, words_in
from spitnet.netcode.messages import Message
from spitnet.player.local_players import LocalPlayers
from spitnet.player.peer import Peer
from spitnet.player.playback import Playback
from spitnet.player.router import InputRouter
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.record import SIGNATURE, checked_entries, checksummed, events, read_record
from spitnet.store import settings
from spitnet.terminal import playback
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.keys import KeyDecoder
from spitnet.terminal.painter import Painter
from spitnet.text.names import printable
from spitnet.text.problem import Problem
from spitnet.transport.address import parse_address
from tests.host.test_connections import raw
from tests.support import ENGLISH, finished_record, frame_of, guest_for

WORDS = [
    "?",
    "7H",
    "BP",
    "GP",
    "R",
    "over",
    "choose",
    "snatch",
    "won",
    "new",
    "paused",
    "lobby",
    "left",
    "vacant",
    "\x1b[2J",
]
SCALARS = (
    st.none() | st.booleans() | st.integers(-1, 7) | st.integers(-(2**63), 2**64 - 1) | st.sampled_from(WORDS)
)
VALUES = SCALARS | st.text(max_size=40) | st.floats() | st.binary(max_size=5) | st.lists(SCALARS, max_size=40)
CONTROL = re.compile(r"[\0-\x1f\x7f-\x9f]")
GAME = st.sampled_from(list(GAMES))


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def mutated(data, body):
    """A real message or entry with a few values changed or dropped."""
    value = msgpack.unpackb(body)
    for _ in range(data.draw(st.integers(1, 3))):
        if spots := list(places(value)):
            holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
            if data.draw(st.integers(0, 5)):
                holder[key] = data.draw(
                    st.integers(0, 6) if type(holder[key]) is int and data.draw(st.booleans()) else VALUES
                )
            else:
                del holder[key]
    return value


def assert_is_only_text(canvas):
    written = Painter(lambda style: "", "utf-8").changes(canvas)
    assert not CONTROL.search(re.sub(r"\x1b\[\d+;\d+H", "", written))
    assert {len(row) for row in canvas.rows} == {80}


@cache
def traffic(game):
    world = World(GAMES[game], GAMES[game].opening({"rounds": 2}), seed=1, own=[4], guests=[4])
    heard = [], []
    world.tap = lambda receiver, data: heard[receiver is world.host].extend(
        wire.FrameReader(len(data)).feed(data)
    )
    world.run(10**10, lambda: world.host.record)
    return [[body for body in bodies if b"\xa4sent" not in body] for bodies in heard]


@given(st.lists(st.binary(max_size=100), max_size=5), st.lists(st.integers(0, 600)))
def test_frames_come_back_whole_however_they_are_cut(bodies, cuts):
    stream, reader = b"".join(len(body).to_bytes(4) + body for body in bodies), wire.FrameReader(100)
    ends = [0, *sorted(cuts), len(stream) + 600]
    assert [body for start, end in pairwise(ends) for body in reader.feed(stream[start:end])] == bodies


@given(st.binary(max_size=200), GAME)
def test_the_frame_decoder(data, game):
    with suppress(wire.Malformed):
        for body in wire.FrameReader(200).feed(len(data).to_bytes(4) + data + data):
            assert isinstance(wire.unpack(body, wire.from_host(GAMES[game])), Message | None)


@given(st.data(), GAME)
def test_a_guest_draws_and_plays_on_whatever_view_it_accepts(data, game):
    guest = guest_for("Bo")
    peer = Peer(guest, LocalPlayers(guest, input_of, KEYMAP, Random(0)), None)
    router = InputRouter(peer, 1, print)
    guest.opened(0, 1, "")
    match = msgpack.unpackb(traffic(game)[1][-1])["match"]
    guest.received(
        0, 1, wire.frame(m.Welcome(m.MAGIC, 2, b"", 1, "Bo")) + wire.frame(m.Match(match, game, 1))
    )
    peer.received(
        0, 1, raw(next(each for each in map(msgpack.unpackb, traffic(game)[0][::-1]) if "view" in each))
    )
    for now in 10**5, 10**7:
        with suppress(Problem):
            peer.received(now, 1, raw(mutated(data, data.draw(st.sampled_from(traffic(game)[0])))))
        for key in data.draw(st.lists(st.sampled_from("asdfgz1r2 ?"), max_size=3)):
            router.press(now, key)
        peer.players.observe(now)
        assert_is_only_text(frame_of(router, now + data.draw(st.sampled_from([0, 4_000_000]))))


@given(st.data(), GAME, st.integers(0, 20))
def test_a_host_keeps_a_sound_table_whatever_a_guest_sends(data, game, seconds):
    world = World(GAMES[game], GAMES[game].opening({}), seed=1, own=[4], guests=[4])
    world.run(seconds * 10**6)
    message = mutated(data, data.draw(st.sampled_from(traffic(game)[1])))
    if "epoch" in message:
        message |= {"epoch": world.room.epoch, "number": 10**6, "match": world.match.id}
    world.endpoint.received(world.host.now(), next(iter(world.connections)), raw(message))
    world.step(world.host)
    assert GAMES[game].is_possible(world.room.state)


@given(st.data(), GAME)
def test_the_record_reader(data, game):
    bodies = [body for body, _ in checked_entries(finished_record(game), len(SIGNATURE))][
        : data.draw(st.integers(1, 60))
    ]
    entries = [msgpack.unpackb(body) for body in bodies]
    spoiled = -data.draw(st.integers(1, len(bodies)))
    entries[spoiled] = mutated(data, bodies[spoiled])
    with suppress(Problem):
        record = read_record(
            SIGNATURE + b"".join(map(checksummed, entries)) + data.draw(st.binary(max_size=14)), GAMES, ""
        )
        assert next(iter(list(events(record))))["event"] == "match"
        record.game.tally(record.steps, 0)
        player = Playback(record, input_of(record.game.name), KEYMAP, 0)
        for _ in range(2):
            playback.draw(canvas := Canvas(ENGLISH, 0), player, plugin(record.game.name).screens)
            assert_is_only_text(canvas)
            player.keep_time(10**12)


def explained(parse, text):
    try:
        return parse(text)
    except Problem as problem:
        complaint = words_in("en").explain(problem)
    assert not CONTROL.search(complaint)
    return None


@given(
    st.permutations(DECK),
    st.lists(st.tuples(st.integers(0, 52), st.text(max_size=3) | st.just("\n")), max_size=3),
)
def test_the_deal_parser(deck, typos):
    for place, typo in [*typos, (20, "\n")]:
        deck.insert(place, typo)
    if hands := explained(parse_deal, " ".join(deck)):
        assert sorted(hands[0] + hands[1]) == sorted(DECK)


@given(st.text() | st.text("0123456789.:[]%af-x ", max_size=20))
def test_the_address_parser(text):
    if address := explained(parse_address, text):
        assert str(address).isprintable()
        assert 0 < address.port < 65536


@given(
    st.sampled_from(["name", "level", "theme", "rebind", "rebind.left1", "version"]),
    st.text('"[]{}=.1a\\ true\n', max_size=12),
)
def test_the_settings_parser(key, value):
    assert isinstance(explained(settings.parse, f"{key} = {value}"), settings.Settings | None)


@given(st.lists(st.text("\x1b[]<;:0123~OPMmauAR\\\x07\x9b\xff", max_size=12), max_size=4))
def test_the_key_decoder(reads):
    decoder = KeyDecoder()
    keys = [key for read in reads for _, key in decoder.decode(0, read.encode("latin-1"))]
    assert all(key and key == printable(key) for key in keys if isinstance(key, str))
