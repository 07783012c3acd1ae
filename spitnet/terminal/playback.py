"""A replay: the real table, with the player's controls in place of the keys."""

from spitnet.player.keymap import ESCAPE, SPACE
from spitnet.player.playback import FASTER, NEXT_LAPSE, NEXT_RACE, SLOWER, Playback
from spitnet.terminal.canvas import Canvas, fit
from spitnet.terminal.game_screens import AnyScreens
from spitnet.terminal.style import BOLD, HIGHLIGHT


def draw(canvas: Canvas, playback: Playback, screens: AnyScreens) -> None:
    words, record = canvas.words, playback.record
    names = [fit(player.name, 16) for player in record.start.players]
    screens.play(canvas, playback.view())

    state = words("replay.playing" if playback.is_playing else "replay.paused", speed=f"{playback.speed:g}")
    canvas.text(canvas.text(0, 0, words("replay.title"), BOLD) + 2, 0, state)
    canvas.right(
        canvas.width, 0, words("replay.step", step=playback.shown, steps=len(record.steps)), canvas.dim
    )

    caption = ""
    if lapse := playback.lapse:
        move = screens.describe(words, lapse.move) if lapse.move else words("replay.nothing")
        seconds = f"{(lapse.took_us or 0) / 1e6:.1f}"
        sentence = "replay.fumble" if lapse.took_us is None else "replay.slow"
        caption = words(sentence, name=names[lapse.seat], move=move, seconds=seconds)
    elif race := playback.race:
        winner, loser = race
        first, second = (
            words("replay.card", name=names[step.seat], card=card)
            if (card := screens.card_of(step.action))
            else names[step.seat]
            for step in (winner, loser)
        )
        caption = words(
            "replay.race" if loser.margin_us is not None else "replay.race_stalled",
            winner=first,
            loser=second,
            ms=round((loser.margin_us or 0) / 1000),
        )
    elif playback.shown == len(record.steps):
        caption = (
            words("replay.unfinished")
            if record.winner is None
            else words("result.wins", name=names[record.winner])
        )
    elif playback.found_no:
        caption = words(f"replay.no_{playback.found_no}")
    if caption:
        _, y = screens.middle(canvas.width, canvas.height)
        canvas.clear(y, y + 1)
        canvas.centred(y, f" {caption} ", HIGHLIGHT)
    y = canvas.height - 1
    x = canvas.button(0, y, ESCAPE, words("menu.back")) + 2
    x = canvas.button(x, y, SPACE, words("replay.pause" if playback.is_playing else "replay.play")) + 2
    x = canvas.text(canvas.text(x, y, "← →", BOLD) + 1, y, words("replay.steps"), canvas.dim) + 2
    x = canvas.button(x, y, SLOWER, words("replay.slower")) + 2
    x = canvas.button(x, y, FASTER, words("replay.faster")) + 2
    if record.game.is_real_time:
        x = canvas.button(x, y, NEXT_RACE, words("replay.next_race")) + 2
    if record.game.lapses:
        canvas.button(x, y, NEXT_LAPSE, words("replay.next_lapse"))
