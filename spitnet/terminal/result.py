"""The last screen: who won, each player's figures, and the offer of a rematch."""

from spitnet.player.intents import Command
from spitnet.player.keymap import ESCAPE
from spitnet.player.table_keys import EVEN_UP, NEXT_LEVEL, QUIT, REPLAY, REVIEW
from spitnet.player.view_model import ViewModel
from spitnet.rules.game import Figures
from spitnet.rules.room import Presence
from spitnet.terminal import shapes, standings
from spitnet.terminal.canvas import Canvas, fit, width_of
from spitnet.terminal.game_screens import AnyScreens
from spitnet.terminal.lobby import readiness
from spitnet.terminal.pause_screens import waited
from spitnet.terminal.style import AMBER_TEAM, BLUE_TEAM, BOLD, HIGHLIGHT, PLAIN
from spitnet.terminal.terms import explained
from spitnet.text.words import Words, minutes_and_seconds

NAME_X, FIGURES_X, COLUMN = 3, 20, 12


def draw(canvas: Canvas, model: ViewModel, game: AnyScreens) -> None:
    room, words = model.room, canvas.words
    winner = model.game.winner(room.state) or 0
    teams = [BLUE_TEAM if seat == model.own[0] else AMBER_TEAM for seat in range(len(room.players))]
    spacing = 2 if len(room.players) <= 3 else 1
    top = 2 if len(room.players) <= 3 else 1

    canvas.blit(14, top, shapes.card_back(51, 5, teams[winner], canvas.look.theme.has_colour))
    title = words("result.wins", name=fit(room.players[winner].name, 30))
    canvas.centred(top + 2, f"  ★  {title}  ★  ", HIGHLIGHT, 14, 51)
    figures = model.status.figures
    was_conceded = len(room.players) == 2 and figures and (figures.resigned or figures.timed_out)
    reason = words("result.time_up") if figures and figures.is_time_up else game.reason(words, room.state)
    if reason and not was_conceded:
        canvas.centred(top + 3, f" {reason} ", HIGHLIGHT._replace(bold=False), 14, 51)

    _heading(canvas, FIGURES_X, top + 7, "result.score")
    rows = [top + 8 + spacing * (seat + 1) for seat in range(len(room.players))]
    for y, player, team in zip(rows, room.players, teams, strict=True):
        canvas.text(NAME_X, y, canvas.badge(fit(player.name, 14)), team.badge)
        canvas.centred(y, str(player.wins), BOLD, FIGURES_X, COLUMN)
    if figures:
        _figures(canvas, figures.by_seat, model.bests, top + 7, rows)

    canvas.centred(top + 6, _course(words, model, game))
    game.ending(canvas, room.state, [player.name for player in room.players], top)
    if model.status.host_has_left:
        canvas.centred(22, words("result.closed", name=fit(model.host_name, 20)), BOLD)
    _review(canvas, model, rows[-1] + (1 if model.status.host_has_left else 4))
    if (room.is_party or room.practice) and not model.status.is_cut_off:
        if not model.is_onlooker:
            readiness(canvas, 28, rows[-1] + 3, model, model.own[0])
    elif model.status.host_has_left or (model.is_onlooker and not model.status.is_cut_off):
        standings.table(canvas, model, rows[-1] + 2, 22)
    else:
        _company(canvas, model, rows[-1] + 2)
    _offers(canvas, model)
    if news := not (model.status.host_has_left or model.next_level) and standings.line_news(canvas, model):
        canvas.clear(22, 23)
        canvas.centred(22, news, BOLD)
    is_last_screen = not (room.is_party or room.practice)
    x = standings.footer(
        canvas, model, *((QUIT, Command.QUIT) if is_last_screen else (ESCAPE, standings.way_out(model)))
    )
    if model.has_replay:
        canvas.button(x, 23, REPLAY, words("result.replay"), Command.REPLAY)


def _course(words: Words, model: ViewModel, game: AnyScreens) -> str:
    """How long the match was, and whether it was played out."""
    length = game.length(words, model.room.state)
    if (figures := model.status.figures) is None:
        return length
    time = words("result.time", time=minutes_and_seconds(min(round(figures.played_us / 1e6), 999 * 60)))
    ends = [words("result.resigned", name=fit(name, 20)) for name in figures.resigned]
    ends += [words("result.timed_out", name=fit(name, 20)) for name in figures.timed_out]
    return " · ".join(filter(None, [time, length, *ends[-1:]]))


