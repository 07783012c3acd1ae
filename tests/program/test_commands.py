"""The installed command, with no terminal."""

import json
import re
import socket
import sys
import threading
import time
from contextlib import suppress

import pytest

from spitnet.cli.grammar import COMMANDS
from tests.programs import finish
from tests.support import DEALS

FAST = "--headless", "--bot", 4, "--speed", 200


def assert_refused(result, status, *phrases):
    assert result.returncode == status, result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert all(phrase in result.stderr for phrase in phrases), result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "phrase"),
    [
        ("solo", 1, "needs a terminal"),
        ("solo --headless", 2, "--bot"),
        ("solo --level 6", 2, "1 to 5"),
        ("solo --speed nan", 2, "--speed"),
        ("solo --port 1", 2, "--port"),
        ("solo --level 6 --lang zh", 2, "不能是 6"),
        ("dance", 2, "no command 'dance'"),
        ("--lang zh dance", 2, "没有 dance 这个命令"),
        ("solo 3", 2, "no use for '3'"),
        ("solo --game mudpig --players 7", 2, "2 to 6"),
        ("host --game mudpig --players 3 --bots 4", 2, "no seat for you"),
        ("solo --game mudpig --deal x", 2, "--deal doesn't apply"),
        ("solo --mode full", 2, "--mode doesn't apply"),
        ("solo --deal missing.txt", 2, "missing.txt"),
        ("solo --deal /dev/zero", 2, "too big"),
        (f"solo --deal {__file__}", 2, "line 1"),
        (f"replay {__file__} --json", 2, "isn't a spitnet record"),
        ("solo --headless --bot 1 --record /dev/full", 2, "Give --record another path"),
        ("solo --headless --bot 1 --record /dev/null/x", 2, "Give --record another path"),
        ("join 192.168.1", 2, "spitnet hotseat"),
        ("resume --headless --bot 1", 1, "no table to resume"),
    ],
)
def test_bad_input_gets_one_line_and_its_status(programs, arguments, status, phrase):
    assert_refused(programs.run(*arguments.split()), status, phrase)


def test_a_handicap_is_checked_and_may_be_typed_in_full_width(programs, tmp_path):
    wrong = programs.run("solo", "--handicap", "1:2")
    assert (wrong.returncode, "--handicap can't be 1:2. Use auto, 0:0, 0:1" in wrong.stderr) == (2, True)
    options = "--game speed --handicap ０：２ --headless --bot 1 --speed 1000 --record"
    assert programs.run("solo", *options.split(), tmp_path / "match").returncode == 0
    assert programs.events(tmp_path / "match")[0]["handicap"] == [0, 2]


def test_nobody_listening_and_a_port_in_use(programs):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        port = bound.getsockname()[1]
        assert_refused(
            programs.run("join", f"127.0.0.1:{port}", *FAST), 1, "Nobody is listening", "spitnet hotseat"
        )
        bound.listen()
        assert_refused(
            programs.run("host", "--bind", "127.0.0.1", "--port", port, *FAST), 1, "in use", "--port"
        )


@pytest.mark.parametrize("greeting", [b"SSH-2.0-OpenSSH\r\n", b""])
def test_something_that_is_not_spitnet(programs, greeting):
    with socket.create_server(("127.0.0.1", 0)) as server:
        guest = programs.start("join", f"127.0.0.1:{server.getsockname()[1]}", *FAST)
        with server.accept()[0] as stranger:
            stranger.sendall(greeting)
            assert_refused(finish(guest), 1, "didn't answer as spitnet")


def test_help_has_examples_and_loads_no_heavy_library(programs):
    python = sys.executable, "-X", "importtime", "-m", "spitnet"
    for arguments in ["--version"], ["--help"], *([command, "--help"] for command in COMMANDS):
        result = programs.run(*arguments, command=python)
        assert re.search(r"Examples:\n +spitnet|^spitnet \d", result.stdout)
        assert not re.search("trio|blessed|msgpack", result.stderr)


def test_rules_and_completion(programs):
    assert "Green pig" in programs.run("rules", "mudpig").stdout
    assert "牌库" in programs.run("rules", "spit", LANG="zh_CN.UTF-8", LC_CTYPE="C.UTF-8").stdout
    assert not re.search("Usage|Options|Commands|Show", programs.run("--lang", "zh", "--help").stdout)
    completed = programs.run(_SPITNET_COMPLETE="bash_complete", COMP_WORDS="spitnet ho", COMP_CWORD="1")
    assert completed.stdout.split() == ["plain,host", "plain,hotseat"]


@pytest.mark.parametrize("mode", ["solo", "hotseat"])
def test_offline_play_opens_no_network_socket_and_a_seed_repeats_the_deal(programs, tmp_path, mode):
    is_internet = "event == 'socket.__new__' and args[1] in (2, 10)"
    forbid = f"sys.addaudithook(lambda event, args: {is_internet} and os._exit(9))"
    command = sys.executable, "-c", f"import os, sys; {forbid}; import spitnet.__main__"
    for record in "ab":
        result = programs.run(
            mode, *FAST, "--seed", 7, "--rounds", 1, "--record", tmp_path / record, command=command
        )
        events = programs.events(tmp_path / record)
        assert result.stdout == f"winner: {events[0]['players'][events[-1]['winner']]}\n"
    assert events[0]["players"] == ["Ann", "Computer" if mode == "solo" else "Player 2"]
    assert events[1] == programs.events(tmp_path / "a")[1]
    assert json.loads(programs.run("stats", "--json").stdout)["players"] == []  # bots' matches don't count


