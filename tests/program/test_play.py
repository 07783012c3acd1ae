"""The real program in a pseudo-terminal, played by keys."""

import json
import os
import re
import time

import pytest

from spitnet.games.registry import GAMES
from spitnet.player.router import STILL_TAPPING_US
from spitnet.protocol.record import read_record
from tests.support import DEALS, DOWN, ESC, RIGHT, UP, finished_record

MATCH_POINT = "--deal", DEALS / "match-point.txt", "--speed", 10


def centre_of(window):
    return window.text.split("\n")[9][25:56].split()


def test_a_lan_race_is_drawn_at_once_and_rolled_back_on_screen(programs):
    host, port = programs.host("--deal", DEALS / "race.txt", "--speed", 10)
    proxy = programs.proxy(port, round_trip_ms=100)
    guest = programs.window("join", proxy.address, "--name", "Bo")
    for window in guest, host:
        window.wait_for(r"fixed deal(?s:.*)Bo ")
        window.type(" ")
    guest.wait_for("7♥")
    host.wait_for("7♥")
    proxy.stall()  # so that each plays before it can hear of the other
    guest.send("a")
    guest.wait_until(lambda: centre_of(guest) == ["6♦", "K♣"])
    host.send("a")
    host.wait_until(lambda: centre_of(host) == ["8♠", "K♣"])
    proxy.flow()
    host.wait_for(r"Bo was \d+ ms quicker(?s:.*)your 8♠ came back")
    assert centre_of(host) == ["6♦", "K♣"]
    assert "8♠" in host.text.split("\n")[17]

    guest.type(ESC, "q", "y")
    assert guest.wait_for_exit() == 0
    host.wait_for("Bo left the match")
    time.sleep(STILL_TAPPING_US / 1e6)
    host.type("q", "y")
    assert host.wait_for_exit() == 1


def test_a_hot_seat_win_a_rematch_the_statistics_and_the_replay(programs, tmp_path):
    window = programs.window("hotseat", *MATCH_POINT, "--record", tmp_path / "match")
    window.wait_for("press Enter when ready")
    for wins in 1, 2:
        window.type(" ", "\r")
        window.wait_for("7♥")
        window.type("a") if wins == 1 else window.click(14, 19)
        window.wait_for(rf"Ann wins(?s:.*)reaction(?s:.*)Ann +{wins} ")
    window.wait_for("Time 0:0. · Rounds 1(?s:.*)r replay")
    window.wait_until(lambda: window.type("r") or "Replay" in window.text)  # a pile key is ignored at first
    window.type("s")
    window.wait_for("Ann took [0-9.]+ s to find 8♠ on 7♥")
    window.type(ESC)
    window.wait_for("rematch")
    window.type(ESC, "y")
    assert window.wait_for_exit() == 0
    players = json.loads(programs.run("stats", "--json").stdout)["players"]
    assert {player["name"]: (player["wins"], player["losses"]) for player in players} == {
        "Ann": (2, 0),
        "Player 2": (0, 2),
    }
    assert re.search(
        r"Ann: 0 won, 0 lost\s+with a fixed deal: 2 won, 0 lost(?s:.*)Spit, fixed deal",
        programs.run("stats").stdout,
    )
    assert [player["best"] for player in players if player["name"] == "Player 2"] == [{}]
    programs.window("replay", tmp_path / "match-2").wait_for("Ann wins")


def test_a_hot_seat_hand_of_mud_pig(programs):
    window = programs.window("hotseat", "--game", "mudpig", "--hands", 1, "--seed", 4, "--speed", 5)
    window.wait_for("press Space")
    window.type(" ")
    answers = {"Pass to": " ", "Name a colour": "r", "Who sheds": "12", "You can't follow": "asdf"}
    for _ in range(60):
        asked = window.wait_for(rf"{'|'.join(answers)}|Your turn: press (\w)|\w wins")
        if asked[0].endswith("wins"):
            return
        if asked[0] == "Pass to":
            assert not re.search("RED|YELLOW|GREEN|BLACK", "".join(window.text.split("\n")[14:]))
        window.type(*(asked[1] or answers[asked[0]]))
    raise AssertionError(window.text)


