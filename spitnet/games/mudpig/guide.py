"""Mud Pig explained: the lobby's four pigs, and the page of rules."""

from spitnet.games.mudpig.faces import chip, face
from spitnet.games.mudpig.state import BLACK_PIG, GREEN_PIG, RED_PIG, YELLOW_PIG, PigState
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.style import BOLD


def _pigs(canvas: Canvas, x: int, top: int) -> None:
    for y, pig in enumerate((RED_PIG, YELLOW_PIG, GREEN_PIG, BLACK_PIG), start=top):
        canvas.text(x, y, *chip(canvas, pig))
        canvas.text(x + 16, y, canvas.words(f"effect.{pig}"))


def intro(canvas: Canvas, opening: PigState, seat: int) -> None:
    words = canvas.words
    canvas.centred(2, words("pig.goal"), BOLD)
    canvas.blit(4, 4, face(RED_PIG, canvas.look))
    canvas.text(19, 4, words("pig.example", key=canvas.look.keymap.row("left")[0]))
    _pigs(canvas, 19, 6)
    canvas.text(4, 11, words(f"pig.mode_{opening.mode}"), canvas.dim)
    canvas.text(4, 12, words(f"pig.order_{opening.order}", hands=opening.hands), canvas.dim)


def rules(canvas: Canvas, is_shared: bool) -> None:
    keys = " ".join(canvas.look.keymap.row("left")[:4])
    y = canvas.paragraph(2, 2, 76, 9, canvas.words("help.pig_turn", keys=keys))
    _pigs(canvas, 2, y + 1)
    canvas.paragraph(2, y + 6, 76, 23, canvas.words("help.pig_more"))
