"""How to join this table: a QR code, a link, and the line to type in a terminal."""

from functools import cache
from typing import Final

from spitnet.player.intents import Command
from spitnet.player.table_keys import NEXT_ADDRESS
from spitnet.player.view_model import ViewModel
from spitnet.terminal import shapes
from spitnet.terminal.canvas import Canvas, Sprite, width_of
from spitnet.terminal.style import BOLD, HIGHLIGHT, Colour

# The code has the left of the screen, and this much of it fits a link of 53 characters.
QR_WIDTH, QR_HEIGHT = 37, 19
TEXT_X: Final = QR_WIDTH + 2


def has_code(canvas: Canvas, model: ViewModel) -> bool:
    """A scanner needs dark on light, and so a terminal with colours."""
    invitation, look = model.invitation, canvas.look
    if invitation is None or invitation.link is None or look.is_ascii or not look.theme.has_colour:
        return False
    return invitation.qr is None or len(invitation.qr) <= QR_WIDTH


@cache
def _sprite(modules: tuple[str, ...]) -> Sprite:
    rows = [*modules, "." * len(modules)]  # a code has an odd number of rows, and a cell holds two
    return shapes.picture(rows, {"#": Colour.BLACK, ".": Colour.WHITE})


def draw_code(canvas: Canvas, model: ViewModel) -> None:
    """With a caption beside it, and the two lines beneath."""
    if model.invitation and (modules := model.invitation.qr):
        canvas.blit((QR_WIDTH - len(modules)) // 2, 1 + (QR_WIDTH - len(modules)) // 4, _sprite(modules))
    canvas.text(TEXT_X, 2, canvas.words("invite.scan"), BOLD)
    canvas.paragraph(TEXT_X, 3, 80 - TEXT_X, 5, canvas.words("invite.wifi"), canvas.dim)
    draw_lines(canvas, model, 20)


def draw_lines(canvas: Canvas, model: ViewModel, y: int) -> None:
    """Two rows, from `y`."""
    words, invitation = canvas.words, model.invitation
    if invitation is None:
        canvas.centred(y + 1, words("lobby.no_lan"), BOLD)
        return
    lines = {"invite.browser": invitation.link, "invite.terminal": f"spitnet join {invitation.address}"}
    label_width = max(width_of(words(label)) for label in lines)
    x = max(0, (78 - label_width - max(width_of(line or "") for line in lines.values())) // 2)
    for row, (label, line) in enumerate(lines.items(), start=y):
        if line:
            canvas.right(x + label_width, row, words(label))
            canvas.text(x + label_width + 1, row, f" {line} ", HIGHLIGHT)


def next_button(canvas: Canvas, model: ViewModel, x: int) -> None:
    """On the bottom row, if this machine has several addresses."""
    if (count := len(model.invitations or ())) > 1:
        label = canvas.words("invite.next", number=model.address_number % count + 1, count=count)
        canvas.button(x, 23, NEXT_ADDRESS, label, Command.NEXT_ADDRESS)
