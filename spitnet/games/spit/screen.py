"""What Spit adds to the racing table: the depth of each pile, the round, and the choice of a centre pile."""

from spitnet.games.racing import notices, table
from spitnet.games.racing.cards import DECK
from spitnet.games.racing.controls import RacingDisplay, RacingSeat, TapCentre
from spitnet.games.racing.faces import CARD_HEIGHT, CARD_WIDTH
from spitnet.games.racing.notices import Notice, name_of
from spitnet.games.racing.state import Phase
from spitnet.games.racing.table import CENTRE_X, FAR, FELT_HEIGHT, FELT_Y, NEAR, PILE_X, SCORE_X, Half
from spitnet.games.racing.view_model import RacingModel
from spitnet.games.spit.moves import good_moves, is_stuck
from spitnet.games.spit.state import Pile, SpitAction, SpitState
from spitnet.player.intents import ForGame
from spitnet.player.view_model import GameView
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.style import BOLD, HIGHLIGHT, Colour, Style

SpitModel = RacingModel[SpitState]


def draw(canvas: Canvas, view: GameView[SpitState, SpitAction, RacingDisplay]) -> None:
    model, words = RacingModel(view), canvas.words
    state = model.state
    table.draw(canvas, model)
    for seat, half in table.halves(model).items():
        for x, pile in zip(PILE_X, state.sides[seat].layout, strict=True):
            _depth(canvas, x, half, pile)
    if state.phase is Phase.CHOOSE and state.first in model.people:
        for to in 0, 1:
            _choice(canvas, model.seats[state.first], to)
    key = "racing.round" if state.rounds is None else "spit.round_of"
    canvas.text(SCORE_X, 10, words(key, round=max(1, state.round), rounds=state.rounds), BOLD)
    table.score(canvas, model, [side.dealt for side in state.sides], len(DECK), words("spit.at_the_deal"))
    notices.draw(canvas, model, notices.between_races(canvas, model) or _prompt(canvas, model))


def _depth(canvas: Canvas, x: int, half: Half, pile: Pile) -> None:
    if len(pile.up) > 1:
        canvas.right(x + CARD_WIDTH, half.cards, canvas.badge(f"×{len(pile.up)}"), half.team.badge)
    for row in range(half.cards + 1, half.cards + CARD_HEIGHT - 1) if pile.down else ():
        canvas.text(x - len(pile.down), row, "▐" * len(pile.down), half.team.line)


def _choice(canvas: Canvas, chooser: RacingSeat, to: int) -> None:
    x, key = CENTRE_X[to], chooser.place.keymap.row("left", chooser.place.player)[-to]
    on_felt = Style(Colour.WHITE, canvas.look.theme.felt, bold=True)
    is_marked = chooser.display.marked == to
    canvas.centred(
        NEAR.mark, f" ▲ {key} ▲ " if is_marked else key, HIGHLIGHT if is_marked else on_felt, x, CARD_WIDTH
    )
    if is_marked:
        canvas.centred(FAR.mark, f" {canvas.words('spit.take')} ", HIGHLIGHT, x, CARD_WIDTH)
    canvas.click_area(x, FELT_Y, CARD_WIDTH, FELT_HEIGHT, ForGame(chooser.number, TapCentre(to)))


def _prompt(canvas: Canvas, model: SpitModel) -> Notice | None:
    words, state = canvas.words, model.state
    match state.phase:
        case Phase.RACE:
            return notices.hint(canvas, model, good_moves, is_stuck)
        case Phase.READY if state.has_one_pile:
            seat = min((0, 1), key=lambda seat: state.sides[seat].dealt)
            return words("spit.one_pile"), words("spit.match_point", name=name_of(model, seat))
        case Phase.ENDED:
            return words("racing.blocked"), words("spit.blocked_why")
        case Phase.CHOOSE if state.first is not None:
            headline = words("spit.chooses", name=name_of(model, state.first))
            if state.first not in model.people:
                return headline, ""
            place = model.seats[state.first].place
            keys, ready = place.keymap.row("left", place.player), place.keymap.ready(place.player)
            return headline, words(
                "spit.how_to_choose", left=keys[0], right=keys[-1], key=words.key_name(ready)
            )
    return None
