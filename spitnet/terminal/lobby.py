"""The lobby: the goal, how to join, and who is here."""

from collections.abc import Sequence

from spitnet.player.intents import Command, GetReady
from spitnet.player.keymap import ESCAPE, HELP
from spitnet.player.view_model import ViewModel
from spitnet.rules.room import Presence, Stage
from spitnet.terminal.canvas import Canvas, fit, width_of
from spitnet.terminal.game_screens import AnyScreens
from spitnet.terminal.style import AMBER_TEAM, BLUE_TEAM, BOLD, HIGHLIGHT, Colour, Style


def draw(canvas: Canvas, model: ViewModel, game: AnyScreens) -> None:
    room, words = model.room, canvas.words
    canvas.text(9, 0, words(f"game.{model.game.name}"), canvas.dim)
    if room.fixed:
        canvas.centred(0, f" {words(f'lobby.fixed_{room.fixed}')} ", HIGHLIGHT)
    game.intro(canvas, room.state)

    top = 16 if len(room.players) < 6 else 15
    if model.invitations is not None and room.absent:
        _invitation(canvas, model.invitations, top - 2)
    for seat, player in enumerate(room.players):
        y, is_own = top + seat * (2 if len(room.players) <= 3 else 1), seat in model.own
        if player.presence is Presence.VACANT:
            canvas.text(9, y, words("lobby.vacant"), canvas.dim)
            continue
        team = BLUE_TEAM if seat == model.own[0] else AMBER_TEAM
        canvas.text(8, y, canvas.badge(fit(player.name, 18)), team.badge)
        if player.address and not is_own:
            where = words("lobby.from", address=fit(player.address, 19))
        elif player.level:
            where = words("lobby.computer", level=player.level)
        else:
            where = words("lobby.here" if is_own else "lobby.host")
        canvas.text(30, y, where, canvas.dim, 25)
        readiness(canvas, 56, y, model, seat)

    canvas.centred(22, words("lobby.input_method"), canvas.dim)
    canvas.button(0, 23, ESCAPE, words("menu.quit"), Command.ASK_TO_QUIT)
    canvas.button(78 - width_of(words("table.help")), 23, HELP, words("table.help"), Command.HELP)


def _invitation(canvas: Canvas, invitations: Sequence[str], y: int) -> None:
    words = canvas.words
    if not invitations:
        canvas.centred(y, words("lobby.no_lan"), BOLD)
        return
    lead, command = words("lobby.invite"), f" spitnet join {invitations[0]} "
    x = max(0, (80 - width_of(lead + command) - 1) // 2)
    canvas.text(canvas.text(x, y, lead) + 1, y, command, HIGHLIGHT)
    if invitations[1:]:
        canvas.centred(y + 1, fit(words("lobby.also", addresses=", ".join(invitations[1:])), 78), canvas.dim)


def readiness(canvas: Canvas, x: int, y: int, model: ViewModel, seat: int) -> None:
    """Whether a player is ready, or else which key says so."""
    words, player, own = canvas.words, model.room.players[seat], model.own
    reopen_at = model.can_reopen_at if seat == own[0] else None
    can_reopen = reopen_at is not None and not canvas.is_before(reopen_at)
    if player.ready and not can_reopen:
        canvas.text(x, y, words("lobby.ready"), Style(Colour.GREEN, bold=True))
    elif seat in own and player.level is None:
        place = own.index(seat) if model.game.is_real_time else 0
        key = canvas.look.keymap.ready(place)
        sentence = "lobby.press"
        if model.room.stage is Stage.OVER:
            needs_company = model.room.absent and not model.room.away
            sentence = "result.reopen" if can_reopen or needs_company else "result.press"
        end = canvas.text(x, y, words(sentence, key=words.key_name(key)), BOLD)
        canvas.click_area(x, y, end - x, 1, Command.REOPEN if can_reopen else GetReady(place))
    elif player.level is None:
        canvas.text(x, y, words("lobby.not_ready"), canvas.dim)
