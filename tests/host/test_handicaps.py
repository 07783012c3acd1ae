import pytest
from msgspec.structs import replace

from sim import faults
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.player.keymap import ESCAPE, RIGHT
from spitnet.protocol.record import events, read_record
from spitnet.rules.handicap import Handicap, parse_handicap
from spitnet.rules.room import Stage
from spitnet.store import statistics
from tests.faults.machines import DiskWorld
from tests.host.room import Roomful
from tests.support import dealt


def opening(handicap):
    return replace(dealt("match-point"), handicap=parse_handicap(handicap))


def steps(room):
    return room.world.room.state.handicap.steps


def ann_wins(room):
    room.start()
    room.press("Ann", "a")
    room.wait(2)


def test_the_lobby_sets_one_and_explains_it_to_everybody():
    room = Roomful("Bo")
    room.press("Ann", "h")
    assert room["Ann"].router.menu_line == "handicap"
    room.press("Ann", ESCAPE)
    assert "Bo may also play on an equal rank: a 7 on a 7." in room.manage("Handicap", [RIGHT] * 2)
    assert "Bo may also play on an equal rank: a 7 on a 7." in room["Bo"].screen
    room.start()
    assert next(events(read_record(bytes(room.world.journal), GAMES, "")))["handicap"] == [0, 1]


def test_auto_starts_level_and_belongs_to_the_pair_wherever_they_sit():
    room, seen = Roomful("Bo", opening=opening("auto")), []
    for loser in "Bo", "Bo", "Bo", "Ann":
        room.start()
        seen.append(steps(room))
        room.resign(loser)
    assert seen == [(0, 0), (0, 1), (0, 2), (0, 2.5)]
    assert "Next match: Bo may also play on an equal rank, or two ranks apart" in room["Bo"].screen
    room.arrive("Cy")
    room.wait(9)
    assert (room.seated, steps(room)) == (["Cy", "Bo"], (0, 0))
    room.start()
    room.resign("Bo")
    room.wait(9)
    room.start()
    room.resign("Cy")
    room.wait(9)
    assert (room.seated, steps(room)) == (["Bo", "Ann"], (2, 0))


@pytest.mark.parametrize("killed_at", [Stage.OVER, Stage.LOBBY, Stage.PLAYING])
def test_even_it_up_helps_the_loser_and_outlasts_resume(tmp_path, killed_at):
    world = DiskWorld(tmp_path, SPIT, dealt("match-point"), seed=0, guests=[])
    room = Roomful("Bo", world=world)

    def kill_if_due():
        if world.room.stage is killed_at:
            faults.kill(world, world.host, 10**6)
            room.wait(8)

    ann_wins(room)
    assert "Even it up" in room["Ann"].screen
    kill_if_due()
    room.press("Bo", "e")
    kill_if_due()
    assert (world.room.stage, world.room.state.handicap) == (Stage.LOBBY, Handicap((0, 1), is_auto=True))
    room.start()
    kill_if_due()
    room.resign("Bo")
    kill_if_due()
    assert "Even it up" not in room["Ann"].screen
    room.start()
    assert steps(room) == (0, 2)
    assert statistics.summary(world.homes[0], GAMES)["players"][0]["wins"] == 2


def test_a_match_in_which_nobody_got_ahead_is_not_evened():
    room = Roomful("Bo")
    room.start()
    room.resign("Bo")
    room.press("Bo", "e")
    assert (room.world.room.stage, "Even it up" in room["Bo"].screen) == (Stage.OVER, False)


def test_after_a_solo_win_the_next_level_is_offered():
    room = Roomful(bots=[4], opening=opening("auto"))
    ann_wins(room)
    assert "[l] Try level 5" in room["Ann"].screen
    room.press("Ann", "h", "l")
    assert steps(room) == (0, 0)
    ann_wins(room)
    assert (room.world.room.players[1].level, "Try level" in room["Ann"].screen) == (5, False)


def test_even_it_up_keeps_the_count_of_matches_won():
    room = Roomful("Bo")
    ann_wins(room)
    room.press("Bo", "e")
    ann_wins(room)
    assert [player.wins for player in room["Bo"].replica.shown.players] == [2, 0]