def test_a_first_run_leads_through_the_tutorial_to_a_first_match(programs):
    window = programs.window()
    window.wait_for("▸ Tutorial")
    window.type("\r")

    def follow(script):
        for cue, keys in (step.split(" ") for step in script.split("|")):
            window.wait_for(cue)
            window.type(*keys.replace("_", " "))

    follow("1/8 asf|2/8 sdg|3/8 ss|4/8 dd|5/8 _|7♦ s|6/8 ")
    while window.wait_for("7/8|press Space to spit")[0] != "7/8":  # a slow machine may lose, and try again
        follow("spit _|[76]♦ s")
        window.wait_for("Well done|Try again")
        window.wait_until(lambda: not re.search("Well done|Try again", window.text))
    follow("7/8 d|Thinner a_|Try.again |Round.1 d|Thinner g_|8/8 ass|first.match \r")
    window.wait_for("Rounds 3(?s:.*)computer, level 1")


def test_a_guest_finds_a_table_and_learns_its_game(programs, tmp_path):
    name = f"T{abs(hash(tmp_path)) % 10**6}"
    window = programs.window(
        "host", "--bind", "127.0.0.7", "--port", 0, "--game", "mudpig", "--players", 3, "--name", name
    )
    window.wait_for("spitnet join")
    guest = programs.window("join", "--search", "127.0.0.7", "--lang", "zh")
    guest.wait_for(rf"▸ {name} +谁是泥巴猪 +3 个座位，空 2 个")
    guest.type("\r")
    guest.wait_for("拼音输入法")
    window.wait_for("Ann +from 127")


def test_a_failed_join_in_the_menu_offers_offline_play_on_the_spot(programs):
    window = programs.window("--search", "127.0.0.9")
    window.wait_for("Join a table")
    window.click(20, 9)
    window.wait_for("firewall")
    window.type("127.0.0.9:1", "\r")
    window.wait_for("Nobody is listening(?s:.*)▸ Hot-seat")
    window.type(DOWN, "\r", "\r")
    window.wait_for("computer, level 2")


def test_settings_change_the_keys_under_the_piles_and_are_kept(programs):
    window = programs.window()
    window.wait_for("Settings")
    window.pick("Settings")
    window.type(UP, UP, RIGHT, DOWN, "\r", "\r", "n")
    window.wait_for("Pile 1 +n")
    solo = programs.window("solo", *MATCH_POINT)
    solo.wait_for("press Space")
    solo.type(" ")
    solo.wait_for(r"7♥(?s:.*) n +s +d +f +g ")
    assert 'keys = "azerty"' in (programs.home / "config/spitnet/settings.toml").read_text()
    solo.type("n")
    solo.wait_for("Ann wins")


def test_two_guests_under_one_name_each_get_their_own_seat_back(programs):
    host, port = programs.host("--game", "mudpig", "--players", 3)
    join = "join", f"127.0.0.1:{port}", "--name", "pi"
    guests = []
    for name in "pi", "pi 2":
        guests.append(programs.window(*join))
        host.wait_for(f"{name} +from")
    for window in host, *guests:
        window.wait_for("pi 2")
        window.type(" ")
    host.wait_for("hand 1")
    for guest in guests:
        guest.process.kill()
        guest.process.wait()
    second = programs.window(*join)
    second.wait_for("Which player are you")
    second.type(DOWN, "\r")
    second.wait_for("Waiting for pi:|hand 1")  # as it is pi's turn or not
    programs.window(*join).wait_for(r"\n pi +[^2\n]*\n")
    second.wait_for(r"\n pi 2 ")


