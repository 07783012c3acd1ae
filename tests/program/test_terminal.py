"""Awkward terminals, and every way out of the program."""

import os
import re
import signal
import sys
import unicodedata

import pytest

from rig.window import SPITNET
from tests.support import DEALS, DOWN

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
    is_popped = window.output.rfind(b"\x1b[<u") > window.output.rfind(b"\x1b[>31u") > 0
    return window.modes == window.first_modes and switches == as_before and is_popped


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


def test_any_resize_is_survived_and_clicks_follow_the_table(programs):
    window = at_the_table(programs)
    window.resize(60, 20)
    window.wait_for("needs 80x24")
    for size in (1, 1), (2, 300), (300, 1), (79, 24):
        window.resize(*size)
        window.type("a")
    window.resize(100, 30)
    window.wait_for(r"\Aspitnet(?s:.*)7♥(?s:.*)Esc menu")
    window.resize(200, 55)
    window.wait_for(r"\Aspitnet(.*\n){38,} +8♠")
    y, row = [(y, row) for y, row in enumerate(window.text.split("\n")) if "8♠" in row][-1]
    window.click(row.index("8♠") + 18, y + 12)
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
        ({"TERM": "xterm", "XTERM_VERSION": "XTerm(379)"}, "7♥", r"\[0;[34][0-7]\b"),
        ({"TERM": "xterm"}, "7♥", "38;5;"),
        ({"TERM": "screen", "COLORTERM": "truecolor"}, "7♥", r"\[(0;)?[34]\d\d"),
        ({"TERM": "screen", "COLORTERM": "truecolor", "STY": "1.pts"}, "7♥", "38;5;"),
        ({"TERM": "tmux-256color"}, "7♥", "Traceback"),
        ({"NO_COLOR": "1"}, "7♥", r"\[(0;)?[34]\d[;m]"),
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


def test_kill_stop_and_then_fg_takes_the_terminal_again(programs):
    window = programs.window(command=("bash", "--norc", "--noediting", "-i"), PS1="ready> ")
    window.wait_for("ready>")
    window.send(" ".join(f'"{word}"' for word in (SPITNET, *HOTSEAT)) + "\n")
    window.wait_for("press Space")
    window.type(" ")
    window.wait_for("✓ ready")
    os.kill(window.foreground, signal.SIGSTOP)
    window.wait_for("Stopped")
    window.send("fg\n")
    window.wait_until(lambda: window.output.count(b"\x1b[?1049h") == 2)
    window.type("\r")
    window.wait_for("7♥")


def test_nothing_is_written_outside_the_alternate_screen(programs):
    window = at_the_table(programs, answers_queries=False)
    window.send("\x03")
    window.wait_for_exit()
    window.wait_until(lambda: is_given_back(window))
    outside = re.sub(rb"(?s)\x1b\[\?1049h.*\x1b\[\?1049l", b"", window.output)
    assert re.fullmatch(rb"(\x1b\[(\?(12|25)[hl]|23;0;0t))*", outside)


def test_keys_typed_during_start_up_keep_their_order(programs):
    window = programs.window()
    window.send("\r")
    window.wait_for("1/8")
    window = programs.window()
    window.send(f"{DOWN}\r")
    window.wait_for("Spit\n.*Mud Pig")
    window.send(DOWN)
    window.wait_for("▸ Mud Pig")


def test_a_terminal_with_wide_lines_is_noticed_and_stays_chinese(programs):
    window = programs.window(*HOTSEAT, "--lang", "zh", answers_queries=False)
    window.wait_until(lambda: b"\x1b[6n" in window.output)
    window.send("\x1b[1;7R")
    window.wait_for("(?s)-->.*准备好了")
    window.type(" ", "\r")
    window.wait_for("7H")
    assert not [char for char in window.text if unicodedata.east_asian_width(char) == "A"]


@pytest.mark.parametrize(
    ("options", "env"), [(("--lang", "zh"), {"LANG": "C"}), (("--ascii",), {"LANGUAGE": "zh_CN"})]
)
def test_chinese_holds_with_ascii_cards(programs, options, env):
    programs.window(*HOTSEAT, *options, **env).wait_for("(?s)5D.*准备好了")


def test_under_the_kitty_protocol_a_russian_key_plays_and_ctrl_c_leaves_no_release_behind(programs):
    window = at_the_table(programs)
    window.type("\x1b[1092::97;;1092u\x1b[1092::97;1:3u")
    window.wait_for("Ann wins")
    window.send("\x1b[1089::99;5u")
    assert window.wait_for_exit() == 130
    window.wait_until(lambda: is_given_back(window))
    assert window.output.rfind(b"\x1b[6n") > window.output.rfind(b"\x1b[<u")


def test_with_no_home_folder_there_is_one_warning_and_play_goes_on(programs):
    homeless = (
        "import os, pwd; pwd.getpwuid = {}.__getitem__; "
        "[os.environ.pop(name, 0) for name in ('HOME', 'XDG_DATA_HOME', 'XDG_CONFIG_HOME')]; "
        "import spitnet.__main__"
    )
    for arguments in "rules", "stats", "solo --game speed --headless --bot 3 --speed 1000":
        result = programs.run(*arguments.split(), command=(sys.executable, "-c", homeless))
        assert (result.returncode, bool(result.stdout), result.stderr.count("\n")) == (0, True, 1)
        assert "no home folder" in result.stderr


def test_colorterm_gives_a_full_palette_under_a_term_that_has_eight_colours(programs):
    window = at_the_table(programs, TERM="screen", COLORTERM="truecolor")
    assert window.screen.buffer[8][26].bg == "005f5f"  # the felt
