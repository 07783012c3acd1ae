import sys
from importlib import import_module
from pathlib import Path

from spitnet.games.registry import PACKAGES, all_options, options_of, words_in
from spitnet.text.choices import LANGUAGES
from spitnet.text.words import Words

REGISTER = "from spitnet.games.registry import PACKAGES; PACKAGES['snap'] = 'snap'"
WITH_SNAP = {
    "command": (sys.executable, "-c", f"{REGISTER}; import spitnet.__main__"),
    "PYTHONPATH": str(Path(__file__).parent),
}


def test_a_game_from_outside_needs_one_line_to_be_played_over_loopback(programs, tmp_path):
    host, port = programs.host("--game", "snap", "--goal", 2, "--record", tmp_path / "snap", **WITH_SNAP)
    guest = programs.window("join", f"127.0.0.1:{port}", "--name", "Bo", **WITH_SNAP)
    for window in guest, host:
        window.wait_for("Bo ")
        window.type(" ")
    guest.wait_for(r"Snap: \(0, 0\)")
    guest.type("a")
    host.wait_for(r"Snap: \(0, 1\)")
    guest.type("a")
    guest.wait_for("Bo wins(?s:.*)Press a")
    lines = programs.run("replay", tmp_path / "snap", "--json", **WITH_SNAP).stdout.splitlines()
    assert ('"goal": 2' in lines[0], lines[1:3]) == (True, ['{"event": "tap", "seat": 1}'] * 2)
    assert programs.run("rules", "snap", **WITH_SNAP).stdout == "Press a\n"
    assert "doesn't know" in programs.run("join", f"127.0.0.1:{port}", "--headless", "--bot", 1).stderr


def test_only_the_game_that_is_played_is_imported(programs):
    list_modules = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import spitnet.__main__"
    options = "--game mudpig --hands 1 --headless --bot 1 --speed 1000"
    modules = programs.run(
        "solo", *options.split(), command=(sys.executable, "-c", list_modules)
    ).stdout.split()
    assert ("spitnet.games.mudpig.rules" in modules, "spitnet.games.spit.rules" in modules) == (True, False)


def test_games_that_share_the_name_of_an_option_or_a_sentence_define_it_alike():
    for game, package in PACKAGES.items():
        assert options_of(game).items() <= all_options().items()
        for language in LANGUAGES:
            own = import_module(f"{package}.text_{language}").WORDS
            assert own.items() <= words_in(language).catalogue.items()
            assert not own.keys() & Words(language).catalogue.keys()
