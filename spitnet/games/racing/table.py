"""A racing game's table: two rows of five cards, with the centre piles between them.

It is drawn in groups, each from a few facts, so a play costs only the groups whose facts it changes.
"""

from typing import Any, Final

from spitnet.games.racing.cards import Card
from spitnet.games.racing.controls import RacingDisplay, TapPile, TapStock
from spitnet.games.racing.faces import Face, face
from spitnet.games.racing.layout import LARGE, Half, Layout
from spitnet.games.racing.reach import reach_of
from spitnet.games.racing.rules import owes_ready, plays
from spitnet.games.racing.state import CardMove, Phase, Play
from spitnet.games.racing.view_model import RacingModel
from spitnet.player.intents import Command, ForGame
from spitnet.player.keymap import ESCAPE
from spitnet.player.view_model import KeyboardPlace
from spitnet.rules.game import HIDDEN
from spitnet.rules.handicap import Handicap
from spitnet.terminal import shapes
from spitnet.terminal.canvas import Canvas, fit
from spitnet.terminal.digits import big
from spitnet.terminal.style import ALARM, BLUE_TEAM, BOLD, HIGHLIGHT, Colour, Style

# A move leaves a trail, which fades from its tail in this many steps.
TRAIL_STEPS, TRAIL_STEP_US = 3, 150_000
MARK_US: Final = 900_000
_BETWEEN_ROUNDS: Final = Phase.CHOOSE, Phase.WAIT, Phase.SLAP


def draw(canvas: Canvas, model: RacingModel[Any], to_go: str) -> None:
    """`to_go` is the key of the caption under each side's count."""
    layout, state = model.layout, model.state
    canvas.group(_felt, layout, model.is_live)
    if state.phase not in (Phase.NEW, Phase.READY):
        for to, side in enumerate(state.sides):
            if top := side.top:
                canvas.group(_centre, layout, to, top, top != model.confirmed.sides[to].top, side.thickness)
    for seat, half in model.halves.items():
        _side(canvas, model, seat, half)
        canvas.group(_player, layout, half, model.name(seat), to_go, len(state.sides[seat].stock))
        canvas.group(_count, layout, half, state.sides[seat].to_go)
        _last_move(canvas, model, seat, half)
        if state.handicap:
            canvas.group(_rule, layout, half, state.handicap, seat)


