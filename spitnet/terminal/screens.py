"""Picks the screen for a moment at the table, and adds what all of them share."""

from typing import Final

from spitnet.player.intents import Command
from spitnet.player.keymap import ESCAPE
from spitnet.player.view_model import Overlay, ViewModel
from spitnet.rules.room import Stage
from spitnet.terminal import invitation, lobby, pause_screens, result, standings
from spitnet.terminal.canvas import Canvas, fit
from spitnet.terminal.game_screens import AnyScreens
from spitnet.terminal.style import ALARM, BOLD

WARNING_US: Final = 8_000_000


def draw(canvas: Canvas, model: ViewModel, game: AnyScreens) -> None:
    canvas.text(0, 0, "spitnet", BOLD)
    stage = model.room.stage
    if model.overlay is Overlay.CONFIRM_QUIT:
        pause_screens.confirm_quit(canvas, model)
    elif model.overlay is Overlay.LEAVING:
        pause_screens.leaving(canvas, model)
    elif model.overlay is Overlay.CONFIRM_RESIGN:
        pause_screens.confirm_resign(canvas, model)
    elif model.overlay is Overlay.STANDINGS:
        standings.page(canvas, model)
    elif model.overlay is Overlay.INVITATION:
        invitation.page(canvas, model)
    elif model.overlay is Overlay.HELP:
        game.help(canvas, len(model.own) > 1)
        canvas.centred(23, canvas.words("help.close"), canvas.dim)
        canvas.click_area(0, 0, canvas.width, canvas.height, Command.CLOSE)
    elif stage is Stage.OVER:
        result.draw(canvas, model, game)
    elif model.status.is_cut_off or stage is Stage.PAUSED:
        pause_screens.paused(canvas, model)
    elif stage is Stage.LOBBY:
        lobby.draw(canvas, model, game)
    elif stage is Stage.RESUMING:
        pause_screens.countdown(canvas, model)
    else:
        game.play(canvas, model.view)
        if model.is_onlooker:
            standings.watching_bar(canvas, model)
    _link(canvas, model)
    _overdue(canvas, model)
    if model.warning and canvas.is_before(model.warning[0] + WARNING_US):
        canvas.clear(0, 1)
        canvas.centred(0, f" {fit(model.warning[1], 78)} ", ALARM)


def joining(canvas: Canvas, address: str) -> None:
    canvas.text(0, 0, "spitnet", BOLD)
    canvas.centred(11, canvas.words("joining", address=fit(address, 50)))
    canvas.button(0, 23, ESCAPE, canvas.words("menu.back"))


def _overdue(canvas: Canvas, model: ViewModel) -> None:
    if (overdue := model.status.overdue) is None or model.status.is_cut_off:
        return
    words, players = canvas.words, model.room.players
    names = words.listed([fit(players[seat].name, 14) for seat in overdue.seats[:3]], "list.and")
    key = (
        "all"
        if len(overdue.seats) == len(players)
        else "you"
        if set(overdue.seats) & set(model.own)
        else "other"
    )
    canvas.clear(0, 1)
    canvas.centred(
        0, f" {words(f'overdue.{key}', names=names, seconds=canvas.seconds_until(overdue.at))} ", ALARM
    )


def _link(canvas: Canvas, model: ViewModel) -> None:
    health, words = model.status.health, canvas.words
    if health is None:
        return
    if health.is_too_slow:
        canvas.right(80, 0, f" {words('link.too_slow')} ", ALARM)
    elif not health.is_up or health.is_quiet:
        name = fit(health.name, 12)
        canvas.right(80, 0, f" {words('link.silent', name=name)} ", ALARM)
    elif health.round_trip_us is not None:
        canvas.right(80, 0, words("link.trip", ms=min(9999, round(health.round_trip_us / 1000))), canvas.dim)
