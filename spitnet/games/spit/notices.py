"""The words beside the centre piles: who won a race, and what the game is waiting for."""

from typing import Final

from spitnet.games.racing.faces import label
from spitnet.games.spit.moves import is_stuck, plays, useful_shifts
from spitnet.games.spit.state import Phase, Play
from spitnet.games.spit.view_model import SpitRace, SpitViewModel
from spitnet.terminal.canvas import Canvas, fit, wrap
from spitnet.terminal.style import HIGHLIGHT, PLAIN

PANEL_WIDTH, PANEL_TOP, PANEL_BOTTOM = 22, 8, 17
RACE_US: Final = 2_500_000
HINT_AFTER_US: Final = 3_000_000
NAME_WIDTH: Final = 12

Notice = tuple[str, str]  # a headline, and the detail under it


def draw(canvas: Canvas, model: SpitViewModel) -> None:
    race = model.race
    notices = [_race(canvas, model, race)] if race and canvas.is_before(race.at + RACE_US) else []
    if prompt := _prompt(canvas, model):
        notices.append(prompt)
    height = sum(len(wrap(text, PANEL_WIDTH)) for notice in notices for text in notice if text)
    y = max(PANEL_TOP, (PANEL_TOP + PANEL_BOTTOM - height) // 2)
    for headline, detail in notices:
        for line in wrap(headline, PANEL_WIDTH):
            canvas.text(0, y, f" {line} ", HIGHLIGHT)
            y += 1
        if detail:
            y = canvas.paragraph(1, y, PANEL_WIDTH, PANEL_BOTTOM, detail, PLAIN)


def _name(model: SpitViewModel, seat: int) -> str:
    return fit(model.name(seat), NAME_WIDTH)


def _race(canvas: Canvas, model: SpitViewModel, race: SpitRace) -> Notice:
    words, verdict, card = canvas.words, race.verdict, model.losing_card
    winner, loser = _name(model, 1 - verdict.seat), _name(model, verdict.seat)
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


def _prompt(canvas: Canvas, model: SpitViewModel) -> Notice | None:
    words, state = canvas.words, model.state
    match state.phase:
        case Phase.RACE:
            return (
                None
                if canvas.is_before(model.freshest.display.changed_at + HINT_AFTER_US)
                else _hint(canvas, model)
            )
        case Phase.STUCK:
            return words("spit.stuck"), _whose_press(canvas, model, "spit.press_to_spit")
        case Phase.READY if not all(side.ready for side in state.sides):
            return words("spit.new_round"), _whose_press(canvas, model, "spit.press_when_ready")
        case Phase.READY if state.has_one_pile:
            seat = min((0, 1), key=lambda seat: state.sides[seat].dealt)
            return words("spit.one_pile"), words("spit.match_point", name=_name(model, seat))
        case Phase.ENDED if state.first is not None and state.sides[state.first].is_out:
            return words("spit.out", name=_name(model, state.first)), ""
        case Phase.ENDED:
            return words("spit.blocked"), words("spit.blocked_why")
        case Phase.CHOOSE if state.first is not None:
            headline = words("spit.chooses", name=_name(model, state.first))
            if state.first not in model.people:
                return headline, ""
            place = model.seats[state.first].place
            keys, ready = place.keymap.row("left", place.player), place.keymap.ready(place.player)
            return headline, words(
                "spit.how_to_choose", left=keys[0], right=keys[-1], key=words.key_name(ready)
            )
    return None


def _whose_press(canvas: Canvas, model: SpitViewModel, sentence: str) -> str:
    places = [model.seats[seat].place for seat in model.people if model.owes_ready(seat)]
    if places:
        keys = " + ".join(canvas.words.key_name(place.keymap.ready(place.player)) for place in places)
        return canvas.words(sentence, key=keys)
    late = [seat for seat in (0, 1) if model.owes_ready(seat)]
    return (
        canvas.words("spit.waiting_for", name=_name(model, late[0]))
        if late
        else canvas.words("spit.here_it_comes")
    )


def _hint(canvas: Canvas, model: SpitViewModel) -> Notice | None:
    """One player is stuck, and the other is holding the game up."""
    words, state = canvas.words, model.state
    for seat in model.people:
        moves = plays(state, seat) or useful_shifts(state, seat)
        if moves and is_stuck(state, 1 - seat):
            move, place = moves[0], model.seats[seat].place
            kind = "play" if isinstance(move, Play) else "merge" if move.onto else "gap"
            key = place.keymap.row("left", place.player)[move.pile]
            advice = words(f"hint.{kind}", key=key, card=label(move.card), onto=label(move.onto or ""))
            return words("hint.has_a_move", name=_name(model, seat)), advice
    for seat in model.people:
        if is_stuck(state, seat) and not is_stuck(state, 1 - seat):
            return words("hint.nothing"), words("spit.waiting_for", name=_name(model, 1 - seat))
    return None
