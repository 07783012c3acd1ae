"""The table of Mud Pig: the seats, the top card, and one hand."""

from typing import Final

from spitnet.games.mudpig import narration
from spitnet.games.mudpig.controls import Other, PickCard, PickTarget, PigDisplay, PigSeat
from spitnet.games.mudpig.faces import face, muddy_pig
from spitnet.games.mudpig.layout import Layout, layout_for
from spitnet.games.mudpig.rules import playable_slots
from spitnet.games.mudpig.state import DECK, GREEN_PIG, SLOTS, Phase, PigAction, PigState, view
from spitnet.games.mudpig.turns import next_seat
from spitnet.player.intents import Command, ForGame
from spitnet.player.keymap import ESCAPE, HELP
from spitnet.player.view_model import GameView
from spitnet.rules.game import HIDDEN, ONLOOKER
from spitnet.terminal import shapes
from spitnet.terminal.canvas import Canvas, fit, width_of
from spitnet.terminal.style import ALARM, AMBER_TEAM, BLUE_TEAM, BOLD, HIGHLIGHT, PLAIN

WIDEST_SEAT: Final = 19


def draw(canvas: Canvas, game_view: GameView[PigState, PigAction, PigDisplay]) -> None:
    turn, is_live = game_view.freshest.shown.state.turn, game_view.is_live
    me = next((seat for seat in game_view.seats if seat.number == turn), game_view.seats[0])
    room, words, layout = me.shown, canvas.words, layout_for(canvas.width, canvas.height)
    state: PigState = room.state if me.display.shows_hand else view(room.state, ONLOOKER)
    names = [player.name for player in room.players]
    is_playing = is_live and me.is_person
    you = me.number if is_playing and me.display.shows_hand else None

    if is_live:
        canvas.text(0, 0, " " * 8)
        x = canvas.text(0, 0, words("game.mudpig"), BOLD)
        key = "pig.hand_of" if state.hand <= state.hands else "pig.decider"
        canvas.text(x + 2, 0, words(key, hand=max(1, state.hand), hands=state.hands), canvas.dim)
        canvas.button(0, canvas.height - 1, ESCAPE, words("table.menu"), Command.PAUSE)
        canvas.button(
            canvas.width - 2 - width_of(words("table.rules")),
            canvas.height - 1,
            HELP,
            words("table.rules"),
            Command.HELP,
        )
    _seats(canvas, layout, state, names, you, room.away)
    if state.phase is Phase.WON:
        canvas.blit(*layout.top, muddy_pig(canvas.look, layout.scale))
    elif state.top and state.top.card:
        canvas.blit(*layout.top, face(state.top.card, canvas.look, layout.scale))
    else:
        canvas.blit(*layout.top, shapes.outline(*layout.card, shapes.CORNERS, canvas.dim))
    narration.situation(canvas, layout, state, names, you)
    narration.log(canvas, layout, state, names)
    if me.display.shows_hand:
        _hand(canvas, layout, state, me, is_playing)
    else:
        _curtain(canvas, layout, me, names[turn])
    if is_playing and me.display.is_my_turn:
        canvas.bell = state.hand, state.turn
    if you is not None:
        narration.prompt(canvas, layout, state, me, names)
    if me.display.lifted is not None and state.holdings[me.number].hand[me.display.lifted] == GREEN_PIG:
        _offer_targets(canvas, layout, state, me.number)


