"""How to join this table: a QR code, a link, and the line to type in a terminal."""

from functools import cache
from typing import Final

from spitnet.player.intents import Command
from spitnet.player.table_keys import NEXT_ADDRESS, PICTURE
from spitnet.player.view_model import HallModel
from spitnet.terminal import shapes
from spitnet.terminal.canvas import Canvas, Sprite, width_of
from spitnet.terminal.style import BOLD, HIGHLIGHT, Colour

# The code has the left of the screen, and this much of it fits a link of 53 characters.
QR_WIDTH, QR_HEIGHT = 37, 19
TEXT_X: Final = QR_WIDTH + 2


def has_code(canvas: Canvas, model: HallModel) -> bool:
    """A scanner needs dark on light, and so a terminal with colours."""
    invitation, look = model.invitation, canvas.look
    if invitation is None or invitation.link is None or look.is_ascii or not look.theme.has_colour:
        return False
    return invitation.qr is None or len(invitation.qr) <= QR_WIDTH


@cache
def code_sprite(modules: tuple[str, ...]) -> Sprite:
    rows = [*modules, "." * len(modules)]  # a code has an odd number of rows, and a cell holds two
    return Sprite(shapes.picture(rows, {"#": Colour.BLACK, ".": Colour.WHITE}))


def draw_code(canvas: Canvas, model: HallModel) -> None:
    """With a caption beside it, and the two lines beneath."""
    if model.invitation and (modules := model.invitation.qr):
        canvas.blit((QR_WIDTH - len(modules)) // 2, 1 + (QR_WIDTH - len(modules)) // 4, code_sprite(modules))
    canvas.text(TEXT_X, 2, canvas.words("invite.scan"), BOLD)
    canvas.paragraph(TEXT_X, 3, 80 - TEXT_X, 5, canvas.words("invite.wifi"), canvas.dim)
    _picture_button(canvas, TEXT_X, 5)
    draw_lines(canvas, model, 20)


def draw_lines(canvas: Canvas, model: HallModel, y: int) -> None:
    """Two rows, from `y`."""
    words, invitation = canvas.words, model.invitation
    if model.lost_address:
        canvas.centred(y, words("lobby.address_lost", address=model.lost_address), BOLD)
        canvas.centred(y + 1, words("lobby.address_lost.cure"))
        return
    if invitation is None:
        canvas.centred(y + 1, words("lobby.no_lan"), BOLD)
        return
    lines = {"invite.browser": invitation.link, "invite.terminal": f"spitnet join {invitation.address}"}
    label_width = max(width_of(words(label)) for label in lines)
    line_width = max(width_of(line or "") for line in lines.values())
    if label_width + line_width > canvas.width - 3:  # an IPv6 address
        label_width = 0
    x = max(0, (canvas.width - 2 - label_width - line_width) // 2)
    for row, (label, line) in enumerate(lines.items(), start=y):
        if line:
            canvas.right(x + label_width, row, words(label) if label_width else "")
            canvas.text(x + label_width + 1, row, f" {line} ", HIGHLIGHT)


def draw_causes(canvas: Canvas, model: HallModel, x: int, y: int) -> None:
    """Why nobody may have got through. It takes up to ten rows, of the width that is beside the code."""
    words, width, bottom = canvas.words, 80 - TEXT_X, y + 10
    y = canvas.paragraph(x, y, width, bottom, words("unreached.title"), BOLD)
    for cause in model.likely_causes:
        canvas.text(x, y, "·")
        y = canvas.paragraph(x + 2, y, width - 2, bottom, words(cause, key=NEXT_ADDRESS))
    canvas.paragraph(x, y, width, bottom, words("unreached.cure"), BOLD)


def draw_advice(canvas: Canvas, model: HallModel, y: int) -> None:
    """One row, to go with the lines where there is no code."""
    if model.invitation is None:
        return
    advice = canvas.words("invite.same_network")
    if model.invitation.link:
        x = (80 - width_of(f"{advice}  {PICTURE} {canvas.words('invite.picture')}")) // 2
        _picture_button(canvas, canvas.text(x, y, advice, canvas.dim) + 2, y)
    else:
        canvas.centred(y, advice, canvas.dim)


def _picture_button(canvas: Canvas, x: int, y: int) -> None:
    canvas.button(x, y, PICTURE, canvas.words("invite.picture"), Command.PICTURE)


def next_button(canvas: Canvas, model: HallModel, x: int) -> None:
    """On the bottom row, if this machine has several addresses."""
    if (count := len(model.invitations or ())) > 1:
        label = canvas.words("invite.next", number=model.address_number % count + 1, count=count)
        canvas.button(x, canvas.height - 1, NEXT_ADDRESS, label, Command.NEXT_ADDRESS)


def page(canvas: Canvas, model: HallModel) -> None:
    """Over a match, for a latecomer."""
    if has_code(canvas, model):
        draw_code(canvas, model)
    else:
        draw_lines(canvas, model, 10)
        draw_advice(canvas, model, 13)
    if code := model.status.hosted and model.status.hosted.code:
        canvas.text(TEXT_X, 8, f"{canvas.words('code.label')} {code}", BOLD)
    next_button(canvas, model, 0)
    canvas.centred(23, canvas.words("help.close"), canvas.dim)
