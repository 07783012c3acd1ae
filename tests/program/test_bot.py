"""The bot in the docs, run as its reader would run it."""

import json
import sys
from itertools import product
from pathlib import Path
from runpy import run_path

import pytest

from spitnet.games.racing.cards import DECK
from spitnet.games.racing.reach import REACHES, fits
from spitnet.rules.handicap import Handicap
from tests.programs import finish

BOT = sys.executable, str(Path(__file__).parents[2] / "docs" / "bot.py")


@pytest.mark.parametrize("step", REACHES)
def test_it_knows_the_rule_of_every_handicap(step):
    bot_fits, game = run_path(BOT[1])["fits"], {"handicap": {"steps": [step, 0]}}
    for seat, card in product((0, 1), DECK):
        tops = {top for top in DECK if bot_fits(game, seat, card, top)}
        assert tops == fits(Handicap((step, 0)) if step else None, seat)[card]


def test_it_is_told_when_the_game_changes_and_gives_up_its_seat(programs):
    host, port = programs.host("--game", "speed")
    bot = programs.start("127.0.0.1", port, command=BOT)
    host.wait_for("✓ ready")
    host.type("m")
    host.pick("Game")
    assert finish(bot).stderr.strip() == "refused: game"
    host.type("m")
    host.wait_for(r"spitnet +Spit")
    assert "Bot" not in host.text


@pytest.mark.parametrize("options", [(), ("--handicap", "3:0")])
def test_it_plays_a_match(programs, options):
    host, port = programs.headless_host("--game", "speed", "--speed", 20, *options)
    bot, end = finish(programs.start("127.0.0.1", port, command=BOT)), finish(host)
    assert (bot.returncode, bot.stderr, end.returncode) == (0, "", 0)
    assert bot.stdout.splitlines() == end.stdout.splitlines()[-1:]


def test_it_plays_a_whole_party(programs, tmp_path):
    options = "--headless", "--people", 3, "--minutes", 1, "--speed", 20, "--results", tmp_path / "results"
    host = programs.start("party", "--bind", "127.0.0.1", "--port", 0, *options)
    port = host.stdout.readline().split()[-1]
    bots = [programs.start("127.0.0.1", port, name, command=BOT) for name in ("Bo", "Cy", "Dee")]
    ends = [finish(each) for each in (*bots, host)]
    assert {(end.returncode, end.stderr) for end in ends} == {(0, "")}
    played = [each for each in json.loads((tmp_path / "results").read_text())["matches"] if each["winner"]]
    assert len(played) > 1
    assert sum(end.stdout.count("winner: ") for end in ends[:3]) == 2 * len(played)


def test_at_a_full_table_a_headless_bot_waits_in_line_only_if_told_to(programs):
    host, port = programs.host("--game", "speed", "--speed", 50, "--seed", 4, "--name", "Ann")
    seated = programs.window("join", f"127.0.0.1:{port}", "--name", "Bo")
    seated.wait_for("press Space")
    joining = "join", f"127.0.0.1:{port}", "--headless", "--bot", 5, "--speed", 50, "--name", "Cy"
    refused = programs.run(*joining)
    assert (refused.returncode, "Add --queue" in refused.stderr) == (1, True)
    queued = programs.start(*joining, "--queue")
    host.wait_for("Cy")
    seated.type("q", "y")
    host.wait_for("Cy .*\n.*✓ ready")
    host.type(" ")
    host.wait_for("to go")
    host.type("\x1b")
    host.wait_for("resign")
    host.type("r", "y")
    assert (finish(queued).stdout, queued.returncode) == ("winner: Cy\n", 0)
