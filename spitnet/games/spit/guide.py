"""Spit explained: the lobby's example, and the page of keys."""

from spitnet.games.racing import guide
from spitnet.games.spit.state import SpitState
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.style import BOLD


def intro(canvas: Canvas, opening: SpitState, seat: int) -> None:
    words = canvas.words
    canvas.centred(2, words("spit.goal"), BOLD)
    if opening.rounds is not None:
        canvas.centred(3, words("spit.short_match", rounds=opening.rounds))
    if opening.slap:
        canvas.centred(3 + bool(opening.rounds), words("slap.rule"))
    guide.example(canvas, opening, seat, words("spit.also_merges"))


def keys(canvas: Canvas, is_shared: bool) -> None:
    guide.keys(canvas, is_shared, "help.ready_or_take")
    if not is_shared:
        canvas.text(2, 6, canvas.words("help.merge"), width=41)
        canvas.text(44, 6, " ".join(canvas.look.keymap.row("merge")), guide.KEYS)
    canvas.paragraph(2, 9, 76, 23, canvas.words("help.spit"))