def score(canvas: Canvas, layout: Layout, half: Half, name: str, count: int, most: int) -> None:
    """One seat's bar."""
    room = layout.right - layout.score
    name_width = min(16, 8 + (room - 22) // 3)
    canvas.text(layout.score, half.score, fit(name, name_width), half.team.line._replace(bold=True))
    canvas.text(
        layout.score + name_width + 1,
        half.score,
        "━" * -(-count * (room - name_width - 4) // most),
        half.team.line,
    )
    canvas.right(layout.right, half.score, str(count), BOLD)


def caption(canvas: Canvas, layout: Layout, key: str) -> None:
    """Of the bars."""
    canvas.text(layout.score, layout.near.score + 1, canvas.words(key), canvas.dim)


def count_row(layout: Layout, half: Half) -> int:
    """The last row of a side's count. Its caption comes next."""
    return half.cards + (6 if layout.card is LARGE else 3)


def _side(canvas: Canvas, model: RacingModel[Any], seat: int, half: Half) -> None:
    layout, marked, is_person = model.layout, model.marked_card(canvas, seat), seat in model.people
    is_locked = is_person and canvas.is_before(model.seats[seat].display.locked_until)
    kind = Face.LOCKED if is_locked else Face.MINE if seat in model.seats else Face.THEIRS
    is_shown = model.is_guided(seat) and model.state.phase is Phase.RACE and not is_locked
    playable = {play.card for play in plays(model.seats[seat].shown.state, seat)} if is_shown else ()
    for x, card in zip(layout.piles, model.cards(seat), strict=True):
        its_kind = Face.MARKED if card == marked else Face.PLAYABLE if card in playable else kind
        canvas.group(_card, layout, half, x, card, its_kind)
    if is_person:
        canvas.group(
            _keys, layout, half, seat, model.seats[seat].place, is_locked, owes_ready(model.state, seat)
        )
    if is_locked:
        _lock(canvas, layout, half, model.seats[seat].display)


def _card(canvas: Canvas, layout: Layout, half: Half, x: int, card: Card | None, kind: Face) -> None:
    size = layout.card
    if card is None:
        canvas.blit(x, half.cards, shapes.outline(size.width, size.height, shapes.CORNERS, canvas.dim))
    elif card == HIDDEN:
        canvas.blit(
            x, half.cards, shapes.card_back(size.width, size.height, half.team, canvas.look.theme.has_colour)
        )
    else:
        canvas.blit(x, half.cards, face(card, kind, half.team, canvas.look, size))


def _player(canvas: Canvas, layout: Layout, half: Half, name: str, to_go: str, stock: int) -> None:
    words, room = canvas.words, layout.card.margin - 2
    canvas.text(layout.left, half.cards + 1, canvas.badge(fit(name, room)), half.team.badge)
    canvas.text(layout.left + 1, count_row(layout, half) + 1, words(to_go), canvas.dim, room)
    if stock:
        sprite = shapes.card_back(*layout.card.stock, half.team, canvas.look.theme.has_colour)
    else:
        sprite = shapes.outline(*layout.card.stock, shapes.CORNERS, canvas.dim)
    canvas.blit(layout.stock, half.cards + 1, sprite)
    canvas.right(layout.right, half.stock_label, words("racing.stock", count=stock), canvas.dim)


def _count(canvas: Canvas, layout: Layout, half: Half, count: int) -> None:
    if layout.card is not LARGE:
        canvas.text(layout.left + 1, half.cards + 3, f"{count:<2}", BOLD)
        return
    for place, digit in enumerate(str(count)):
        canvas.blit(
            layout.left + 1 + 8 * place, half.cards + 3, big(digit, half.team.line, canvas.look.is_ascii)
        )


def _lock(canvas: Canvas, layout: Layout, half: Half, display: RacingDisplay) -> None:
    """Each card says so, and has a bar that runs out with the lock."""
    width, word = layout.card.width, canvas.words("racing.fumble")
    step_us = (display.locked_until - display.locked_at) // width
    left = sum(canvas.is_before(display.locked_until - step * step_us) for step in range(width))
    for x in layout.piles:
        canvas.fill(x, half.cards, width, 1, ALARM)
        canvas.centred(half.cards, word, ALARM, x, width)
        canvas.text(x, half.cards + layout.card.height - 1, "█" * left, Style(Colour.BRIGHT_RED))


def _rule(canvas: Canvas, layout: Layout, half: Half, handicap: Handicap, seat: int) -> None:
    if handicap.step:
        rule = canvas.words(f"reach.{reach_of(handicap, seat).name}")
        canvas.text(layout.score, half.mark, canvas.badge(f"{half.to_cards} {rule}"), half.team.badge)


def _keys(
    canvas: Canvas, layout: Layout, half: Half, seat: int, place: KeyboardPlace, is_locked: bool, owes: bool
) -> None:
    keymap, card, top = place.keymap, layout.card, min(half.cards, half.keys)
    for pile, (x, key) in enumerate(zip(layout.piles, keymap.row("left", place.player), strict=True)):
        text, style = (f"·{key}·", canvas.dim) if is_locked else (canvas.badge(key), half.team.badge)
        canvas.text(x + card.width // 2 - 1, half.keys, text, style)
        canvas.click_area(x, top, card.width, card.height + 1, ForGame(seat, TapPile(pile, is_key=False)))
    ready = f" {canvas.words.key_name(keymap.ready(place.player))} "
    canvas.centred(half.keys, ready, HIGHLIGHT if owes else canvas.dim, layout.stock - 1, card.stock[0] + 1)
    canvas.click_area(layout.stock, top, card.stock[0], card.height + 1, ForGame(seat, TapStock()))


def _felt(canvas: Canvas, layout: Layout, is_live: bool) -> None:
    """Its top and bottom rows are apart, so that a mark which comes and goes there repaints nothing else."""
    felt = Style(Colour.EDGE, canvas.look.theme.felt)
    for y, height in (layout.far.mark, 1), (layout.felt_y + 1, layout.card.height), (layout.near.mark, 1):
        canvas.fill(layout.felt_x, y, layout.felt_width, height, felt)
    if is_live:
        canvas.button(0, canvas.height - 1, ESCAPE, canvas.words("table.menu"), Command.PAUSE)


def _centre(canvas: Canvas, layout: Layout, to: int, top: Card, is_pending: bool, thickness: int) -> None:
    x, y, card = layout.centres[to], layout.felt_y + 1, layout.card
    canvas.blit(x, y, face(top, Face.PENDING if is_pending else Face.CENTRE, BLUE_TEAM, canvas.look, card))
    (whole, half), felt = divmod(thickness, 2), Style(Colour.EDGE, canvas.look.theme.felt)
    if whole:
        canvas.fill(x + card.width if to else x - whole, y + 1, whole, card.height - 2, felt, "█")
    if half:
        canvas.fill(
            x + card.width + whole if to else x - whole - 1, y + 1, 1, card.height - 2, felt, "▐▌"[to]
        )


def before_the_spit(canvas: Canvas, model: RacingModel[Any], title: str) -> None:
    layout, due_at = model.layout, model.freshest.due_at
    style, on_felt = (
        Style(Colour.WHITE, canvas.look.theme.felt, bold=True),
        (layout.felt_x, layout.felt_width),
    )
    canvas.centred(layout.far.line - 2, title, style, *on_felt)
    if due_at is not None and model.confirmed.phase is Phase.READY:
        digit = big(str(min(9, canvas.seconds_until(due_at))), style, canvas.look.is_ascii)
        canvas.blit(layout.felt_x + (layout.felt_width - digit.width) // 2, layout.far.line - 1, digit)
        return
    for seat, half in model.halves.items():
        state = "racing.is_ready" if model.state.sides[seat].ready else "racing.not_ready"
        canvas.centred(
            half.line,
            canvas.words(state, name=fit(model.name(seat), 12)),
            style._replace(bold=False),
            *on_felt,
        )


def _last_move(canvas: Canvas, model: RacingModel[Any], seat: int, half: Half) -> None:
    move: CardMove | None = model.state.sides[seat].last
    if move is None or model.state.phase in _BETWEEN_ROUNDS:
        return
    layout, since, is_play = model.layout, model.freshest.display.moved_at[seat], isinstance(move, Play)
    if is_play and model.state.sides[move.to].top == move.card:
        is_pending = model.confirmed.sides[move.to].top != move.card
        if is_pending or not canvas.look.has_motion or canvas.is_before(since + MARK_US):
            canvas.group(_mark, layout, half, move.to, None if is_pending else model.name(seat))
    for step in range(TRAIL_STEPS if canvas.look.has_motion else 0):
        if canvas.is_before(since + (step + 1) * TRAIL_STEP_US):
            canvas.group(_trail, layout, half, move.pile, move.to, is_play, step)
            break


def _mark(canvas: Canvas, layout: Layout, half: Half, to: int, name: str | None) -> None:
    mark = "△ ··· △" if name is None else f"{half.arrow} {fit(name, layout.card.width - 1)} {half.arrow}"
    style = Style(half.team.on_felt, canvas.look.theme.felt, bold=True)
    canvas.centred(half.mark, mark, style, layout.centres[to] - 2, layout.card.width + 4)


def _trail(canvas: Canvas, layout: Layout, half: Half, pile: int, to: int, is_play: bool, faded: int) -> None:
    middle = layout.card.width // 2
    start, end = layout.piles[pile] + middle, (layout.centres if is_play else layout.piles)[to] + middle
    is_leftward, length = end < start, abs(end - start)
    head = half.corners[2 + is_leftward] if is_play else half.corners[not is_leftward]
    path = (half.corners[is_leftward] + "─" * (length - 1) + head)[length * faded // TRAIL_STEPS :]
    if is_leftward:
        canvas.text(end, half.gutter, path[::-1], half.team.line)
    else:
        canvas.right(end + 1, half.gutter, path, half.team.line)
