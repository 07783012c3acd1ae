import pytest

from sim.world import KEYMAP
from spitnet.games.registry import GAMES, input_of, plugin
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
