"""A racing game explained: the lobby's example, and the page of keys."""

from typing import Final

from spitnet.games.racing.faces import Face, face
from spitnet.games.racing.reach import reach_of
from spitnet.games.racing.state import RacingState
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.style import BLUE_TEAM, BOLD

KEYS: Final = BLUE_TEAM.line._replace(bold=True)


def example(canvas: Canvas, opening: RacingState, seat: int, more: str = "") -> None:
    look, key = canvas.look, canvas.look.keymap.row("left")[0]
    canvas.blit(8, 5, face("5D", Face.MINE, BLUE_TEAM, look))
    canvas.text(11, 11, canvas.badge(key), BLUE_TEAM.badge)
    canvas.text(18, 8, "──▸", BLUE_TEAM.line)
    canvas.blit(22, 5, face("4C", Face.MINE, BLUE_TEAM, look))
    fits = canvas.words(f"fits.{reach_of(opening.handicap, seat).name}")
    y = canvas.paragraph(35, 5, 44, 13, canvas.words("racing.example", fits=fits, key=key))
    canvas.paragraph(35, y, 44, 13, more)


def keys(canvas: Canvas, is_shared: bool, ready_does: str) -> None:
    words, keymap = canvas.words, canvas.look.keymap
    canvas.text(44, 2, words("help.player", number=1) if is_shared else words("help.keys"), BOLD)
    canvas.text(62, 2, words("help.player", number=2) if is_shared else words("help.or"), BOLD)
    rows = {
        "help.left": [" ".join(keymap.row("left", player)) for player in (0, 1)],
        "help.right": [" ".join(keymap.row("right", player)) for player in (0, 1)],
        ready_does: [words.key_name(keymap.ready(player)) for player in (0, 1)],
    }
    if not is_shared:
        canvas.text(2, 7, words("help.digits"), canvas.dim)
    for y, (sentence, columns) in enumerate(rows.items(), start=3):
        canvas.text(2, y, words(sentence), width=41)
        for player, bound in enumerate(columns):
            canvas.text(44 + 18 * player, y, bound, KEYS)
