"""What Speed adds to the racing table, the draw piles; and its pages of help."""

from spitnet.games.racing import guide, notices, table
from spitnet.games.racing.controls import RacingDisplay
from spitnet.games.racing.layout import Half, Layout
from spitnet.games.racing.notices import Notice
from spitnet.games.racing.rules import plays
from spitnet.games.racing.state import Phase
from spitnet.games.racing.view_model import RacingModel
from spitnet.games.speed.state import TO_SHED, SpeedAction, SpeedState
from spitnet.player.view_model import GameView
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.style import BOLD
from spitnet.text.words import Words


def draw(canvas: Canvas, view: GameView[SpeedState, SpeedAction, RacingDisplay]) -> None:
    model = RacingModel(canvas, view)
    table.draw(canvas, model, "speed.left")
    if model.state.phase in (Phase.NEW, Phase.READY):
        table.before_the_spit(canvas, model, canvas.words("game.speed"))
    for seat, half in model.halves.items():
        side = model.state.sides[seat]
        canvas.group(_draw_pile, model.layout, half, len(side.draw))
        canvas.group(table.score, model.layout, half, model.name(seat), side.to_go, TO_SHED)
    canvas.group(table.caption, model.layout, "speed.to_go")
    notices.draw(canvas, model, notices.between_races(canvas, model) or _prompt(canvas, model))


def _draw_pile(canvas: Canvas, layout: Layout, half: Half, count: int) -> None:
    text = canvas.words("speed.draw", count=count)
    canvas.text(layout.left + 1, table.count_row(layout, half) + 2, text, canvas.dim, layout.card.margin - 2)


def _prompt(canvas: Canvas, model: RacingModel[SpeedState]) -> Notice | None:
    words, state = canvas.words, model.state
    if state.phase is Phase.ENDED:
        return words("racing.blocked"), words("speed.tie" if state.first is None else "speed.blocked_why")
    if state.phase is Phase.RACE:
        return notices.hint(canvas, model, plays, lambda state, seat: state.sides[seat].stuck)
    return None


def reason(words: Words, state: SpeedState) -> str:
    least, most = sorted(side.to_go for side in state.sides)
    return (
        words("speed.reason_blocked", least=least, most=most)
        if least
        else words("speed.reason_out", most=most)
    )


def intro(canvas: Canvas, opening: SpeedState, seat: int) -> None:
    canvas.centred(2, canvas.words("speed.goal"), BOLD)
    guide.example(canvas, opening, seat)


def keys(canvas: Canvas, is_shared: bool) -> None:
    guide.keys(canvas, is_shared, "help.ready")
    canvas.paragraph(2, 9, 76, 23, canvas.words("help.speed"))
