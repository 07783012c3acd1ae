"""The pause, the countdown after it, and the questions on quitting. None of these shows a card."""

from collections.abc import Sequence
from typing import NamedTuple

from spitnet.player.intents import Command, Practise
from spitnet.player.keymap import ESCAPE, HELP
from spitnet.player.link_timer import too_slow
from spitnet.player.table_keys import (
    CONFIRM,
    HAND_OVER,
    MANAGE,
    OFFER_SEATS,
    PRACTISE,
    QUIT,
    RESIGN,
    resignation_keys,
)
from spitnet.player.view_model import HallModel, ViewModel
from spitnet.rules.game import LEVELS
from spitnet.rules.room import Presence, Stage
from spitnet.terminal import invitation, shapes, standings
from spitnet.terminal.canvas import Canvas, fit, wrap
from spitnet.terminal.digits import big
from spitnet.terminal.style import BLUE_TEAM, BOLD
from spitnet.text.words import minutes_and_seconds

PANEL_X, PANEL_WIDTH, NAME_WIDTH = 10, 60, 20


class Button(NamedTuple):
    key: str
    label: str
    meaning: object  # of a click


def panel(canvas: Canvas, title: str, lines: Sequence[str], buttons: Sequence[Button]) -> None:
    wrapped = [piece for line in lines for piece in wrap(line, PANEL_WIDTH - 6)][:12]
    height = 5 + len(wrapped) + bool(wrapped) + len(buttons) + 1
    top = (24 - height) // 2
    canvas.blit(PANEL_X, top, shapes.outline(PANEL_WIDTH, height, shapes.ROUND, BLUE_TEAM.line))
    canvas.centred(top + 2, title, BOLD, PANEL_X + 1, PANEL_WIDTH - 2)
    for y, line in enumerate(wrapped, start=top + 4):
        canvas.centred(y, line)
    for y, (key, label, meaning) in enumerate(buttons, start=top + height - 2 - len(buttons)):
        canvas.right(31, y, canvas.badge(canvas.words.key_name(key)), BLUE_TEAM.badge)
        canvas.text(33, y, label, width=PANEL_X + PANEL_WIDTH - 34)
        canvas.click_area(PANEL_X, y, PANEL_WIDTH, 1, meaning)


def paused(canvas: Canvas, model: ViewModel) -> None:
    room, words, health = model.room, canvas.words, model.status.health
    names = [fit(player.name, NAME_WIDTH) for player in room.players]
    buttons = [
        Button(HELP, words("pause.help"), Command.HELP),
        Button(QUIT, words("menu.quit"), Command.ASK_TO_QUIT),
    ]
    if model.status.is_host:
        buttons.insert(1, Button(MANAGE, words("room.manage"), Command.MANAGE))
    if model.is_onlooker:
        canvas.centred(22, standings.line_news(canvas, model), BOLD)
    if room.practice:
        buttons.insert(1, Button(PRACTISE, words("practice.stop"), Command.PRACTISE))
    if model.may_resign:
        buttons.insert(1, Button(RESIGN, words("pause.resign"), Command.ASK_TO_RESIGN))
    if health and not health.is_up:
        waiting = words(
            "pause.waiting", name=fit(health.name, NAME_WIDTH), time=waited(canvas, health.heard_at)
        )
        if health.is_too_slow:
            why = words.explain(too_slow(health.round_trip_us or 0))
            panel(canvas, words("pause.too_slow"), [why, "", words("pause.redialling")], buttons)
        elif room.stage is Stage.LOBBY:
            panel(canvas, words("pause.no_host"), [waiting, words("pause.rejoining")], buttons)
        else:
            panel(canvas, words("pause.link_lost"), [waiting, words("pause.redialling")], buttons)
    elif model.status.offered:
        _offer(canvas, model)
    elif room.is_held:
        panel(canvas, words("pause.paused"), [words("pause.held")], buttons)
    elif model.awaited:
        lines = []
        for seat in model.awaited:
            player = room.players[seat]
            sentence = "pause.left" if player.presence is Presence.LEFT else "pause.waiting"
            lines.append(words(sentence, name=names[seat], time=waited(canvas, model.absent_since(seat))))
        if model.can_hand_over:
            buttons.insert(0, Button(OFFER_SEATS, words("pause.offer"), Command.OFFER_SEATS))
            buttons.insert(0, Button(HAND_OVER, words("pause.hand_over"), Command.HAND_OVER))
        has_left = any(player.presence is Presence.LEFT for player in room.players)
        panel(canvas, words("pause.paused" if has_left else "pause.link_lost"), lines, buttons)
    else:
        sentence = "pause.by_window" if room.small_window else "pause.by"
        lines = [] if room.paused_by is None else [words(sentence, name=names[room.paused_by])]
        if not model.is_onlooker:
            buttons.insert(0, Button(ESCAPE, words("pause.resume"), Command.RESUME))
        panel(canvas, words("pause.paused"), lines, buttons)


