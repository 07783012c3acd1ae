"""Mud Pig in words, for somebody who has not read the rules: what happened, and what to do now."""

from collections.abc import Iterator
from typing import Final

from spitnet.games.mudpig.controls import NameColour, Other, PigSeat
from spitnet.games.mudpig.faces import chip, muddy_pig
from spitnet.games.mudpig.layout import Layout
from spitnet.games.mudpig.losers import pigs_of_hand, pigs_of_match
from spitnet.games.mudpig.rules import playable_slots
from spitnet.games.mudpig.state import BLACK_PIG, COLOURS, LogEntry, Phase, PigState
from spitnet.player.intents import ForGame
from spitnet.rules.game import HIDDEN
from spitnet.terminal.canvas import Canvas, fit, width_of
from spitnet.terminal.style import BOLD, HIGHLIGHT, PLAIN, Colour, Style
from spitnet.text.words import Words

# The words on either side of the top card.
LEFT_WIDTH, ROWS = 29, 7
NAME_WIDTH: Final = 10


def _left_of(layout: Layout) -> int:
    return layout.top[0] - LEFT_WIDTH - 2


def situation(canvas: Canvas, layout: Layout, state: PigState, names: list[str], you: int | None) -> None:
    words, name = canvas.words, fit(names[state.turn], 2 * NAME_WIDTH - 8)
    x, y = _left_of(layout), layout.story
    if state.phase in (Phase.WON, Phase.OVER):
        canvas.text(x, y, f" {words('pig.takes_hand', name=name)} ", HIGHLIGHT, LEFT_WIDTH + 1)
        pigs = _named(words, "hand", pigs_of_hand(state), names) if state.phase is Phase.WON else ""
        canvas.paragraph(x, y + 2, LEFT_WIDTH, y + ROWS + 1, pigs, BOLD)
        return
    if state.phase is Phase.NEW:
        return
    if state.colour:
        canvas.text(canvas.text(x, y + 1, words("pig.follow")) + 1, y + 1, *chip(canvas, state.colour))
    else:
        canvas.text(x, y + 1, words("pig.lead"), BOLD, LEFT_WIDTH)

    if state.phase is Phase.SNATCH and state.top and state.top.target is not None:
        detail = words("pig.snatching", name=fit(names[state.top.target], NAME_WIDTH))
    elif state.doubled_by is not None:
        by, key = fit(names[state.doubled_by], NAME_WIDTH), "pig.you_owe" if you == state.turn else "pig.owes"
        detail = words(key, by=by, name=name, number=3 - state.owed)
    elif state.top and not state.colour:
        detail = words("pig.afresh", name=name)
    else:
        return
    canvas.paragraph(x, y + 3, LEFT_WIDTH, y + ROWS, detail)


def _named(words: Words, of: str, pigs: list[int], names: list[str]) -> str:
    muddy = words.listed([fit(names[seat], NAME_WIDTH) for seat in pigs], "list.and")
    return words(f"pig.{of}_pigs" if pigs[1:] else f"pig.{of}_pig", names=muddy)


def reason(words: Words, state: PigState) -> str:
    if state.hand == 1:
        return words("pig.reason_out")
    return words("pig.reason_hands", won=state.holdings[state.winner or 0].won, hands=state.hand)


def ending(canvas: Canvas, state: PigState, names: list[str], top: int) -> None:
    canvas.blit(67, top - 1, muddy_pig(canvas.look))
    words, (pigs, ground) = canvas.words, pigs_of_match(state)
    sentence = f" {_named(words, 'match', pigs, names)} "
    in_full = f"{sentence}{words(f'pig.ground_{ground}')} "
    sentence = in_full if width_of(in_full) <= 66 else fit(sentence, 66)
    canvas.right(66, top + 5, sentence, Style(Colour.WHITE, Colour.MUD, bold=True, reverse=True))


def log(canvas: Canvas, layout: Layout, state: PigState, names: list[str]) -> None:
    lines = [(each is state.log[-1], *line) for each in state.log for line in _told(canvas, each, names)]
    for y, (is_latest, text, card) in enumerate(lines[-ROWS:], start=layout.story):
        x = canvas.text(layout.top[0] + layout.card[0] + 2, y, text, BOLD if is_latest else canvas.dim)
        if card:
            label, style = chip(canvas, card)
            canvas.text(x + 1, y, label if is_latest else label[1:-1], style if is_latest else canvas.dim)


def _told(canvas: Canvas, entry: LogEntry, names: list[str]) -> Iterator[tuple[str, str | None]]:
    words, name = canvas.words, fit(names[entry.seat], NAME_WIDTH)
    card = None if entry.card == HIDDEN or entry.what == "discard" else entry.card
    what = "snatched_known" if entry.what == "snatched" and card else entry.what
    yield words(f"log.{what}", name=name), card
    if entry.colour:
        yield words("log.named"), entry.colour
    if entry.target is not None:
        yield words("log.aimed", name=fit(names[entry.target], NAME_WIDTH)), None


def prompt(canvas: Canvas, layout: Layout, state: PigState, me: PigSeat, names: list[str]) -> None:
    words, keys = canvas.words, canvas.look.keymap.row("left")
    hand, y = state.holdings[me.number].hand, layout.hand_y + layout.card[1] + 1
    if me.display.mistake:
        colour = words(f"card.{state.colour or 'R'}")
        canvas.centred(
            layout.hand_y - 2,
            f" {words(f'slip.{me.display.mistake}', colour=colour, keys=' '.join(keys[:4]))} ",
            HIGHLIGHT,
        )
    if state.phase is not Phase.TURN:
        return
    if not me.display.is_my_turn:
        line, style = words("pig.waiting_for", name=fit(names[state.turn], 2 * NAME_WIDTH)), canvas.dim
    elif me.display.lifted is not None:
        is_wild = hand[me.display.lifted] == BLACK_PIG
        line, style = words("pig.name_colour" if is_wild else "pig.pick_target"), BOLD
        canvas.click_area(10, y, canvas.width - 20, 1, ForGame(me.number, Other.TAKE_BACK))
        if is_wild:
            _offer_colours(canvas, layout, me.number)
    elif playable := playable_slots(state, me.number):
        line, style = (
            words("pig.press", keys=words.listed([keys[slot] for slot in playable], "list.or")),
            BOLD,
        )
    else:
        line, style = words(f"pig.discard_{state.mode}"), BOLD
    canvas.centred(y, line, style, 10, canvas.width - 20)


def _offer_colours(canvas: Canvas, layout: Layout, seat: int) -> None:
    x = _left_of(layout)
    for number, colour in enumerate(COLOURS, start=1):
        y, (label, style) = layout.story + 2 + number, chip(canvas, colour)
        canvas.text(x, y, " " * LEFT_WIDTH, PLAIN)
        canvas.text(canvas.text(x, y, f" {number} ", HIGHLIGHT) + 1, y, label, style)
        canvas.click_area(x, y, 4 + width_of(label), 1, ForGame(seat, NameColour(colour)))
