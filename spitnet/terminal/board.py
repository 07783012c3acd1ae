"""The board, which fills the window: the standings, a bar for each seat, and how to join; or the podium."""

from collections.abc import Sequence
from typing import Final, NamedTuple, TypeVar

from spitnet.player.intents import Command
from spitnet.player.keymap import ESCAPE, HELP
from spitnet.player.table_keys import BOARD, QUIT
from spitnet.player.view_model import HallModel, Overlay
from spitnet.protocol.board import Progress
from spitnet.protocol.messages import Member
from spitnet.terminal import invitation, party, standings
from spitnet.terminal.canvas import Canvas, fit, pad, width_of
from spitnet.terminal.digits import big
from spitnet.terminal.style import AMBER_TEAM, BLUE_TEAM, BOLD, HIGHLIGHT, PLAIN, Colour, Style

# What doesn't fit takes turns, this long each.
TURN_US: Final = 4_000_000
LEADERS: Final = 3
GOLD: Final = Style(Colour.GOLD, bold=True)

Item = TypeVar("Item")


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def draw(canvas: Canvas, model: HallModel) -> None:
    top, bottom, width = _header(canvas, model), _footer(canvas, model), canvas.width
    stage, board = model.status.party.stage if model.status.party else None, model.status.board
    if invitation.has_code(canvas, model) and model.invitation and (modules := model.invitation.qr):
        canvas.blit(width - len(modules), top if canvas.height > 26 else 1, invitation.code_sprite(modules))
        width -= len(modules) + 2
    if width >= 76:
        left = min(44, width * 3 // 8)
        ranking, main = Area(0, top, left, bottom - top), Area(left + 3, top, width - left - 3, bottom - top)
    else:
        rows = min(len(model.members) + 1, (bottom - top) // (3 if stage == "over" else 2))
        ranking, main = Area(0, top, width, rows), Area(0, top + rows + 1, width, bottom - top - rows - 1)
    _ranking(canvas, model, ranking)
    if stage == "over":
        _podium(canvas, model, main)
    elif stage == "gathering":
        is_unreached = model.likely_causes and len(model.members) <= 1
        if is_unreached:
            invitation.draw_causes(canvas, model, main.x, main.y)
        elif model.status.party:
            text = canvas.words("party.how", game=canvas.words(f"game.{model.status.party.game}"))
            canvas.paragraph(main.x, main.y + 1, main.width, main.y + main.height, text)
    elif board:
        _matches(canvas, board.matches, main._replace(height=main.height - 1))
        if names := [fit(each.name, 12) for each in model.waiting[:8] if stage != "finishing"]:
            line = canvas.words("board.next", names=canvas.words("stats.comma").join(names))
            canvas.text(main.x, main.y + main.height - 1, fit(line, main.width))


def _header(canvas: Canvas, model: HallModel) -> int:
    """Returns the row after it."""
    words, status, clock = canvas.words, model.status, party.time_left(canvas, model.status)
    if status.board:
        canvas.text(9, 0, words(f"game.{status.board.game}"), canvas.dim)
    if status.is_host and not (status.party and status.party.stage == "over"):
        here = sum(
            each.presence == "here" and (each.seat, each.place) != (None, None) for each in model.members
        )
        canvas.right(canvas.width, 0, words("board.playing", count=here), canvas.dim)
    if status.party and status.party.stage == "finishing":
        canvas.centred(0, f" {words('party.overtime', time=clock)} ", HIGHLIGHT)
    elif canvas.height < 32 or not clock:
        canvas.centred(0, clock, BOLD)
    else:
        glyphs = [big(each, GOLD, canvas.look.is_ascii) for each in clock]
        x = (canvas.width - sum(glyph.width + 1 for glyph in glyphs)) // 2
        for glyph in glyphs:
            canvas.blit(x, 0, glyph)
            x += glyph.width + 1
    return 2 if canvas.height < 32 else 5


def _footer(canvas: Canvas, model: HallModel) -> int:
    """Returns its top row."""
    words, y, board = canvas.words, canvas.height - 1, model.status.board
    quitting = (ESCAPE, Command.CLOSE) if model.overlay is Overlay.BOARD else (QUIT, Command.ASK_TO_QUIT)
    x = standings.footer(canvas, model, *quitting)
    if model.invitation and model.invitation.link:
        x = canvas.button(x, y, BOARD, words("board.project"), Command.BOARD) + 2
    elif not model.status.is_host:
        x = canvas.button(x, y, HELP, words("table.help"), Command.HELP) + 2
    invitation.next_button(canvas, model, x)
    if advice := party.advice(words, model):
        canvas.centred(y - 1, f" {advice} ", BOLD if model.status.is_host else HIGHLIGHT)
        canvas.click_area(0, y - 1, canvas.width, 1, Command.START)
    elif board and board.highlights:
        lines = [party.highlight(words, each) for each in board.highlights]
        fitting = max(1, canvas.width // (max(map(width_of, lines)) + 4))
        canvas.centred(y - 1, "    ".join(_in_turn(canvas, lines, fitting)), canvas.dim)
    if model.invitations is not None:
        invitation.draw_lines(canvas, model, y - 3)
    elif model.status.party and model.status.party.stage != "over":
        canvas.centred(y - 2, party.own_place(words, model), BOLD)
    return y - 3 - (canvas.height > 26)


def _in_turn(canvas: Canvas, items: Sequence[Item], room: int) -> Sequence[Item]:
    if len(items) <= room or room < 1:
        return items[: max(0, room)]
    turn = canvas.now // TURN_US
    canvas.is_before((turn + 1) * TURN_US)
    first = turn % -(-len(items) // room) * room
    return items[min(first, len(items) - room) :][:room]


def _ranking(canvas: Canvas, model: HallModel, area: Area) -> None:
    """The leaders stay, and the rest take turns."""
    words, ranked = canvas.words, [each for each in standings.ranked(model.members) if each.rank]
    canvas.text(area.x, area.y, words("board.wins"), canvas.dim)
    gap = 2 if 2 * len(ranked) < area.height else 1
    shown = [*ranked[:LEADERS], *_in_turn(canvas, ranked[LEADERS:], area.height - 1 - LEADERS)]
    for y, member in zip(range(area.y + gap, area.y + area.height, gap), shown, strict=False):
        wins, streak = member.standing.wins, member.standing.streak
        score = f"{f'×{streak}' * (streak > 1):>4}{wins:>4} "
        name = pad(fit(member.name, area.width - 5 - len(score)), area.width - 4 - len(score))
        style = (
            BLUE_TEAM.badge
            if member.id == model.status.you
            else canvas.dim
            if member.presence != "here"
            else PLAIN
        )
        rank = member.rank if wins or member.standing.losses else ""
        canvas.text(area.x, y, f"{rank:>3} {name}{score}", HIGHLIGHT if member.rank == 1 and wins else style)


def _matches(canvas: Canvas, matches: Sequence[Progress], area: Area) -> None:
    canvas.text(area.x, area.y, canvas.words("board.to_go"), canvas.dim, area.width)
    seats = max((len(each.names) for each in matches), default=2)
    height = seats + 1 if seats > 2 else max(1, min(3, (area.height - 1) // max(1, len(matches))))
    for number, match in enumerate(_in_turn(canvas, matches, (area.height - (seats == 2)) // height)):
        place = area._replace(y=area.y + 1 + number * height, height=height)
        canvas.group(_lanes if seats > 2 else _duel, match, place)


def _bar(match: Progress, seat: int, width: int) -> tuple[str, str]:
    """The part that has been run, and the rest."""
    done = round(width * max(0, 1 - match.to_go[seat] / match.whole))
    return "▆" * done, "▁" * (width - done)


def _news(canvas: Canvas, match: Progress, name_width: int) -> list[str]:
    """Ways to say it, the longest first."""
    if match.winner is not None:
        return [canvas.words("result.wins", name=fit(match.names[match.winner], name_width))]
    if match.times_out_in_s:
        return [canvas.words("board.times_out", seconds=match.times_out_in_s)]
    if match.race:
        seat, margin_ms = match.race
        return [
            canvas.words("race.margin", name=fit(match.names[seat], name_width), ms=margin_ms),
            canvas.words(f"board.quicker_{seat}", ms=margin_ms),
        ]
    return []


def _duel(canvas: Canvas, match: Progress, area: Area) -> None:
    """Two bars run at each other. With one row, the names are at their ends."""
    x, y, width, height = area
    name_width = min(16, width // 5)
    left, right = (fit(name or canvas.words("name.guest"), name_width) for name in match.names)
    canvas.text(canvas.text(x, y, pad(left, name_width * (height == 1))), y, f" {match.to_go[0]:>2}", BOLD)
    label = f" {' ' * (name_width - width_of(right)) * (height == 1)}{right}"
    canvas.right(x + width, y, label)
    canvas.right(x + width - width_of(label), y, f"{match.to_go[1]:>2}", BOLD)
    half = (width - 1) // 2 - (name_width + 4) * (height == 1)
    bar_x, bar_y = x + (width - 1) // 2 - half, y + (height > 1)
    (run, rest), (other_run, other_rest) = (_bar(match, seat, half) for seat in (0, 1))
    for text, style in (
        (run, BLUE_TEAM.line),
        (rest, canvas.dim),
        ("┃", BOLD),
        (other_rest, canvas.dim),
        (other_run, AMBER_TEAM.line),
    ):
        bar_x = canvas.text(bar_x, bar_y, text, style)
    room = width - 2 * (name_width + 5)
    if fitting := [news for news in _news(canvas, match, name_width) if width_of(news) <= room]:
        canvas.centred(y, f" {fitting[0]} ", HIGHLIGHT, x, width)


def _lanes(canvas: Canvas, match: Progress, area: Area) -> None:
    name_width = min(16, area.width // 4)
    for seat, name in enumerate(match.names):
        y, (run, rest) = area.y + seat, _bar(match, seat, area.width - name_width - 5)
        canvas.text(
            area.x,
            y,
            fit(name or canvas.words("name.guest"), name_width),
            HIGHLIGHT if seat == match.winner else PLAIN,
        )
        x = canvas.text(area.x + name_width, y, f"{min(match.to_go[seat], 99):>3} ", BOLD)
        x = canvas.text(x, y, run, (BLUE_TEAM, AMBER_TEAM)[seat % 2].line)
        canvas.text(canvas.text(x, y, rest, canvas.dim), y, "┃", BOLD)
    if match.times_out_in_s:
        canvas.right(area.x + area.width - 2, area.y, f" {_news(canvas, match, name_width)[0]} ", HIGHLIGHT)


def _podium(canvas: Canvas, model: HallModel, area: Area) -> None:
    words, board = canvas.words, model.status.board
    placed = [each for each in standings.ranked(model.members) if each.rank and each.standing.wins]
    champions = [each.name for each in placed if each.rank == 1]
    if champions[3:] or not champions:
        title = words("party.many_champions" if champions else "party.no_champion", count=len(champions))
    else:
        names = words.listed(
            [fit(name, (area.width - 26) // len(champions)) for name in champions], "list.and"
        )
        title = words("party.champions" if champions[1:] else "party.champion", name=names)
    canvas.centred(area.y, f" ★ {title} ★ ", HIGHLIGHT, area.x, area.width)
    lines = [party.highlight(words, each, 8) for each in board.highlights] if board else []
    steps = area._replace(y=area.y + 2, height=min(16, area.height - 3 - len(lines)))
    if steps.height >= 4:
        for member, column in zip(placed, (1, 0, 2), strict=False):
            _step(canvas, member, steps, column)
    for y, line in zip(range(steps.y + steps.height + 1, area.y + area.height), lines, strict=False):
        canvas.centred(y, fit(line, area.width), PLAIN, area.x, area.width)


def _step(canvas: Canvas, member: Member, area: Area, column: int) -> None:
    width, rank = min(26, area.width // 3), member.rank or 1
    x, bottom = area.x + (area.width - 3 * width) // 2 + column * width, area.y + area.height
    top = area.y + 1 + max(1, (area.height - 1) // 4) * (min(rank, 3) - 1)
    style = (HIGHLIGHT, BLUE_TEAM.badge, AMBER_TEAM.badge)[min(rank, 3) - 1]._replace(reverse=True)
    canvas.centred(top - 1, fit(member.name, width - 1), BOLD, x, width - 1)
    canvas.fill(x, top, width - 1, bottom - top, style)
    if bottom - top >= 6:
        canvas.blit(x + (width - 8) // 2, top, big(str(min(rank, 9)), style, canvas.look.is_ascii))
    else:
        canvas.centred(top, str(rank), style, x, width - 1)
    canvas.centred(bottom - 1, canvas.words("board.won", count=member.standing.wins), style, x, width - 1)
