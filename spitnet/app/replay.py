"""Watching a record."""

from spitnet.app.console import Console, clock
from spitnet.games.registry import input_of, plugin
from spitnet.netcode.clock import earliest
from spitnet.player.keymap import ESCAPE, fold
from spitnet.player.playback import Playback
from spitnet.player.table_keys import QUIT
from spitnet.protocol.record import Record
from spitnet.terminal import playback as screen
from spitnet.terminal.keys import Suspend


async def replay(console: Console, record: Record, speed: float = 1) -> None:
    playback = Playback(record, input_of(record.game.name), console.preferences.look.keymap, clock(), speed)
    while True:
        playback.keep_time(clock())
        console.draw(lambda canvas: screen.draw(canvas, playback, plugin(record.game.name).screens))
        for at, what in await console.wait(earliest(playback.deadline(), console.redraw_at)):
            if isinstance(what, str):
                if fold(what) in (ESCAPE, QUIT):
                    return
                playback.press(at, fold(what))
            elif isinstance(what, Suspend):
                console.suspend(what)
