"""The daily round and what the menu remembers, in the real program, on faked dates."""

import json
import re
import sys
from datetime import UTC, datetime

import pytest

from spitnet.store import files, progress, records
from tests.support import DEALS, ESC

# Only `date.today` is moved: it asks `time.time`, and then goes by the time zone.
ON_A_DATE = (
    "import os, time; now, then = time.time, float(os.environ['THEN']); shift = then - now();"
    "time.time = lambda: now() + shift; from spitnet.cli.main import main; main()"
)


def at(moment, zone="UTC"):
    then = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()
    return {"command": (sys.executable, "-c", ON_A_DATE), "THEN": str(then), "TZ": zone}


def dealt(window, lobby):
    window.wait_for(lobby)
    window.type(" ")
    window.wait_for("to go")
    return window


def resign_and_leave(window):
    window.wait_for("Esc menu")
    window.type(ESC)
    window.wait_for("Paused|paused")
    window.type("r", "y")
    window.wait_for("Computer wins")
    window.type("q")
    assert window.wait_for_exit() == 0
    return re.findall(r"spitnet daily .*\n.*\n.*", window.output.decode().replace("\r", ""))[-1].splitlines()


def run_of(programs, when):
    return json.loads(programs.run("stats", "--json", **when).stdout)["daily"]["run"]


def test_the_first_try_counts_through_a_kill_and_a_midnight_and_a_second_is_practice(programs):
    first = programs.window("daily", "--level", 3, **at("2026-03-01T23:59"))
    dealt(first, " the daily for 2026-03-01").process.kill()
    first.process.wait()
    next_day = at("2026-03-02T00:01")
    assert run_of(programs, next_day) == 0
    title, how, run = resign_and_leave(programs.window("resume", **next_day))
    assert (title, how[:14], run) == ("spitnet daily 2026-03-01, level 3", "Resigned after", "Run: 1 day")

    second = dealt(programs.window("daily", **next_day), " the daily for 2026-03-02")
    second.send("\x03")
    second.wait_for_exit()
    assert resign_and_leave(programs.window("daily", **next_day))[2] == "Run: 2 days"  # with no lobby

    back_west = at("2026-03-02T00:30", "WEST+8")
    again = dealt(programs.window("daily", **back_west), "practice: the daily for 2026-03-01")
    assert resign_and_leave(again)[2] == "Practice: it doesn't count"
    assert run_of(programs, back_west) == run_of(programs, at("2026-03-03T12:00")) == 2
    assert "a run of 0 days, 2 days at best" in programs.run("stats", **at("2026-03-04T12:00")).stdout


def test_nothing_at_the_table_changes_the_deal_and_each_try_is_named_for_what_it_is(programs):
    today = at("2026-03-01T12:00")
    window = programs.window("daily", **today)
    window.wait_for(r"Spit +the daily for 2026-03-01(?s:.*)help")
    assert "handicap" not in window.text
    window.type("m")
    window.wait_for("level")
    assert not re.search("Game|Rounds|Handicap|slap", window.text)
    window.type(ESC)
    dealt(window, "the daily").type(ESC, "m")
    window.wait_for("▸ Pause")
    assert "Void" not in window.text
    practice = dealt(programs.window("daily", "--speed", 2, **today), "practice: the daily")
    for each in window, practice:
        each.process.kill()
        each.process.wait()
    window = programs.window("resume", **today)
    window.wait_for("Spit: practice: the daily for 2026-03-01")
    window.pick("Spit: the daily for 2026-03-01")
    window.wait_for("Paused")
    window.type("r", "y")
    window.wait_for("Computer wins")
    window.type("m")
    window.pick("Computer's level")
    window.type(ESC)
    window.wait_for("practice: the daily for 2026-03-01")


def test_a_try_that_a_bot_finished_is_not_opened_again(programs):
    today = at("2026-03-01T12:00")
    dealt(window := programs.window("daily", **today), "the daily").process.kill()
    window.process.wait()
    assert programs.run("resume", "--bot", 5, "--headless", "--speed", 1000, **today).returncode == 0
    programs.window("daily", **today).wait_for("practice: the daily")


def test_a_bot_practises_on_the_days_own_deal(programs, tmp_path):
    hands, fast = [], ("--bot", 5, "--headless", "--speed", 1000, "--record", tmp_path / "day")
    for options, moment in [((), "2026-03-01T12:00"), (("--date", "2026-03-01"), "2026-05-05T12:00")]:
        title, how, last, winner = programs.run("daily", *fast, *options, **at(moment)).stdout.splitlines()
        assert (title, last) == ("spitnet daily 2026-03-01, level 2", "Practice: it doesn't count")
        assert re.fullmatch(r"(Won|Lost) by \d+ cards in \d:\d\d, reaction \d+ ms", how)
        assert how.startswith("Lost") == (winner == "winner: Computer")
        hands.append(programs.events(tmp_path / "day")[1]["hands"])
    assert hands[0] == hands[1]
    assert not files.data_folder("daily").exists()
    assert (
        programs.run("replay", "--json").stdout == programs.run("replay", tmp_path / "day", "--json").stdout
    )


@pytest.mark.parametrize(
    ("day", "cause"), [("2026-03-02", "has yet to come"), ("2026-02-30", "a date such as")]
)
def test_a_day_that_cannot_be_played_is_refused(programs, day, cause):
    end = programs.run("daily", "--date", day, **at("2026-03-01T23:59"))
    assert (end.returncode, cause in end.stderr) == (2, True)


def test_the_menu_leads_with_the_daily_and_remembers_solo(programs):
    progress.update(files.data_folder(), has_done_tutorial=True)
    menu = programs.window()
    menu.wait_for(r"▸ Daily *\n +Host(.*\n)+ +Settings")
    menu.pick("Solo")
    menu.pick("Game")
    menu.pick("Computer's level")
    menu.pick("Start")
    menu.wait_for("computer, level 3")
    menu.process.kill()
    later = programs.window()
    later.pick("Solo")
    later.wait_for(r"Game +Mud Pig(.*\n)+.*level +3")
    programs.window("solo").wait_for("Spit(.*\n)+.*computer, level 2")


def test_a_replay_is_deleted_only_once_that_is_confirmed(programs):
    assert programs.run("replay").stderr == "No finished matches yet.\n"
    programs.run("solo", "--bot", 5, "--headless", "--speed", 1000, "--deal", DEALS / "match-point.txt")
    programs.window("replay").wait_for("Replay")
    menu = programs.window()
    menu.pick("Replays")
    menu.type("d", "n", "d")
    menu.wait_for("for good")
    assert records.kept(files.data_folder())
    menu.type("y")
    menu.wait_for("No finished matches")
    assert records.kept(files.data_folder()) == []
