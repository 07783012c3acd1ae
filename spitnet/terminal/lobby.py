"""The lobby: the goal, how to join, and who is here."""

from spitnet.player.intents import Command, GetReady
from spitnet.player.keymap import ESCAPE, HELP
from spitnet.player.view_model import ViewModel
from spitnet.rules.room import Presence, Stage
from spitnet.terminal import invitation, standings
from spitnet.terminal.canvas import Canvas, fit, width_of
from spitnet.terminal.game_screens import AnyScreens
from spitnet.terminal.style import AMBER_TEAM, BLUE_TEAM, BOLD, HIGHLIGHT, Colour, Style
from spitnet.terminal.terms import explained, term

Point = tuple[int, int]


def draw(canvas: Canvas, model: ViewModel, game: AnyScreens) -> None:
    room, words = model.room, canvas.words
    canvas.text(9, 0, words(f"game.{model.game.name}"), canvas.dim)
    if room.fixed:
        canvas.centred(0, f" {model.deal_name or words(f'lobby.fixed_{room.fixed}')} ", HIGHLIGHT)
    handicap = model.game.handicap(room.state)
    rule = explained(words, handicap, [player.name for player in room.players]) if handicap else ""
    # Even at a full table, as a newcomer can watch or queue.
    is_inviting = model.invitations is not None and not (room.practice or room.is_party)
    has_code = is_inviting and invitation.has_code(canvas, model)
    if has_code and model.is_unreached:  # the other seats are empty, or the computer's
        invitation.draw_code(canvas, model)
        if not model.is_onlooker:
            _player(canvas, model, model.own[0], (invitation.TEXT_X, 7), (60, 7), (invitation.TEXT_X + 1, 8))
        invitation.draw_causes(canvas, model, invitation.TEXT_X, 10)
    elif has_code:
        invitation.draw_code(canvas, model)
        for seat in range(len(room.players)):
            y = 7 + seat * (3 if len(room.players) <= 4 else 2)
            _player(canvas, model, seat, (invitation.TEXT_X, y), (60, y), (invitation.TEXT_X + 1, y + 1))
        y = canvas.paragraph(invitation.TEXT_X + 1, y + 3, 39, 19, rule, BOLD) if rule else y + 3
        if any(member.seat is None for member in model.members):
            standings.leaders(canvas, model, invitation.TEXT_X + 1, y, 19)
    else:
        if model.is_unreached:
            invitation.draw_causes(canvas, model, 20, 3)
        elif model.is_onlooker:
            standings.table(canvas, model, 3, 12)
        else:
            game.intro(canvas, room.state, model.own[0])
        top = 16 if len(room.players) < 6 else 15
        if is_inviting:
            invitation.draw_lines(canvas, model, 13)
            invitation.draw_advice(canvas, model, 21)
        for seat in range(len(room.players)):
            y = top + seat * (2 if len(room.players) <= 3 and not rule else 1)
            _player(canvas, model, seat, (8, y), (30, y), (56, y))
        if rule:
            canvas.paragraph(4, 19, 72, 21, rule, BOLD)

    canvas.right(80, 1, _options(canvas, model), canvas.dim)
    was_void = model.status.roster and model.status.roster.was_void and not room.practice
    if room.is_held or was_void:
        canvas.text(0, 1, f" {words('pause.held' if room.is_held else 'room.was_void')} ", HIGHLIGHT)
    news = standings.line_news(canvas, model)
    canvas.centred(22, news or words("lobby.input_method"), BOLD if news else canvas.dim)
    invitation.next_button(canvas, model, standings.footer(canvas, model, ESCAPE, standings.way_out(model)))
    canvas.button(78 - width_of(words("table.help")), 23, HELP, words("table.help"), Command.HELP)


def _options(canvas: Canvas, model: ViewModel) -> str:
    words, chosen = canvas.words, model.game.headline(model.room.state).items()
    said = [term(words, name, value) for name, value in chosen if name != "handicap"]
    if handicap := model.game.handicap(model.room.state):
        said.append(words("handicap.auto" if handicap.is_auto else "handicap.fixed", step=handicap.step))
    return " · ".join(said)


def _player(
    canvas: Canvas, model: ViewModel, seat: int, name_at: Point, where_at: Point, ready_at: Point
) -> None:
    player, words, is_own = model.room.players[seat], canvas.words, seat in model.own
    if player.presence is Presence.VACANT:
        canvas.text(name_at[0] + 1, name_at[1], words("lobby.vacant"), canvas.dim)
        return
    team = BLUE_TEAM if seat == model.own[0] else AMBER_TEAM
    canvas.text(*name_at, canvas.badge(fit(player.name, 18)), team.badge)
    width = min(25, 80 - where_at[0])
    if address := model.status.hosted and model.status.hosted.addresses.get(seat):
        where = words("lobby.from", address=fit(address, width - 5 - (width > 20)))
    elif player.level:
        where = words("lobby.computer", level=player.level)
    else:
        where = words("lobby.here") if is_own else words("lobby.host") * (player.name == model.host_name)
    canvas.text(*where_at, where, canvas.dim, width)
    readiness(canvas, *ready_at, model, seat)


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
            sentence = "lobby.press" if model.waiting else sentence
            sentence = (
                "party.press" if model.room.is_party else "result.press" if model.room.practice else sentence
            )
        end = canvas.text(x, y, words(sentence, key=words.key_name(key)), BOLD)
        canvas.click_area(x, y, end - x, 1, Command.REOPEN if can_reopen else GetReady(place))
    elif player.level is None:
        canvas.text(x, y, words("lobby.not_ready"), canvas.dim)