def wait_for_moves(record, more=2000):
    size, give_up_at = record.stat().st_size if record.exists() else 0, time.monotonic() + 60
    while not record.exists() or record.stat().st_size < size + more:
        assert time.monotonic() < give_up_at
        time.sleep(0.01)


def start_match(programs, record, speed=20, *options):
    host, port = programs.headless_host(
        "--speed", speed, "--record", record, *(options or ("--rounds", 3)), "--seed", 1
    )
    join = (
        "join",
        f"127.0.0.1:{port}",
        "--headless",
        "--bot",
        4,
        "--speed",
        speed,
        "--record",
        record.with_name("guest"),
    )
    guest = programs.start(*join)
    wait_for_moves(record)
    return host, guest, join


def assert_finish_together(programs, host, guest, record):
    results = finish(host), finish(guest)
    assert [(result.returncode, result.stderr) for result in results] == [(0, "")] * 2
    assert len({result.stdout.splitlines()[-1] for result in results}) == 1
    assert record.read_bytes() == record.with_name("guest").read_bytes()
    assert programs.events(record)[-1]["event"] == "end"
    assert list(programs.home.glob("data/spitnet/owed/*")) == []
    assert programs.run("resume", *FAST).returncode == 1


@pytest.mark.parametrize("options", [(), ("--game", "mudpig", "--mode", "full", "--hands", 3)])
def test_a_killed_host_resumes_and_a_killed_guest_rejoins(programs, tmp_path, options):
    host, guest, join = start_match(programs, record := tmp_path / "host", 20, *options)
    host.kill()
    host.wait()
    before = record.read_bytes()
    host = programs.start("resume", "--headless", "--bot", 4, "--speed", 20)
    wait_for_moves(record, 500)
    guest.kill()
    guest.wait()
    assert_refused(programs.run(*join[:5], "--name", "Mallory"), 1, "is full", "--queue")
    assert_finish_together(programs, host, programs.start(*join), record)
    assert record.read_bytes().startswith(before)


def test_a_killed_solo_match_resumes(programs, tmp_path):
    solo = programs.start("solo", *FAST[:3], "--speed", 10, "--record", tmp_path / "solo")
    wait_for_moves(tmp_path / "solo")
    solo.kill()
    solo.wait()
    assert programs.events(tmp_path / "solo")[-1]["event"] != "end"
    assert programs.run("resume", *FAST).stdout.startswith("winner: ")
    assert programs.events(tmp_path / "solo")[-1]["event"] == "end"


def test_a_match_whose_port_has_been_taken_resumes_on_another_and_its_guest_is_known(programs, tmp_path):
    host, guest, join = start_match(programs, tmp_path / "host")
    for process in guest, host:
        process.kill()
        process.wait()
    with socket.create_server(("127.0.0.1", int(join[1].split(":")[1]))):
        assert_refused(programs.run("resume", *FAST), 1, "in use", "--port")
        host = programs.start("resume", *FAST, "--port", 0)
        port = int(host.stdout.readline().removeprefix("listening on port "))
    guest = programs.start("join", f"localhost:{port}", *join[2:])
    assert_finish_together(programs, host, guest, tmp_path / "host")


@pytest.mark.parametrize("quitter", [0, 1])
def test_ctrl_c_is_130_and_the_other_side_is_told(programs, tmp_path, quitter):
    peers = start_match(programs, tmp_path / "host", 5)[:2]
    peers[quitter].send_signal(2)
    assert finish(peers[quitter]).returncode == 130
    assert_refused(finish(peers[1 - quitter]), 1, "left")


def test_a_match_finishes_under_200_strangers(programs, tmp_path):
    host, guest, join = start_match(programs, record := tmp_path / "host", 15)
    junk = b"", b"GET / HTTP/1.1\r\n\r\n", b"\xff" * 70_000, b"\0\0\1\0half a frame"
    strangers = [socket.socket() for _ in range(200)]

    def pester(number):
        with suppress(OSError):
            strangers[number].connect(("127.0.0.1", int(join[1].split(":")[1])))
            strangers[number].sendall(junk[number % 4])

    for number in range(200):
        threading.Thread(target=pester, args=(number,), daemon=True).start()
    assert_finish_together(programs, host, guest, record)
    for stranger in strangers:
        stranger.close()


def test_a_data_folder_that_cannot_be_written_gives_one_warning(programs):
    result = programs.run("solo", *FAST, "--deal", DEALS / "match-point.txt", XDG_DATA_HOME="/dev/null/data")
    assert_refused(result, 0, "Play goes on")
    assert result.stdout == "winner: Ann\n"


@pytest.mark.parametrize("option", ["--record", "--log"])
def test_a_flag_cannot_spoil_a_journal(programs, tmp_path, option):
    solo = programs.start("solo", *FAST[:3], "--speed", 10, "--record", tmp_path / "solo")
    wait_for_moves(tmp_path / "solo")
    solo.kill()
    solo.wait()
    (journal,) = programs.home.glob("data/spitnet/unfinished/*/*.spitnet")
    before = journal.read_bytes()
    assert_refused(programs.run("resume", *FAST, option, journal), 2, "spitnet's own files", option)
    assert journal.read_bytes() == before
