"""What Spit adds to the racing table: the depth of each pile, the round, and the choice of a centre pile."""

from spitnet.games.racing import notices, table
from spitnet.games.racing.cards import DECK
from spitnet.games.racing.controls import RacingDisplay, RacingSeat, TapCentre
from spitnet.games.racing.faces import CARD_HEIGHT, CARD_WIDTH
from spitnet.games.racing.notices import Notice, name_of
from spitnet.games.racing.state import Phase
from spitnet.games.racing.table import (
    CENTRE_X,
    FAR,
    FELT_HEIGHT,
    FELT_WIDTH,
    FELT_X,
    FELT_Y,
    NEAR,
    PILE_X,
    SCORE_X,
    Half,
)
from spitnet.games.racing.view_model import RacingModel
from spitnet.games.spit.moves import good_moves, is_stuck
from spitnet.games.spit.state import Haul, Pile, SpitAction, SpitState
from spitnet.player.intents import ForGame
from spitnet.player.view_model import GameView
from spitnet.terminal.canvas import Canvas, fit
from spitnet.terminal.style import BOLD, HIGHLIGHT, Colour, Style
from spitnet.text.words import Words

SpitModel = RacingModel[SpitState]


def draw(canvas: Canvas, view: GameView[SpitState, SpitAction, RacingDisplay]) -> None:
    model, words = RacingModel(view), canvas.words
    state = model.state
    table.draw(canvas, model, words("spit.round", round=max(1, state.round)), words("spit.left"))
    for seat, half in table.halves(model).items():
        for x, pile in zip(PILE_X, state.sides[seat].layout, strict=True):
            _depth(canvas, x, half, pile)
    if state.phase is Phase.CHOOSE and state.first in model.people:
        for to in 0, 1:
            _choice(canvas, model.seats[state.first], to)
    if state.hauls and state.phase is Phase.READY:
        _hauls(canvas, model, state.hauls)
    if state.phase in (Phase.WAIT, Phase.SLAP):
        _slap(canvas, model)
    key = "spit.round_of" if state.rounds and state.round <= state.rounds else "spit.round"
    canvas.text(SCORE_X, 10, words(key, round=max(1, state.round), rounds=state.rounds), BOLD)
    table.score(canvas, model, [side.dealt for side in state.sides], len(DECK), words("spit.at_the_deal"))
    notices.draw(
        canvas, model, _tie(canvas, model) or notices.between_races(canvas, model) or _prompt(canvas, model)
    )


def reason(words: Words, state: SpitState) -> str:
    if not state.hauls:  # an old record
        return ""
    least, most = sorted(
        len(side.stock) + side.to_go + haul.took for side, haul in zip(state.sides, state.hauls, strict=True)
    )
    return words("spit.reason_smaller", least=least, most=most) if least else words("spit.reason_out")


def _tie(canvas: Canvas, model: SpitModel) -> Notice | None:
    """Why a short match is going past its length."""
    state = model.state
    if state.phase is not Phase.READY or state.round <= (state.rounds or state.round):
        return None
    _, whose_press = notices.between_races(canvas, model) or ("", "")
    return canvas.words("spit.tie", count=state.sides[0].dealt), whose_press


def _depth(canvas: Canvas, x: int, half: Half, pile: Pile) -> None:
    if len(pile.up) > 1:
        canvas.right(x + CARD_WIDTH, half.cards, canvas.badge(f"×{len(pile.up)}"), half.team.badge)
    for row in range(half.cards + 1, half.cards + CARD_HEIGHT - 1) if pile.down else ():
        canvas.text(x - len(pile.down), row, "▐" * len(pile.down), half.team.line)


def _hauls(canvas: Canvas, model: SpitModel, hauls: tuple[Haul, Haul]) -> None:
    """What each took, across the table; and until the countdown, how the hands now stand."""
    words, halves, sides = canvas.words, table.halves(model), model.state.sides
    took = (words("spit.took", name=name_of(model, seat), count=hauls[seat].took) for seat in halves)
    canvas.centred(FAR.gutter, f"  {words('stats.comma').join(took)}  ", HIGHLIGHT)
    for seat, half in halves.items() if not all(side.ready for side in model.confirmed.sides) else ():
        y, style = table.felt_row(half), Style(half.team.on_felt, canvas.look.theme.felt, bold=True)
        hand = words("spit.hand", name=fit(model.name(seat), 10), had=hauls[seat].had, has=sides[seat].dealt)
        canvas.text(FELT_X, y, " " * FELT_WIDTH, style)
        canvas.centred(y, hand + " ✓" * sides[seat].ready, style, FELT_X, FELT_WIDTH)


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


def _slap(canvas: Canvas, model: SpitModel) -> None:
    state, words = model.state, canvas.words
    if state.first is not None and state.chosen is not None:
        half = table.halves(model)[state.first]
        taker = f" {half.to_cards} {fit(model.name(state.first), 8)} "
        canvas.centred(half.mark, taker, HIGHLIGHT, CENTRE_X[state.chosen] - 2, CARD_WIDTH + 4)
    elif state.phase is Phase.SLAP and state.early is None:
        canvas.bell = "slap", state.round
        for half in NEAR, FAR:
            for y in half.mark, half.gutter:
                canvas.text(FELT_X, y, " " * FELT_WIDTH, HIGHLIGHT)
            canvas.centred(half.mark, words("slap.now"), HIGHLIGHT, FELT_X, FELT_WIDTH)
    for seat in () if model.is_shared else model.people:  # a shared mouse is nobody's
        for to, x in enumerate(CENTRE_X):
            canvas.click_area(x, FELT_Y, CARD_WIDTH, FELT_HEIGHT, ForGame(seat, TapCentre(to)))


def _slap_prompt(canvas: Canvas, model: SpitModel) -> Notice | None:
    state, words = model.state, canvas.words
    if state.early is not None:
        return words("slap.early", name=name_of(model, state.early)), ""
    if state.first is not None and state.chosen is not None:
        return words("slap.taken", name=name_of(model, state.first)), ""
    rows = [
        model.seats[seat].place.keymap.row("left", model.seats[seat].place.player) for seat in model.people
    ]
    keys = "\n".join(words("slap.keys", left=row[0], right=row[-1]) for row in rows)
    return words("slap.wait" if state.phase is Phase.WAIT else "slap.now"), keys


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
        case Phase.WAIT | Phase.SLAP:
            return _slap_prompt(canvas, model)
        case Phase.CHOOSE if state.first is not None:
            names = {"name": name_of(model, state.first), "other": name_of(model, 1 - state.first)}
            headline = words("spit.chooses" if state.early is None else "slap.free_choice", **names)
            if state.first not in model.people:
                return headline, ""
            place = model.seats[state.first].place
            keys, ready = place.keymap.row("left", place.player), place.keymap.ready(place.player)
            return headline, words(
                "spit.how_to_choose", left=keys[0], right=keys[-1], key=words.key_name(ready)
            )
    return None
