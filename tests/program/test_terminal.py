"""Awkward terminals, and every way out of the program."""

import os
import re
import signal
import sys

import pytest

from rig.window import SPITNET
from tests.support import DEALS

HOTSEAT = "hotseat", "--deal", DEALS / "match-point.txt", "--speed", 10


def at_the_table(programs, spit="7♥", **how):
    window = programs.window(*HOTSEAT, **how)
    window.wait_for("press Space")
    window.type(" ", "\r")
    window.wait_for(spit)
    return window


def is_given_back(window):
    switches = dict(re.findall(rb"\x1b\[\?(1049|25|2004|1000|1006)([hl])", window.output))
    as_before = {b"1049": b"l", b"25": b"h", b"2004": b"l", b"1000": b"l", b"1006": b"l"}
    return window.modes == window.first_modes and switches == as_before


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 1), (signal.SIGHUP, 1), (signal.SIGQUIT, 1)]
)
def test_a_signal_gives_the_terminal_back_and_the_match_can_be_resumed(programs, number, status):
    window = at_the_table(programs)
    assert not is_given_back(window)
    window.send("\x03") if number == signal.SIGINT else window.process.send_signal(number)
    assert window.wait_for_exit() == status
    window.wait_until(lambda: is_given_back(window))
    assert b"Traceback" not in window.output
    programs.window("resume", "--speed", 10).wait_for("7♥")


def test_an_internal_error_gives_the_terminal_back(programs):
    sabotage = (
        "import spitnet.terminal.lobby as lobby; lobby.draw = lambda *_: 1 / 0; import spitnet.__main__"
    )
    window = programs.window(*HOTSEAT, command=(sys.executable, "-c", sabotage))
    assert window.wait_for_exit() == 1
    window.wait_for("a fault of its own")
    assert is_given_back(window)
    assert b"Traceback" not in window.output


@pytest.mark.parametrize("line", ["{}", "sh -c '{}; echo bye'"], ids=["alone", "under a script"])
def test_ctrl_z_gives_the_terminal_back_and_fg_redraws(programs, line):
    window = programs.window(command=("bash", "--norc", "--noediting", "-i"), PS1="ready> ")
    window.wait_for("ready>")
    window.send(line.format(" ".join(f'"{word}"' for word in (SPITNET, *HOTSEAT))) + "\n")
    window.wait_for("press Space")
    window.type(" ", "\r")
    window.wait_for("7♥")
    window.send("\x1a")
    window.wait_for("Stopped")
    assert is_given_back(window)
    window.send("fg\n")
    window.wait_for("Paused")
    window.type("\x1b")
    window.wait_for("7♥")


def test_ctrl_z_with_no_shell_to_come_back_from_only_pauses(programs):
    window = at_the_table(programs)
    window.type("\x1a")
    window.wait_until(lambda: window.output.count(b"\x1b[?1049h") == 2)
    window.wait_for("Paused")


def test_a_stop_signal_gives_the_terminal_back_and_continuing_redraws(programs):
    window = at_the_table(programs)
    window.process.send_signal(signal.SIGTSTP)
    assert os.WIFSTOPPED(os.waitpid(window.process.pid, os.WUNTRACED)[1])
    window.wait_until(lambda: is_given_back(window))
    window.screen.reset()
    window.process.send_signal(signal.SIGCONT)
    window.wait_for("Paused")
    window.type("\x1b")
    window.wait_for("7♥")


def test_any_resize_is_survived_and_play_resumes_centred(programs):
    window = at_the_table(programs)
    window.resize(60, 20)
    window.wait_for("needs 80x24")
    for size in (1, 1), (2, 300), (300, 1), (79, 24):
        window.resize(*size)
        window.type("a")
    window.resize(100, 30)
    window.wait_for(r"\A\n{3} {10}spitnet(?s:.*)7♥")
    window.type("a")
    window.wait_for("Ann wins")


def test_stray_bytes_unknown_sequences_and_pastes_make_no_moves(programs):
    window = at_the_table(programs)
    window.type(
        b"\xff\xfe\xc3",
        "\x13",  # Ctrl-S
        "\x1b[1;99a",
        "\x1b]52;a\x07",
        "\x1b[200~a\x1b[201~",
        "a long paste" * 200,
        b"\xe2\x99",
    )
    window.type("?")
    window.wait_for("Any key")
    window.type("m")
    window.wait_for("7♥")
    window.type("a")
    assert window.wait_for(r"Ann wins(?s:.*)Ann +1 +\d+ +\d+ +0 +(\d)")[1] == "0"  # and no fumble


@pytest.mark.parametrize(
    ("how", "spit", "never"),
    [
        ({"TERM": "linux"}, "7♥", "38;5;|╭"),
        ({"TERM": "xterm"}, "7♥", "38;5;"),
        ({"TERM": "tmux-256color"}, "7♥", "Traceback"),
        ({"NO_COLOR": "1"}, "7♥", r"\[[34]\d[;m]"),
        ({"LC_ALL": "C"}, "7H", r"[^\0-\x7f]"),
        ({"LANG": "C"}, "7H", r"[^\0-\x7f]"),
        ({"answers_queries": False}, "7♥", "Traceback"),
    ],
    ids=str,
)
def test_it_is_playable_on(programs, how, spit, never):
    window = at_the_table(programs, spit, **how)
    window.type("a")
    window.wait_for("Ann wins")
    assert not re.search(never, window.output.decode())


def test_the_hosts_ctrl_z_hides_the_cards_from_the_guest_too(programs):
    host, port = programs.host("--deal", DEALS / "race.txt", "--speed", 10)
    guest = programs.window("join", programs.proxy(port, round_trip_ms=300).address)
    for window in guest, host:
        window.wait_for(r"Ann 2 ")
        window.type(" ")
    guest.wait_for("7♥")
    host.process.send_signal(signal.SIGTSTP)
    guest.wait_for("Ann paused the match")
    assert os.WIFSTOPPED(os.waitpid(host.process.pid, os.WUNTRACED)[1])
    guest.wait_for("Waiting for Ann")
    host.process.send_signal(signal.SIGCONT)
    for window in host, guest:
        window.wait_for("Ann paused the match")
