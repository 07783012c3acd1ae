"""A racing game's table: two rows of five cards, with the centre piles between them."""

from typing import Final

from msgspec import Struct

from spitnet.games.racing.cards import Card
from spitnet.games.racing.controls import RacingDisplay, RacingSeat, TapPile, TapStock
from spitnet.games.racing.faces import CARD_HEIGHT, CARD_WIDTH, Face, face
from spitnet.games.racing.reach import reach_of
from spitnet.games.racing.rules import owes_ready, plays
from spitnet.games.racing.state import CardMove, Phase, Play, Racing
from spitnet.games.racing.view_model import RacingModel
from spitnet.player.intents import Command, ForGame
from spitnet.player.keymap import ESCAPE
from spitnet.rules.game import HIDDEN
from spitnet.terminal import shapes
from spitnet.terminal.canvas import Canvas, Sprite, fit
from spitnet.terminal.digits import big
from spitnet.terminal.style import ALARM, AMBER_TEAM, BLUE_TEAM, BOLD, HIGHLIGHT, Colour, Style, Team

PILE_X: Final = (10, 23, 36, 49, 62)
STOCK_X: Final = 73
CENTRE_X: Final = (30, 42)
CENTRE_Y: Final = 9
FELT_X, FELT_Y, FELT_WIDTH, FELT_HEIGHT = 25, 8, 31, 8
SCORE_X: Final = 58
# A move leaves a trail, which fades from its tail in this many steps.
TRAIL_STEPS, TRAIL_STEP_US = 3, 150_000
MARK_US: Final = 900_000


class Half(Struct, frozen=True):
    """The rows of one player's half."""

    team: Team
    cards: int
    keys: int
    gutter: int  # between the layout and the felt
    mark: int  # on the felt
    stock_label: int
    arrow: str
    to_cards: str  # an arrow the other way
    corners: str  # of a trail: leaving a pile rightward and leftward, then arriving


NEAR: Final = Half(
    BLUE_TEAM, cards=17, keys=23, gutter=16, mark=15, stock_label=17, arrow="▲", to_cards="▼", corners="╭╮╯╰"
)
FAR: Final = Half(
    AMBER_TEAM, cards=1, keys=0, gutter=7, mark=8, stock_label=6, arrow="▼", to_cards="▲", corners="╰╯╮╭"
)


def halves(model: RacingModel[Racing]) -> dict[int, Half]:
    return {model.near: NEAR, 1 - model.near: FAR}


def felt_row(half: Half) -> int:
    """For a line about that player, before the spit."""
    return FELT_Y + (5 if half is NEAR else 3)


def draw(canvas: Canvas, model: RacingModel[Racing], title: str, to_go: str) -> None:
    """The title is on the felt until the first spit. `to_go` is the caption of each side's count."""
    _centre(canvas, model, title)
    for seat, half in halves(model).items():
        _side(canvas, model, seat, half)
        canvas.text(1, half.cards + 4, to_go, canvas.dim, 8)
        _last_move(canvas, model, seat, half)
        _rule(canvas, model, seat, half)
    if model.is_live:
        canvas.button(0, 23, ESCAPE, canvas.words("table.menu"), Command.PAUSE)


