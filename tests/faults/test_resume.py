"""A table comes back from its folder as it was, and keeps out whom it kept out."""

import pytest

from sim import faults
from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.player.keymap import SPACE
from spitnet.rules.room import Stage
from spitnet.store import statistics
from spitnet.text.problem import Problem
from tests.faults.machines import DiskWorld
from tests.host.room import Roomful
from tests.support import dealt


def on_disk(folder, *names, game=SPIT, opening=None):
    return Roomful(*names, world=DiskWorld(folder, game, opening or dealt("match-point"), seed=0, guests=[]))


def refusal(room, name, **more):
    with pytest.raises(Problem) as error:
        room.arrive(name, **more)
    room.world.quit(room.world.machines[-1])
    return error.value.key


def test_the_line_outlasts_a_kill_before_the_first_match(tmp_path):
    room = on_disk(tmp_path, "Bo", "Cy", "Dee")
    faults.cut(room.world, room.machines["Cy"], 3 * 10**6)
    room.kill_host(then_s=5)
    assert (room.seated, room.line) == (["Ann", "Bo"], ["Cy", "Dee"])


def test_the_standings_outlast_a_quit_between_matches_even_with_an_earlier_result_owed(tmp_path):
    room = on_disk(tmp_path, "Bo", "Cy")
    room.start()
    room["Ann"].press("a")
    room.wait(0.5)
    room.world.stop(room.machines.pop("Bo"))
    room.wait(12)
    room.start()
    room.resign("Ann")
    assert room.world.endpoint.status().missing_result == ("Bo",)
    room.world.quit(room.world.host)
    room.world.restart(room.world.host)
    assert room.standings() == {"Ann": (1, 1, 0), "Bo": (0, 1, 0), "Cy": (1, 0, 1)}


def test_somebody_who_resigns_and_quits_gets_the_loss_on_coming_back(tmp_path):
    room = on_disk(tmp_path, "Bo", "Cy", game=MUD_PIG, opening=MUD_PIG.opening({"players": 3, "hands": 1}))
    room.start()
    room.resign("Bo")
    room.world.quit(bo := room.machines.pop("Bo"))
    room.play_out()
    room.world.restart(bo)
    room.wait(2)
    assert statistics.summary(room.world.homes[1], GAMES)["players"][0]["losses"] == 1


def test_somebody_who_is_removed_in_a_match_loses_it_and_stays_out_until_let_back(tmp_path):
    room = on_disk(tmp_path, "Bo")
    room.start()
    faults.cut(room.world, asleep := room.machines.pop("Bo"), 10**7)
    room.manage("Remove Bo", ["enter"] * 2, of="Guest: Bo")
    assert (room.world.room.stage, room.standings()["Bo"]) == (Stage.OVER, (0, 1, 0))
    room.kill_host()
    assert refusal(room, "Not Bo", device="Bo") == "join.removed"
    with pytest.raises(Problem, match="removed"):
        room.wait(10)
    room.world.quit(asleep)
    room.arrive("Cy")  # from the same address
    room.manage("Let Bo back", of="Guest: Bo")
    room.arrive("Bo again", device="Bo")
    room.press("Ann", SPACE)
    assert (room.seated, room.line) == (["Ann", "Cy"], ["Bo again"])


def test_a_table_that_is_closed_to_newcomers_still_takes_back_its_own(tmp_path):
    room = on_disk(tmp_path, "Bo")
    room.manage("Close to newcomers")
    room.kill_host()
    assert (refusal(room, "Cy"), room.seated) == ("join.closed", ["Ann", "Bo"])
    room.manage("Open to newcomers")
    room.arrive("Dee")
    assert room.line == ["Dee"]