def _offer(canvas: Canvas, model: ViewModel) -> None:
    words, name = canvas.words, fit(model.room.players[model.status.offered[0]].name, NAME_WIDTH)
    if invitation.has_code(canvas, model):
        invitation.draw_code(canvas, model)
        canvas.paragraph(
            invitation.TEXT_X, 8, 80 - invitation.TEXT_X, 12, words("pause.offered", name=name), BOLD
        )
    else:
        canvas.centred(9, words("pause.offered", name=name), BOLD)
        invitation.draw_lines(canvas, model, 11)
        invitation.draw_advice(canvas, model, 14)
    x = canvas.button(0, 23, OFFER_SEATS, words("pause.withdraw"), Command.OFFER_SEATS)
    invitation.next_button(canvas, model, x + 2)


def waited(canvas: Canvas, since: int) -> str:
    return minutes_and_seconds(min(canvas.seconds_since(since), 999 * 60))


def levels(canvas: Canvas) -> None:
    words = canvas.words
    buttons = [Button(str(level), words(f"practice.level_{level}"), Practise(level)) for level in LEVELS]
    panel(
        canvas,
        words("practice.title"),
        [words("practice.note")],
        [*buttons, Button(ESCAPE, words("menu.back"), Command.CLOSE)],
    )


def confirm_quit(canvas: Canvas, model: HallModel) -> None:
    words, lines, party = canvas.words, [], model.status.party
    is_in_match = isinstance(model, ViewModel) and model.room.is_in_match and not model.room.practice
    is_playing = is_in_match and isinstance(model, ViewModel) and not model.is_onlooker
    if model.status.is_host and (is_in_match or (party and party.stage != "over")):
        lines.append(words("quit.host"))
    elif is_playing:
        lines.append(words("party.leaving" if party else "quit.guest"))
    panel(
        canvas,
        words("quit.title"),
        lines,
        [Button(CONFIRM, words("quit.yes"), Command.QUIT), Button(ESCAPE, words("quit.no"), Command.CLOSE)],
    )


def confirm_resign(canvas: Canvas, model: ViewModel) -> None:
    words, players = canvas.words, model.room.players
    buttons = [
        Button(key, words("resign.yes", name=fit(players[resign.seat].name, NAME_WIDTH)), resign)
        for key, resign in resignation_keys(model).items()
    ]
    outcome = words("resign.ends" if len(players) == 2 else "resign.played_out")
    panel(
        canvas, words("resign.title"), [outcome], [*buttons, Button(ESCAPE, words("quit.no"), Command.CLOSE)]
    )


def leaving(canvas: Canvas, model: HallModel) -> None:
    words, status = canvas.words, model.status
    if status.is_host:
        lines = [
            words("leaving.guest_lacks", name=fit(name, NAME_WIDTH)) for name in status.missing_result[:5]
        ]
        lines += ["", words("leaving.host")]
    else:
        lines = [words("leaving.guest")]
    panel(
        canvas,
        words("leaving.title"),
        lines,
        [
            Button(CONFIRM, words("leaving.now"), Command.QUIT_NOW),
            Button(ESCAPE, words("quit.no"), Command.CLOSE),
        ],
    )


def _why_counting(model: ViewModel) -> str:
    if model.room.practice != "ending":
        return "pause.resuming"
    return (
        "practice.podium" if model.status.party and model.status.party.stage == "over" else "practice.ending"
    )


def countdown(canvas: Canvas, model: ViewModel) -> None:
    canvas.centred(8, canvas.words(_why_counting(model)), BOLD)
    if (due_at := model.view.freshest.due_at) is not None:
        digit = str(min(9, canvas.seconds_until(due_at)))
        canvas.blit(36, 10, big(digit, BLUE_TEAM.line, canvas.look.is_ascii))


def too_small(canvas: Canvas, columns: int, lines: int) -> None:
    """On a canvas as small as the terminal, which may be one cell."""
    text = canvas.words("terminal.too_small", columns=columns, lines=lines)
    canvas.paragraph(0, 0, max(2, canvas.width), canvas.height, text)
