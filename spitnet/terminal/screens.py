"""Picks the screen for a moment at the table, and adds what all of them share."""

from typing import Final

from spitnet.player.intents import Command
from spitnet.player.keymap import ESCAPE
from spitnet.player.view_model import HallModel, Overlay, ViewModel
from spitnet.rules.room import Stage
from spitnet.terminal import invitation, lobby, party, pause_screens, result, standings
from spitnet.terminal.canvas import Canvas, fit
from spitnet.terminal.game_screens import AnyScreens
from spitnet.terminal.style import ALARM, BOLD

WARNING_US: Final = 8_000_000


def is_board(model: HallModel) -> bool:
    return model.overlay is Overlay.BOARD or (
        model.overlay is Overlay.NONE and not isinstance(model, ViewModel)
    )


def fills_window(model: HallModel) -> bool:
    """The board and a game's table do. Every other screen is 80 by 24."""
    if isinstance(model, ViewModel) and model.overlay is Overlay.NONE:
        return model.room.stage is Stage.PLAYING and not model.status.is_cut_off
    return is_board(model)


def draw(canvas: Canvas, model: HallModel, game: AnyScreens) -> None:
    canvas.text(0, 0, "spitnet", BOLD)
    if model.overlay is Overlay.CONFIRM_QUIT:
        pause_screens.confirm_quit(canvas, model)
    elif model.overlay is Overlay.LEAVING:
        pause_screens.leaving(canvas, model)
    elif model.overlay is Overlay.LEVELS:
        pause_screens.levels(canvas)
    elif model.overlay is Overlay.STANDINGS:
        standings.page(canvas, model)
    elif model.overlay is Overlay.INVITATION:
        invitation.page(canvas, model)
    elif model.overlay is Overlay.HELP:
        game.help(canvas, isinstance(model, ViewModel) and len(model.own) > 1)
        canvas.centred(23, canvas.words("help.close"), canvas.dim)
        canvas.click_area(0, 0, canvas.width, canvas.height, Command.CLOSE)
    elif isinstance(model, ViewModel) and model.overlay is not Overlay.BOARD:
        _match(canvas, model, game)
        party.strip(canvas, model)
    else:
        from spitnet.terminal import board  # a table starts without it

        board.draw(canvas, model)
    if model.status.health and not (is_board(model) and model.status.is_host):
        _link(canvas, model)
    if isinstance(model, ViewModel):
        _overdue(canvas, model)
    if model.warning and canvas.is_before(model.warning[0] + WARNING_US):
        canvas.clear(0, 1)
        canvas.centred(0, f" {fit(model.warning[1], canvas.width - 2)} ", ALARM)


def _match(canvas: Canvas, model: ViewModel, game: AnyScreens) -> None:
    stage = model.room.stage
    if model.overlay is Overlay.CONFIRM_RESIGN:
        pause_screens.confirm_resign(canvas, model)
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
    if (
        model.room.is_party
        and stage is Stage.LOBBY
        and not model.is_onlooker
        and not model.room.players[model.own[0]].ready
    ):
        canvas.bell = model.view.freshest.confirmed.epoch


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


def _link(canvas: Canvas, model: HallModel) -> None:
    health, words = model.status.health, canvas.words
    if health is None:
        return
    if health.is_too_slow:
        canvas.right(canvas.width, 0, f" {words('link.too_slow')} ", ALARM)
    elif not health.is_up or health.is_quiet:
        name = fit(health.name, 12)
        canvas.right(canvas.width, 0, f" {words('link.silent', name=name)} ", ALARM)
    elif health.round_trip_us is not None:
        canvas.group(_round_trip, min(9999, round(health.round_trip_us / 1000)))


def _round_trip(canvas: Canvas, ms: int) -> None:
    canvas.right(canvas.width, 0, canvas.words("link.trip", ms=ms), canvas.dim)