def _review(canvas: Canvas, model: ViewModel, y: int) -> None:
    if (review := model.review) is None:
        return
    words, is_shared = canvas.words, sum(seat.is_person for seat in model.view.seats) > 1
    line = words(
        "review.whose" if is_shared else "review.line",
        name=fit(model.room.players[review.seat].name, 10),
        kind=words(f"review.{review.kind}"),
        took=f"{review.took_us / 1e6:.1f}",
        usual=f"{review.usual_us / 1e6:.1f}",
    )
    x = max(0, (canvas.width - width_of(f"{line}  {REVIEW} {words('review.see')}")) // 2)
    canvas.button(canvas.text(x, y, line) + 2, y, REVIEW, words("review.see"), Command.REVIEW)


def _offers(canvas: Canvas, model: ViewModel) -> None:
    """Ways to make the next match a better contest."""
    words, roster, offers = canvas.words, model.status.roster, []
    if (
        roster
        and (handicap := roster.next_handicap)
        and handicap.is_auto
        and not (model.waiting or model.is_onlooker or model.status.host_has_left or model.room.practice)
    ):
        rule = explained(words, handicap, [player.name for player in model.room.players])
        canvas.paragraph(4, 19, 72, 22, words("handicap.next", rule=rule))
    if model.can_even_up:
        offers.append((f" [{EVEN_UP}] {words('result.even_up')} ", Command.EVEN_UP))
    if level := model.next_level:
        offers.append((f" [{NEXT_LEVEL}] {words('result.next_level', level=level)} ", Command.NEXT_LEVEL))
        canvas.clear(22, 23)
    x = (82 - sum(width_of(label) + 2 for label, _ in offers)) // 2
    for label, command in offers:
        canvas.click_area(x, 22, width_of(label), 1, command)
        x = canvas.text(x, 22, label, HIGHLIGHT) + 2


def _company(canvas: Canvas, model: ViewModel, top: int) -> None:
    """Who is ready for a rematch, who is being waited for, and who has gone."""
    words, status, players = canvas.words, model.status, model.room.players
    host, health = fit(model.host_name, 20), status.health
    if health and not health.is_up:
        canvas.centred(top, words("pause.waiting", name=host, time=waited(canvas, health.heard_at)), BOLD)
        return
    for y, (seat, player) in enumerate(enumerate(players), start=top):
        name = fit(player.name, 20)
        if player.presence is Presence.AWAY:
            time = waited(canvas, model.absent_since(seat))
            sentence = "result.waiting_owed" if player.name in status.missing_result else "pause.waiting"
            canvas.centred(y, words(sentence, name=name, time=time), BOLD)
        elif player.presence is not Presence.HERE:
            canvas.centred(y, words("result.left", name=name), BOLD)
        elif model.waiting and seat != model.game.winner(model.room.state):
            continue  # the line may need the seat
        elif player.ready or player.level is None:
            canvas.right(32, y, name)
            readiness(canvas, 34, y, model, seat)


def _heading(canvas: Canvas, x: int, top: int, key: str) -> None:
    for y, line in enumerate(canvas.words(key).split("\n"), start=top):
        canvas.centred(y, line, canvas.dim, x, COLUMN)


def _figures(
    canvas: Canvas, by_seat: list[Figures], bests: frozenset[tuple[int, str]], heading: int, rows: list[int]
) -> None:
    for column, figure in enumerate(by_seat[0], start=1):
        x = FIGURES_X + column * COLUMN
        _heading(canvas, x, heading, f"figure.{figure}")
        for seat, (y, figures) in enumerate(zip(rows, by_seat, strict=False)):
            text = "-" if figures[figure] is None else str(figures[figure])
            is_best = (seat, figure) in bests
            canvas.centred(y, f" {text} ★ " if is_best else text, HIGHLIGHT if is_best else PLAIN, x, COLUMN)
    if bests:
        legend = f" ★ {canvas.words('result.best')} "
        canvas.text(80 - width_of(legend), 23, legend, HIGHLIGHT)