def score(canvas: Canvas, model: RacingModel[Racing], counts: list[int], most: int, caption: str) -> None:
    """A bar for each seat."""
    for seat, half in halves(model).items():
        y = 11 + (half is NEAR)
        canvas.text(SCORE_X, y, fit(model.name(seat), 8), half.team.line._replace(bold=True))
        canvas.text(SCORE_X + 9, y, "━" * -(-counts[seat] * 10 // most), half.team.line)
        canvas.right(80, y, str(counts[seat]), BOLD)
    canvas.text(SCORE_X, 13, caption, canvas.dim)


def _side(canvas: Canvas, model: RacingModel[Racing], seat: int, half: Half) -> None:
    side, words, y = model.state.sides[seat], canvas.words, half.cards
    canvas.text(0, y + 1, canvas.badge(fit(model.name(seat), 8)), half.team.badge)
    canvas.text(1, y + 3, str(side.to_go), BOLD)

    marked = model.marked_card(canvas, seat)
    is_locked = seat in model.people and canvas.is_before(model.seats[seat].display.locked_until)
    kind = Face.LOCKED if is_locked else Face.MINE if seat in model.seats else Face.THEIRS
    is_shown = model.is_guided(seat) and model.state.phase is Phase.RACE and not is_locked
    playable = {play.card for play in plays(model.seats[seat].shown.state, seat)} if is_shown else set()
    for x, card in zip(PILE_X, model.cards(seat), strict=True):
        its_kind = Face.MARKED if card == marked else Face.PLAYABLE if card in playable else kind
        canvas.blit(x, y, _card(canvas, card, its_kind, half.team))
    if side.stock:
        canvas.blit(STOCK_X, y + 1, shapes.card_back(7, 4, half.team, canvas.look.theme.has_colour))
    else:
        canvas.blit(STOCK_X, y + 1, shapes.outline(7, 4, shapes.CORNERS, canvas.dim))
    canvas.right(80, half.stock_label, words("racing.stock", count=len(side.stock)), canvas.dim)
    if seat in model.people:
        _keys(canvas, model, model.seats[seat], half, is_locked)
    if is_locked:
        _lock(canvas, model.seats[seat].display, half)


def _lock(canvas: Canvas, display: RacingDisplay, half: Half) -> None:
    """Each card says so, and has a bar that runs out with the lock."""
    step_us = (display.locked_until - display.locked_at) // CARD_WIDTH
    left = sum(canvas.is_before(display.locked_until - step * step_us) for step in range(CARD_WIDTH))
    word = canvas.words("racing.fumble")
    for x in PILE_X:
        canvas.text(x, half.cards, " " * CARD_WIDTH, ALARM)
        canvas.centred(half.cards, word, ALARM, x, CARD_WIDTH)
        canvas.text(x, half.cards + CARD_HEIGHT - 1, "█" * left, Style(Colour.BRIGHT_RED))


def _rule(canvas: Canvas, model: RacingModel[Racing], seat: int, half: Half) -> None:
    if (handicap := model.state.handicap) and handicap.step:
        rule = canvas.words(f"reach.{reach_of(handicap, seat).name}")
        canvas.text(SCORE_X, half.mark, canvas.badge(f"{half.to_cards} {rule}"), half.team.badge)


def _card(canvas: Canvas, card: Card | None, kind: Face, team: Team) -> Sprite:
    if card is None:
        return shapes.outline(CARD_WIDTH, CARD_HEIGHT, shapes.CORNERS, canvas.dim)
    if card == HIDDEN:
        return shapes.card_back(CARD_WIDTH, CARD_HEIGHT, team, canvas.look.theme.has_colour)
    return face(card, kind, team, canvas.look)


def _keys(canvas: Canvas, model: RacingModel[Racing], seat: RacingSeat, half: Half, is_locked: bool) -> None:
    keymap, player = seat.place.keymap, seat.place.player
    for pile, (x, key) in enumerate(zip(PILE_X, keymap.row("left", player), strict=True)):
        if is_locked:
            canvas.text(x + 3, half.keys, f"·{key}·", canvas.dim)
        else:
            canvas.text(x + 3, half.keys, canvas.badge(key), half.team.badge)
        canvas.click_area(
            x,
            min(half.cards, half.keys),
            CARD_WIDTH,
            CARD_HEIGHT + 1,
            ForGame(seat.number, TapPile(pile, is_key=False)),
        )
    ready = keymap.ready(player)
    style = HIGHLIGHT if owes_ready(model.state, seat.number) else canvas.dim
    canvas.centred(half.keys, f" {canvas.words.key_name(ready)} ", style, STOCK_X - 1, 8)
    canvas.click_area(
        STOCK_X, min(half.cards, half.keys), 7, CARD_HEIGHT + 1, ForGame(seat.number, TapStock())
    )


def _centre(canvas: Canvas, model: RacingModel[Racing], title: str) -> None:
    look, state = canvas.look, model.state
    felt = Style(Colour.EDGE, look.theme.felt)
    canvas.blit(FELT_X, FELT_Y, shapes.outline(FELT_WIDTH, FELT_HEIGHT, shapes.NONE, felt))
    if state.phase in (Phase.NEW, Phase.READY):
        _before_the_spit(canvas, model, title, Style(Colour.WHITE, look.theme.felt, bold=True))
        return
    for to, (x, side) in enumerate(zip(CENTRE_X, state.sides, strict=True)):
        if side.top is None:
            continue
        kind = Face.CENTRE if side.top == model.confirmed.sides[to].top else Face.PENDING
        canvas.blit(x, CENTRE_Y, face(side.top, kind, BLUE_TEAM, look))
        whole, half = divmod(side.thickness, 2)
        for y in range(CENTRE_Y + 1, CENTRE_Y + CARD_HEIGHT - 1) if side.thickness else ():
            if to == 0:
                canvas.right(x, y, "▐" * half + "█" * whole, felt)
            else:
                canvas.text(x + CARD_WIDTH, y, "█" * whole + "▌" * half, felt)


def _before_the_spit(canvas: Canvas, model: RacingModel[Racing], title: str, style: Style) -> None:
    words, due_at = canvas.words, model.freshest.due_at
    canvas.centred(FELT_Y + 1, title, style, FELT_X, FELT_WIDTH)
    if due_at is not None and model.confirmed.phase is Phase.READY:
        digit = str(min(9, canvas.seconds_until(due_at)))
        canvas.blit(FELT_X + 12, FELT_Y + 2, big(digit, style, canvas.look.is_ascii))
        return
    for seat, half in halves(model).items():
        state = "racing.is_ready" if model.state.sides[seat].ready else "racing.not_ready"
        line = words(state, name=fit(model.name(seat), 12))
        canvas.centred(felt_row(half), line, style._replace(bold=False), FELT_X, FELT_WIDTH)


def _last_move(canvas: Canvas, model: RacingModel[Racing], seat: int, half: Half) -> None:
    move, since = model.state.sides[seat].last, model.freshest.display.moved_at[seat]
    if move is None or model.state.phase in (Phase.CHOOSE, Phase.WAIT, Phase.SLAP):
        return
    if isinstance(move, Play) and model.state.sides[move.to].top == move.card:
        is_pending = model.confirmed.sides[move.to].top != move.card
        if is_pending or not canvas.look.has_motion or canvas.is_before(since + MARK_US):
            mark = "△ ··· △" if is_pending else f"{half.arrow} {fit(model.name(seat), 8)} {half.arrow}"
            style = Style(half.team.on_felt, canvas.look.theme.felt, bold=True)
            canvas.centred(half.mark, mark, style, CENTRE_X[move.to] - 2, CARD_WIDTH + 4)
    for step in range(TRAIL_STEPS if canvas.look.has_motion else 0):
        if canvas.is_before(since + (step + 1) * TRAIL_STEP_US):
            _trail(canvas, move, half, step)
            break


def _trail(canvas: Canvas, move: CardMove, half: Half, faded: int) -> None:
    start = PILE_X[move.pile] + CARD_WIDTH // 2
    end = (CENTRE_X if isinstance(move, Play) else PILE_X)[move.to] + CARD_WIDTH // 2
    leftward = end < start
    head = half.corners[2 + leftward] if isinstance(move, Play) else half.corners[not leftward]
    path = (half.corners[leftward] + "─" * (abs(end - start) - 1) + head)[
        abs(end - start) * faded // TRAIL_STEPS :
    ]
    if leftward:
        canvas.text(end, half.gutter, path[::-1], half.team.line)
    else:
        canvas.right(end + 1, half.gutter, path, half.team.line)