def test_several_unfinished_matches_are_listed_to_pick_or_discard(programs):
    for name, *options in ("Old", "hotseat", "--game", "mudpig"), ("New", "solo"), ("Newest", "solo"):
        window = programs.window(*options, "--name", name)
        window.wait_for("press Space")
        window.type(" ")
        window.wait_for("Esc menu")
        window.type(ESC, "q", "y")
        assert window.wait_for_exit() == 0
    idle, port = programs.host("--name", "Idle")
    programs.window("join", f"127.0.0.1:{port}").wait_for("press Space")
    idle.send("\x03")
    idle.wait_for_exit()
    window = programs.window("resume", "--speed", 10)
    window.wait_for(
        r"▸ Spit: Newest, Computer +just now\s+Spit: New, .*\s+Mud Pig: Old, Player 2.*\s+Spit: Idle"
    )
    window.type("d", "n", DOWN, "d", "y")
    window.wait_for(r"Newest.*\s+▸ Mud Pig")
    window.type("\r")
    window.wait_for("Pass to")
    assert len(list(programs.home.glob("data/spitnet/unfinished/*.table"))) == 3


def test_a_result_lost_with_the_link_is_delivered_by_resume_under_the_guests_own_name(programs, tmp_path):
    host, port = programs.host(*MATCH_POINT)
    proxy, elsewhere = programs.proxy(port), {"XDG_DATA_HOME": str(tmp_path / "guest")}
    guest = programs.window("join", proxy.address, **elsewhere)
    for window in guest, host:
        window.wait_for("Ann 2")
        window.type(" ")
    guest.wait_for("7♥")
    proxy.stall()
    host.type("a")
    host.wait_for("Ann 2, who hasn't got the result")
    host.type("q")
    host.wait_for("If you quit now")
    host.type("y")
    assert host.wait_for_exit() == 0
    host.wait_until(lambda: b"got the result. `spitnet resume`, or" in host.output)
    proxy.cut()
    proxy.flow()
    resumed = programs.run("resume", "--headless", "--bot", 1)
    assert resumed.stdout.endswith("winner: Ann\n")
    guest.wait_for("Ann wins(?s:.*)reaction")
    (player,) = json.loads(programs.run("stats", "--json", **elsewhere).stdout)["players"]
    assert (player["name"], player["losses"]) == ("Ann", 1)


def test_hot_seat_players_have_their_own_names_and_statistics(programs):
    window = programs.window(
        "hotseat", "--names", "Zed， 小明", "--deal", DEALS / "match-point.txt", "--speed", 10
    )
    window.wait_for("小明")
    window.type(" ", "\r")
    window.wait_for("7♥")
    window.type("a")
    window.wait_for("Zed wins")
    players = json.loads(programs.run("stats", "--json").stdout)["players"]
    assert {each["name"]: each["wins"] for each in players} == {"Zed": 1, "小明": 0}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("host --watch --headless --bot 3", "no seat to play"),
        ("host --watch --headless --record a.spitnet", "hidden cards"),
        ("hotseat --headless --bot 3 --names A,B,C", "3 names"),
    ],
)
def test_options_that_contradict_each_other(programs, arguments, cause):
    result = programs.run(*arguments.split())
    assert result.returncode == 2
    assert cause in result.stderr


def test_a_closed_table_prints_its_standings_everywhere_and_resume_brings_them_back(programs):
    host, port = programs.host(*MATCH_POINT)
    guest = programs.window("join", f"127.0.0.1:{port}", "--name", "Bo")
    for window in guest, host:
        window.wait_for("press Space")
        window.type(" ")
    host.wait_for("7♥")
    host.type("a")
    guest.wait_for("replay")
    host.type("\x03")
    assert host.wait_for_exit() == 130
    host.wait_for(r"standings\s+1\. Ann +1 won, 0 lost\s+2\. Bo +0 won, 1 lost")
    guest.wait_for(r"Ann +1 +0 (?s:.*)Ann has closed the table")
    resumed = programs.window("resume")
    resumed.wait_for("Ann wins")
    resumed.type("s")
    resumed.wait_for(r"Ann +1 +0 .*\s+Bo +0 +1 ")


def test_replays_lists_every_record(programs):
    record = read_record(finished_record("mudpig"), GAMES, "")
    for number in range(40):
        path = programs.home / f"data/spitnet/matches/{number}.spitnet"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(record.data if number else finished_record("speed"))
        os.utime(path, (number + 1, number + 1))
    window = programs.window()
    window.wait_for("Replays")
    window.pick("Replays")
    window.wait_for("Mud Pig: Ann, Bo")
    window.type(UP)
    window.wait_for("▸ Speed: Ann, Bo")
