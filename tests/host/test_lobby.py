"""The host's menu, resigning, and private tables."""

import pytest

from sim.world import World
from spitnet.app.finder import in_order
from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.player.keymap import ENTER, ESCAPE, LEFT, RIGHT, SPACE
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.log import Result
from spitnet.protocol.record import events, read_record
from spitnet.rules.room import Stage
from spitnet.store import statistics
from spitnet.text.problem import Problem
from spitnet.transport.address import Address, parse_address
from spitnet.transport.discovery import Listing
from tests.faults.machines import DiskWorld
from tests.host.room import Roomful
from tests.support import dealt, decoded, sent

PIG_FOR_THREE = MUD_PIG.opening({"players": 3, "hands": 1})


def test_a_change_of_game_seats_everybody_is_seen_and_clears_their_ready():
    room = Roomful("Bo", "Cy")
    room.press("Bo", SPACE)
    room.manage("Game")
    assert (room.seated, room.line) == (["Ann", "Bo", "Cy"], [])
    assert not any(player.ready for player in room.world.room.players)
    room.manage("Mode")
    assert "full (skill) · clockwise" in room["Cy"].screen
    room.start()
    room.play_out()
    room.manage("Game", LEFT)
    assert (room.seated, room.line, room.world.match.game) == (["Ann", "Bo"], ["Cy"], SPIT)


def test_the_winner_keeps_a_seat_when_the_table_shrinks():
    room = Roomful("Bo", "Cy", game=MUD_PIG, opening=PIG_FOR_THREE)
    room.world.table.apply(0, [Result(b"earlier", (), "Cy", won=2)])
    room.manage("Game")
    assert (room.seated, room.line) == (["Ann", "Cy"], ["Bo"])


def test_computer_players_come_and_go_with_nobody_thrown_out():
    room = Roomful("Bo")
    room.manage("Computer players", RIGHT)
    assert (room.seated, room.line) == (["Ann", "Computer"], ["Bo"])
    room.manage("Computer players", LEFT)
    room.manage("Game")
    room.manage("Computer players", RIGHT)
    assert room.seated == ["Ann", "Bo", "Computer"]


def test_a_table_for_four_starts_with_three():
    room = Roomful("Bo", "Cy", game=MUD_PIG, opening=MUD_PIG.opening({"players": 4}))
    room.manage("Start with those present")
    room.start()
    assert room.seated == ["Ann", "Bo", "Cy"]


def test_the_host_sits_out_and_back_in_and_removes_somebody():
    room = Roomful("Bo", "Cy")
    room.manage("Sit out")
    assert (room.seated, room.line) == (["Cy", "Bo"], [])
    room.manage("Sit back in")
    with pytest.raises(Problem) as removal:
        room.manage("Remove Bo", ["enter"] * 2, of="Guest: Bo")
    assert (removal.value.key, room.seated) == ("join.removed", ["Cy", "Ann"])


def test_hot_seat_players_are_named_and_resign_by_number(tmp_path):
    room = Roomful(world=World(SPIT, dealt("short"), seed=0, own=[None, None]))
    room.manage("Rename Bo", [ENTER, *"Zed", ENTER])
    room.press("Ann", SPACE, ENTER, ESCAPE, "r")
    assert "Zed resigns" in room["Ann"].screen
    room.press("Ann", "2")
    assert room.standings() == {"Ann": (1, 0, 1), "Zed": (0, 1, 0)}


@pytest.mark.parametrize("name", ["Ann", "Bo"])
@pytest.mark.parametrize(("game", "opening"), [(SPIT, dealt("short")), (MUD_PIG, PIG_FOR_THREE)])
def test_resigning_is_a_loss_in_the_record_the_statistics_and_the_standings(tmp_path, game, opening, name):
    seats = game.seats(opening)
    world = DiskWorld(tmp_path, game, opening, seed=0, guests=[])
    room, seat = Roomful(*["Bo", "Cy"][: seats - 1], world=world), ["Ann", "Bo"].index(name)
    room.start()
    room.resign(name)
    assert (world.room.stage is Stage.OVER) == (seats == 2)
    room.play_out()
    room.wait(1)
    assert {"event": "resign", "seat": seat} in events(read_record(room.machines[name].record, GAMES, ""))
    (player,) = statistics.summary(world.homes[seat], GAMES)["players"]
    assert (player["wins"], player["losses"], room.standings()[name]) == (0, 1, (0, 1, 0))
    assert statistics.summary(world.homes[1 - seat], GAMES)["players"][0]["quickest_wins"] == []
    room.wait(9)
    assert name in room.seated


@pytest.mark.parametrize("role", ["queue", "watch"])
@pytest.mark.parametrize("code", [None, "ACDEFJ"])
def test_a_private_table_admits_only_those_with_its_code(role, code):
    room = Roomful(code="ACDEFH")
    room.arrive("Bo", role, " acd-efh")
    assert list(room.standings()) == ["Ann", "Bo"]
    with pytest.raises(Problem) as refusal:  # noqa: PT012
        room.arrive("Cy", role, code)
        room.wait(2)
    assert refusal.value.key == "join.code"


def test_guesses_are_slowed_and_neither_lock_a_guest_out_nor_get_round_the_code():
    table = Roomful(code="ACDEFH").world.endpoint

    def call(link, address, code, *more):
        table.opened(0, link, address)
        for message in m.Hello(m.MAGIC, m.VERSIONS, "Bo", code=code), *more:
            table.received(0, link, wire.frame(message))

    def answers(now):
        table.decide(now)
        output = table.publish(now)
        return {
            link: decoded(data[0], wire.ANSWERS)[0]
            for link in range(400)
            if (data := sent(output, link)) and data[0]
        }

    call(0, "192.0.2.9", "WWWWWW", m.Claim())
    call(1, "192.0.2.7", "ACDEFH")
    for link in range(2, 400):
        call(link, "192.0.2.9", "WWWWWW")
    assert {each.reason for each in answers(999_999).values()} == {"malformed", "busy"}
    answered = answers(1_000_000)
    assert isinstance(answered.pop(1), m.Welcome)
    assert [each.reason for each in answered.values()] == ["code"] * 255


@pytest.mark.parametrize(
    "typed", ["http://192.0.2.7:7000/#ACDEFH", "192.0.2.7:7000 --code acdefh", "192.0.2.7:7000#ＡＣＤ efh"]
)
def test_the_code_is_read_from_a_link_or_a_join_line(typed):
    address = parse_address(typed)
    assert (
        address
        == Address("192.0.2.7", 7000, "ACDEFH")
        == parse_address(address.link)
        == parse_address(address.arguments)
    )


def test_the_list_of_tables_has_free_seats_first_and_keeps_still():
    def tables(**free):
        return [
            (None, Listing(m.MAGIC, name.encode(), name, "spit", count, 2, 1)) for name, count in free.items()
        ]

    shown = in_order([], tables(a=0, b=1, c=1))
    assert shown == tables(b=1, c=1, a=0)
    assert in_order(shown, tables(d=1, a=0, c=1, b=1)) == tables(b=1, c=1, d=1, a=0)
