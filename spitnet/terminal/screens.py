"""Picks the screen for a moment at the table, and adds what all of them share."""

from typing import Any, Final

from spitnet.player.keymap import ESCAPE
from spitnet.player.router import Overlay
from spitnet.protocol.endpoint import QUIET_AFTER_US
from spitnet.rules.room import RoomReplica, Stage
from spitnet.terminal import lobby, pause_screens, result
from spitnet.terminal.canvas import Canvas, fit
from spitnet.terminal.catalogue import SCREENS
from spitnet.terminal.scene import Scene
from spitnet.terminal.style import ALARM, BOLD

WARNING_US: Final = 8_000_000


def draw(canvas: Canvas, scene: Scene) -> None:
    router, words = scene.router, canvas.words
    if (replica := router.replica) is None:
        joining(canvas, scene.joining)
        return
    canvas.text(0, 0, "spitnet", BOLD)

    screens, stage = SCREENS[replica.rules.game.name], replica.shown.stage
    if router.overlay is Overlay.CONFIRM_QUIT:
        pause_screens.confirm_quit(canvas, router, replica)
    elif router.overlay is Overlay.LEAVING:
        pause_screens.leaving(canvas, router)
    elif router.overlay is Overlay.HELP:
        screens.help(canvas, len(router.peer.own) > 1)
        canvas.centred(23, words("help.close"), canvas.dim)
        canvas.click_area(0, 0, canvas.width, canvas.height, ESCAPE)
    elif stage is Stage.OVER:
        result.draw(canvas, scene, replica)
    elif router.is_cut_off or stage is Stage.PAUSED:
        pause_screens.paused(canvas, router, replica)
    elif stage is Stage.LOBBY:
        lobby.draw(canvas, scene, replica)
    elif stage is Stage.RESUMING:
        pause_screens.countdown(canvas, replica)
    else:
        screens.table(canvas, [seat.controls for seat in router.peer.own], True)
    _link(canvas, scene, replica)
    if scene.warning and canvas.is_before(scene.warning[0] + WARNING_US):
        canvas.clear(0, 1)
        canvas.centred(0, f" {fit(scene.warning[1], 78)} ", ALARM)


def joining(canvas: Canvas, address: str) -> None:
    canvas.text(0, 0, "spitnet", BOLD)
    canvas.centred(11, canvas.words("joining", address=fit(address, 50)))
    canvas.button(0, 23, ESCAPE, canvas.words("menu.back"))


def _link(canvas: Canvas, scene: Scene, replica: RoomReplica[Any, Any]) -> None:
    health = scene.router.peer.endpoint.health()
    if health is None or health.seat >= len(replica.shown.players):
        return
    if health.is_too_slow:
        canvas.right(80, 0, f" {canvas.words('link.too_slow')} ", ALARM)
    elif not health.is_up or not canvas.is_before(health.heard_at + QUIET_AFTER_US):
        name = fit(replica.shown.players[health.seat].name, 12)
        canvas.right(80, 0, f" {canvas.words('link.silent', name=name)} ", ALARM)
    elif health.round_trip_us is not None:
        canvas.right(
            80, 0, canvas.words("link.trip", ms=min(9999, round(health.round_trip_us / 1000))), canvas.dim
        )
