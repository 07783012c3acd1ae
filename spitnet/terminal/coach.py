"""The tutorial's words, laid over the opponent's half of the real table."""

from spitnet.terminal import shapes
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.style import ALARM, AMBER_TEAM, BOLD, HIGHLIGHT


def draw(canvas: Canvas, lesson: str, number: int, count: int) -> None:
    words, keymap = canvas.words, canvas.look.keymap
    keys = {f"pile{pile}": key for pile, key in enumerate(keymap.row("left"), start=1)}
    canvas.clear(1, 8)
    canvas.blit(1, 1, shapes.outline(78, 6, shapes.ROUND, AMBER_TEAM.line))
    canvas.text(3, 1, f" {number}/{count}  {words(f'lesson.{lesson}.title')} ", BOLD)
    canvas.paragraph(4, 2, 72, 6, words(f"lesson.{lesson}", ready=words.key_name(keymap.ready()), **keys))


def judge(canvas: Canvas, lesson: str, went_wrong: bool) -> None:
    verdict = canvas.words(f"lesson.{lesson}.again" if went_wrong else "lesson.done")
    canvas.right(77, 6, f" {verdict} ", ALARM if went_wrong else HIGHLIGHT)
