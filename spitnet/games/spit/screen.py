"""What Spit adds to the racing table: the depth of each pile, the round, and the choice of a centre pile."""

from spitnet.games.racing import notices, table
from spitnet.games.racing.cards import DECK
from spitnet.games.racing.controls import RacingDisplay, RacingSeat, TapCentre
from spitnet.games.racing.layout import Half, Layout
from spitnet.games.racing.notices import Notice, name_of
from spitnet.games.racing.state import Phase
from spitnet.games.racing.view_model import RacingModel
from spitnet.games.spit.moves import good_moves, is_stuck
from spitnet.games.spit.rounds import last_hands
from spitnet.games.spit.state import Haul, SpitAction, SpitState
from spitnet.player.intents import ForGame
from spitnet.player.view_model import GameView
from spitnet.terminal.canvas import Canvas, fit
from spitnet.terminal.style import BOLD, HIGHLIGHT, Colour, Style
from spitnet.text.words import Words

SpitModel = RacingModel[SpitState]


def draw(canvas: Canvas, view: GameView[SpitState, SpitAction, RacingDisplay]) -> None:
    model = RacingModel(canvas, view)
    state, layout = model.state, model.layout
    table.draw(canvas, model, "spit.left")
    for seat, half in model.halves.items():
        for x, pile in zip(layout.piles, state.sides[seat].layout, strict=True):
            canvas.group(_depth, layout, half, x, len(pile.down), len(pile.up))
        canvas.group(table.score, layout, half, model.name(seat), state.sides[seat].dealt, len(DECK))
    canvas.group(_round, layout, max(1, state.round), state.rounds)
    if state.phase is Phase.RACE:
        notices.draw(canvas, model, notices.hint(canvas, model, good_moves, is_stuck))
        return
    if state.phase in (Phase.NEW, Phase.READY):
        table.before_the_spit(canvas, model, canvas.words("spit.round", round=max(1, state.round)))
    if state.phase is Phase.CHOOSE and state.first in model.people:
        for to in 0, 1:
            _choice(canvas, layout, model.seats[state.first], to)
    if state.hauls and state.phase is Phase.READY:
        _hauls(canvas, model, state.hauls)
    if state.phase in (Phase.WAIT, Phase.SLAP):
        _slap(canvas, model)
    notices.draw(
        canvas, model, _tie(canvas, model) or notices.between_races(canvas, model) or _prompt(canvas, model)
    )


def _round(canvas: Canvas, layout: Layout, number: int, rounds: int | None) -> None:
    key = "spit.round_of" if number <= (rounds or 0) else "spit.round"
    canvas.text(layout.score, layout.far.score - 1, canvas.words(key, round=number, rounds=rounds), BOLD)
    table.caption(canvas, layout, "spit.at_the_deal")


def reason(words: Words, state: SpitState) -> str:
    if not state.hauls:  # an old record
        return ""
    least, most = last_hands(state)
    return words("spit.reason_smaller", least=least, most=most) if least else words("spit.reason_out")


def _tie(canvas: Canvas, model: SpitModel) -> Notice | None:
    """Why a short match is going past its length."""
    state = model.state
    if state.phase is not Phase.READY or state.round <= (state.rounds or state.round):
        return None
    _, whose_press = notices.between_races(canvas, model) or ("", "")
    return canvas.words("spit.tie", count=state.sides[0].dealt), whose_press


def _depth(canvas: Canvas, layout: Layout, half: Half, x: int, down: int, up: int) -> None:
    if up > 1:
        canvas.right(x + layout.card.width, half.cards, canvas.badge(f"×{up}"), half.team.badge)
    for depth in range(1, down + 1):
        canvas.fill(x - depth, half.cards + 1, 1, layout.card.height - 2, half.team.line, "▐")


def _hauls(canvas: Canvas, model: SpitModel, hauls: tuple[Haul, Haul]) -> None:
    """What each took, across the table; and until the countdown, how the hands now stand."""
    words, layout, sides = canvas.words, model.layout, model.state.sides
    took = (words("spit.took", name=name_of(model, seat), count=hauls[seat].took) for seat in model.halves)
    canvas.centred(layout.far.gutter, f"  {words('stats.comma').join(took)}  ", HIGHLIGHT)
    for seat, half in model.halves.items() if not all(side.ready for side in model.confirmed.sides) else ():
        style = Style(half.team.on_felt, canvas.look.theme.felt, bold=True)
        hand = words("spit.hand", name=fit(model.name(seat), 10), had=hauls[seat].had, has=sides[seat].dealt)
        canvas.fill(layout.felt_x, half.line, layout.felt_width, 1, style)
        canvas.centred(half.line, hand + " ✓" * sides[seat].ready, style, layout.felt_x, layout.felt_width)


def _choice(canvas: Canvas, layout: Layout, chooser: RacingSeat, to: int) -> None:
    key, over_pile = (
        chooser.place.keymap.row("left", chooser.place.player)[-to],
        (layout.centres[to], layout.card.width),
    )
    if chooser.display.marked == to:
        canvas.centred(layout.near.mark, f" ▲ {key} ▲ ", HIGHLIGHT, *over_pile)
        canvas.centred(layout.far.mark, f" {canvas.words('spit.take')} ", HIGHLIGHT, *over_pile)
    else:
        canvas.centred(
            layout.near.mark, key, Style(Colour.WHITE, canvas.look.theme.felt, bold=True), *over_pile
        )
    _offer_pile(canvas, layout, chooser.number, to)


def _offer_pile(canvas: Canvas, layout: Layout, seat: int, to: int) -> None:
    canvas.click_area(
        layout.centres[to], layout.felt_y, layout.card.width, layout.felt_height, ForGame(seat, TapCentre(to))
    )


def _slap(canvas: Canvas, model: SpitModel) -> None:
    state, layout = model.state, model.layout
    if state.first is not None and state.chosen is not None:
        half = model.halves[state.first]
        taker = f" {half.to_cards} {fit(model.name(state.first), 8)} "
        canvas.centred(half.mark, taker, HIGHLIGHT, layout.centres[state.chosen] - 2, layout.card.width + 4)
    elif state.phase is Phase.SLAP and state.early is None:
        canvas.bell = "slap", state.round
        for half in layout.near, layout.far:
            canvas.fill(layout.felt_x, min(half.mark, half.gutter), layout.felt_width, 2, HIGHLIGHT)
            canvas.centred(half.mark, canvas.words("slap.now"), HIGHLIGHT, layout.felt_x, layout.felt_width)
    for seat in () if model.is_shared else model.people:  # a shared mouse is nobody's
        for to in 0, 1:
            _offer_pile(canvas, layout, seat, to)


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
