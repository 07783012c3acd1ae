"""Spit explained: the lobby's example, and the page of keys."""

from spitnet.games.racing.faces import Face, face
from spitnet.games.spit.state import SpitState
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.style import BLUE_TEAM, BOLD


def intro(canvas: Canvas, opening: SpitState) -> None:
    words, look, key = canvas.words, canvas.look, canvas.look.keymap.row("left")[0]
    canvas.centred(2, words("spit.goal"), BOLD)
    if opening.rounds is not None:
        canvas.centred(3, words("spit.short_match", rounds=opening.rounds))
    canvas.blit(8, 5, face("5D", Face.MINE, BLUE_TEAM, look))
    canvas.text(11, 11, canvas.badge(key), BLUE_TEAM.badge)
    canvas.text(18, 8, "──▸", BLUE_TEAM.line)
    canvas.blit(22, 5, face("4C", Face.MINE, BLUE_TEAM, look))
    canvas.paragraph(35, 5, 41, 13, words("spit.example", key=key))


def keys(canvas: Canvas, is_shared: bool) -> None:
    words, keymap = canvas.words, canvas.look.keymap
    canvas.text(44, 2, words("help.player", number=1) if is_shared else words("help.keys"), BOLD)
    canvas.text(62, 2, words("help.player", number=2) if is_shared else words("help.or"), BOLD)
    rows = {
        "help.left": [" ".join(keymap.row("left", player)) for player in (0, 1)],
        "help.right": [" ".join(keymap.row("right", player)) for player in (0, 1)],
        "help.ready": [words.key_name(keymap.ready(player)) for player in (0, 1)],
    }
    if not is_shared:
        rows["help.merge"] = [" ".join(keymap.row("merge"))]
        canvas.text(2, 7, words("help.digits"), canvas.dim)
    for y, (sentence, columns) in enumerate(rows.items(), start=3):
        canvas.text(2, y, words(sentence), width=41)
        for player, bound in enumerate(columns):
            canvas.text(44 + 18 * player, y, bound, BLUE_TEAM.line._replace(bold=True))
    canvas.paragraph(2, 9, 76, 23, words("help.spit"))
