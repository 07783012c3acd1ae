"""The tutorial's words, laid over the opponent's half of the real table."""

from spitnet.terminal import shapes
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.style import ALARM, AMBER_TEAM, BOLD, HIGHLIGHT


def draw(canvas: Canvas, bottom: int, lesson: str, number: int, count: int) -> None:
    """It covers the rows above `bottom`."""
    words, keymap = canvas.words, canvas.look.keymap
    keys = {f"pile{pile}": key for pile, key in enumerate(keymap.row("left"), start=1)}
    x, y = (canvas.width - 78) // 2, bottom - 7
    canvas.clear(1, bottom)
    canvas.blit(x, y, shapes.outline(78, 6, shapes.ROUND, AMBER_TEAM.line))
    canvas.text(x + 2, y, f" {number}/{count}  {words(f'lesson.{lesson}.title')} ", BOLD)
    canvas.paragraph(
        x + 3, y + 1, 72, y + 5, words(f"lesson.{lesson}", ready=words.key_name(keymap.ready()), **keys)
    )


def judge(canvas: Canvas, bottom: int, lesson: str, went_wrong: bool) -> None:
    verdict = canvas.words(f"lesson.{lesson}.again" if went_wrong else "lesson.done")
    x, y = (canvas.width - 78) // 2, bottom - 7
    canvas.right(x + 76, y + 5, f" {verdict} ", ALARM if went_wrong else HIGHLIGHT)