def _seat_box(layout: Layout, state: PigState, seat: int) -> tuple[int, int, int]:
    """Its column, width and height."""
    count, room = len(state.holdings), layout.width + 1
    width = min(WIDEST_SEAT + 10 * (layout.scale - 1), room // count - 1)
    x = layout.left + (room - count * (width + 1)) // 2 + seat * (width + 1)
    return x, width, 4 if width >= WIDEST_SEAT else 5


def _seats(
    canvas: Canvas, layout: Layout, state: PigState, names: list[str], you: int | None, away: list[int]
) -> None:
    y, words, is_on = layout.seats, canvas.words, state.phase in (Phase.TURN, Phase.SNATCH)
    for seat, held in enumerate(state.holdings):
        x, width, height = _seat_box(layout, state, seat)
        has_turn = seat == state.turn and state.phase is not Phase.NEW
        colour = BLUE_TEAM.line if has_turn else AMBER_TEAM.line if held.to_go == 1 else PLAIN
        edge = colour if has_turn else canvas.dim
        canvas.blit(x, y, shapes.outline(width, height, shapes.HEAVY if has_turn else shapes.ROUND, edge))
        number = canvas.text(x + 1, y, f"{seat + 1} ", canvas.dim)
        canvas.text(number, y, fit(names[seat], width - 4), BLUE_TEAM.badge if seat == you else BOLD)

        whole = len(DECK) if state.mode == "full" else SLOTS
        is_narrow = whole > width - 3
        bar = "█" * (held.to_go // 2) + "▌" * (held.to_go % 2) if is_narrow else "▌" * held.to_go
        dots = "·" * ((whole // 2 if is_narrow else whole) - len(bar))
        canvas.text(canvas.text(x + 2, y + 1, bar, colour), y + 1, dots, canvas.dim)
        canvas.text(x + 2, y + 2, words("pig.to_go", count=held.to_go), colour, width - 3)
        if held.won:
            canvas.right(x + width - 2, y + height - 2, words("pig.won", count=min(held.won, 99)), canvas.dim)
        if seat in away:
            canvas.right(x + width - 1, y + height - 1, words("pig.away"), ALARM)
        elif is_on and (has_turn or seat == next_seat(state)):
            tag = "pig.next" if not has_turn else "pig.your_turn" if seat == you else "pig.turn"
            canvas.right(x + width - 1, y + height - 1, words(tag), edge._replace(bold=has_turn))
        if seat and state.order == "clockwise":
            canvas.text(x - 1, y + 1, "▸", canvas.dim)


def _offer_targets(canvas: Canvas, layout: Layout, state: PigState, chooser: int) -> None:
    y = layout.seats
    for seat in range(len(state.holdings)):
        if seat != chooser:
            x, width, height = _seat_box(layout, state, seat)
            canvas.text(x, y, f" {seat + 1} ", HIGHLIGHT)
            canvas.click_area(x, y, width, height, ForGame(chooser, PickTarget(seat)))


def _hand(canvas: Canvas, layout: Layout, state: PigState, me: PigSeat, is_playing: bool) -> None:
    seat, look = state.turn if me.number == ONLOOKER else me.number, canvas.look
    held, playable = state.holdings[seat], playable_slots(state, seat)
    canvas.text(
        layout.left, layout.hand_y + 1, canvas.badge(fit(me.shown.players[seat].name, 10)), BLUE_TEAM.badge
    )
    for slot, (x, card, key) in enumerate(zip(layout.hand, held.hand, look.keymap.row("left"), strict=False)):
        is_offered = (
            me.display.is_my_turn and (slot in playable or not playable) and me.display.lifted in (None, slot)
        )
        y = layout.hand_y - (is_offered and slot in playable)
        if card is None:
            canvas.blit(x, layout.hand_y, shapes.outline(*layout.card, shapes.CORNERS, canvas.dim))
            continue
        back = shapes.card_back(*layout.card, BLUE_TEAM, look.theme.has_colour)
        canvas.blit(x, y, back if card == HIDDEN else face(card, look, layout.scale))
        if is_playing:
            text, style = (canvas.badge(key), BLUE_TEAM.badge) if is_offered else (key, canvas.dim)
            canvas.centred(y + layout.card[1], text, style, x, layout.card[0])
            canvas.click_area(x, y, layout.card[0], layout.card[1] + 1, ForGame(seat, PickCard(slot)))
    if held.deck:
        canvas.blit(
            layout.left + layout.width - 9,
            layout.hand_y + 1,
            shapes.card_back(7, 4, BLUE_TEAM, look.theme.has_colour),
        )
        canvas.centred(
            layout.hand_y + 5,
            canvas.words("pig.deck", count=len(held.deck)),
            canvas.dim,
            layout.left + layout.width - 11,
            11,
        )


def _curtain(canvas: Canvas, layout: Layout, me: PigSeat, name: str) -> None:
    for x in layout.hand:
        canvas.blit(x, layout.hand_y, shapes.card_back(*layout.card, BLUE_TEAM, canvas.look.theme.has_colour))
    if me.display.is_my_turn and me.shown.players[me.number].level is None:
        key = canvas.look.keymap.ready()
        canvas.centred(
            layout.hand_y + layout.card[1] // 2,
            f"  {canvas.words('pig.pass_to', name=name, key=canvas.words.key_name(key))}  ",
            HIGHLIGHT,
        )
        canvas.click_area(0, layout.hand_y, canvas.width, layout.card[1], ForGame(me.number, Other.SHOW_HAND))
