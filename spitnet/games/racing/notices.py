"""The words beside the centre piles: who won a race, and what the game is waiting for."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from spitnet.games.racing.faces import describe, label
from spitnet.games.racing.layout import Layout
from spitnet.games.racing.reach import reach_of
from spitnet.games.racing.rules import owes_ready
from spitnet.games.racing.state import CardMove, Phase, Play, Racing
from spitnet.games.racing.view_model import AnyRace, RacingModel
from spitnet.terminal.canvas import Canvas, fit, wrap
from spitnet.terminal.style import HIGHLIGHT, PLAIN

RACE_US: Final = 2_500_000
# A first lock is too short to read why it came.
FUMBLE_LINGERS_US: Final = 1_500_000
HINT_AFTER_US: Final = 3_000_000
NAME_WIDTH: Final = 12
COACHED_PLAYS: Final = 3

Notice = tuple[str, str]  # a headline, and the detail under it


def draw(canvas: Canvas, model: RacingModel[Any], prompt: Notice | None) -> None:
    race = model.race
    notices = [_race(canvas, model, race)] if race and canvas.is_before(race.at + RACE_US) else []
    if prompt := prompt or _fumble(canvas, model):
        notices.append(prompt)
    if notices:
        canvas.group(_panel, model.layout, tuple(notices))


def _panel(canvas: Canvas, layout: Layout, notices: Sequence[Notice]) -> None:
    x, width, bottom = layout.left, layout.felt_x - layout.left - 3, layout.near.gutter + 1
    height = sum(len(wrap(text, width)) for notice in notices for text in notice if text)
    y = max(layout.felt_y, (layout.felt_y + bottom - height) // 2)
    for headline, detail in notices:
        for line in wrap(headline, width):
            canvas.text(x, y, f" {line} ", HIGHLIGHT)
            y += 1
        if detail:
            y = canvas.paragraph(x + 1, y, width, bottom, detail, PLAIN)


def name_of(model: RacingModel[Any], seat: int) -> str:
    return fit(model.name(seat), NAME_WIDTH)


def _race(canvas: Canvas, model: RacingModel[Any], race: AnyRace) -> Notice:
    words, verdict, card = canvas.words, race.verdict, model.losing_card
    winner, loser = name_of(model, 1 - verdict.seat), name_of(model, verdict.seat)
    if verdict.margin_us is None:
        headline = words("race.stalled")
    elif verdict.margin_us == 0:
        headline = words("race.tie", name=winner)
    else:
        headline = words("race.margin", name=winner, ms=max(1, round(verdict.margin_us / 1000)))
    if card is None:
        return headline, words("race.lost_by", name=loser)
    return headline, words(
        "race.their_card" if model.is_shared else "race.your_card", name=loser, card=label(card)
    )


def _fumble(canvas: Canvas, model: RacingModel[Any]) -> Notice | None:
    for seat, display in ((seat, model.seats[seat].display) for seat in model.people):
        if display.fumbled and canvas.is_before(display.locked_until + FUMBLE_LINGERS_US):
            card, tried_centre = display.fumbled
            why = "no_card" if card is None else "no_fit" if tried_centre else "no_merge"
            rule = canvas.words(f"reach.{reach_of(model.state.handicap, seat).name}")
            detail = (
                canvas.words("coach.rule", rule=rule) if model.is_guided(seat) and why == "no_fit" else ""
            )
            return canvas.words(f"fumble.{why}", card=label(card or "")), detail
    return None


def between_races(canvas: Canvas, model: RacingModel[Racing]) -> Notice | None:
    words, state = canvas.words, model.state
    match state.phase:
        case Phase.STUCK:
            return words("racing.stuck"), _whose_press(canvas, model, "racing.press_to_spit")
        case Phase.READY if not all(side.ready for side in state.sides):
            return words("racing.new_round"), _whose_press(canvas, model, "racing.press_when_ready")
        case Phase.ENDED if state.first is not None and state.sides[state.first].is_out:
            return words("racing.out", name=name_of(model, state.first)), ""
    return None


def _whose_press(canvas: Canvas, model: RacingModel[Any], sentence: str) -> str:
    places = [model.seats[seat].place for seat in model.people if owes_ready(model.state, seat)]
    if places:
        keys = " + ".join(canvas.words.key_name(place.keymap.ready(place.player)) for place in places)
        return canvas.words(sentence, key=keys)
    late = [seat for seat in (0, 1) if owes_ready(model.state, seat)]
    return (
        canvas.words("racing.waiting_for", name=name_of(model, late[0]))
        if late
        else canvas.words("racing.here_it_comes")
    )


def _coach(canvas: Canvas, model: RacingModel[Racing], moves: Sequence[CardMove]) -> Notice | None:
    """It points out the first few plays, and every other kind of move."""
    words, seat = canvas.words, model.seats[model.near]
    if not moves:
        return words("hint.nothing"), words("coach.wait")
    if seat.display.plays >= COACHED_PLAYS and isinstance(moves[0], Play):
        return (
            (words("coach.race"), words("coach.race_why")) if seat.display.plays < 2 * COACHED_PLAYS else None
        )
    key = seat.place.keymap.row("left", seat.place.player)[moves[0].pile]
    why = words("coach.play" if isinstance(moves[0], Play) else "coach.shift")
    return words("coach.press", key=key, move=describe(words, moves[0])), why


def hint(
    canvas: Canvas,
    model: RacingModel[Racing],
    moves_of: Callable[[Racing, int], Sequence[CardMove]],
    is_stuck: Callable[[Racing, int], bool],
) -> Notice | None:
    """One player is stuck, and the other is holding the game up. Or else it is a lesson."""
    if model.freshest.shown.practice == "lesson" and model.people:
        return _coach(canvas, model, moves_of(model.state, model.near))
    if canvas.is_before(model.freshest.display.changed_at + HINT_AFTER_US):
        return None
    words, state = canvas.words, model.state
    for seat in model.people:
        place, moves = model.seats[seat].place, moves_of(model.seats[seat].shown.state, seat)
        if moves and is_stuck(state, 1 - seat):
            key = place.keymap.row("left", place.player)[moves[0].pile]
            advice = words("hint.how", move=describe(words, moves[0]), key=key)
            return words("hint.has_a_move", name=name_of(model, seat)), advice
    for seat in model.people:
        if is_stuck(state, seat) and not is_stuck(state, 1 - seat):
            return words("hint.nothing"), words("racing.waiting_for", name=name_of(model, 1 - seat))
    return None
