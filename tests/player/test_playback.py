import pytest

from sim.world import KEYMAP
from spitnet.games.registry import GAMES, input_of, plugin
from spitnet.games.spit.lessons import position
from spitnet.player.keymap import LEFT, RIGHT, SPACE
from spitnet.player.playback import Playback
from spitnet.protocol.record import read_record
from spitnet.terminal import playback as screen
from spitnet.terminal.canvas import Canvas
from tests.support import ENGLISH, Match, dealt, finished_record, text_of


def shown(playback):
    screen.draw(canvas := Canvas(ENGLISH, 0), playback, plugin(playback.record.game.name).screens)
    assert canvas.overflows == []
    return text_of(canvas)


def test_the_next_race_shows_both_cards_and_the_margin():
    match = Match(dealt("race"))
    match.guest.presses("a", after_ms=400)
    match.host.presses("a", after_ms=423)
    match.settle()
    playback = Playback(read_record(bytes(match.world.journal), GAMES, ""), input_of("spit"), KEYMAP, 0)
    playback.press(0, "r")
    assert "Bo's 6♦ beat Ann's 8♠ by 23 ms" in shown(playback)
    playback.press(0, LEFT)
    assert "23 ms" not in shown(playback)


@pytest.mark.parametrize("game", GAMES)
def test_play_pause_speed_and_step_to_the_end(game):
    record = read_record(finished_record(game), GAMES, "")
    slow, fast = (Playback(record, input_of(game), KEYMAP, 0) for _ in range(2))
    fast.press(0, "+")
    slow.keep_time(10_000_000)
    fast.keep_time(5_000_100)
    assert 1 < slow.shown == fast.shown < len(record.steps)
    slow.press(10_000_000, SPACE)
    assert slow.deadline() is None
    while "wins" not in shown(slow):
        slow.press(0, RIGHT)
    assert slow.shown == len(record.steps)


def test_a_key_goes_round_ones_own_slowest_moves_and_fumbles_and_shows_the_play_that_was_there():
    match = Match(position("8S, 9D, 2D, 3D, 4D", "7H, KS", "QD, 5C,,,"), one_way_ms=0)
    match.guest.presses("a", after_ms=600)
    match.host.presses("a", after_ms=2400)
    match.host.presses("g", after_ms=3600)
    match.wait(4000)
    record = read_record(bytes(match.world.journal), GAMES, "")
    playback = Playback(record, input_of("spit"), KEYMAP, 0, own=[0])
    captions = []
    for _ in range(3):
        playback.press(0, "s")
        captions.append(shown(playback).split("\n")[16].strip())
    slow, fumble = "Ann took 2.4 s to find 8♠ on 7♥", "Ann fumbled here. The move: 9♦ on 8♠"
    assert captions == [slow, fumble, slow]
