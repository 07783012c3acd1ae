"""A party in words: its clock, a player's own place, and what they should do now."""

from math import ceil

from spitnet.player.keymap import SPACE
from spitnet.player.table_keys import MANAGE, PLACE
from spitnet.player.view_model import HallModel
from spitnet.protocol.board import Highlight
from spitnet.protocol.endpoint import Status
from spitnet.terminal.canvas import Canvas, fit
from spitnet.text.words import Words, minutes_and_seconds


def time_left(canvas: Canvas, status: Status) -> str:
    if (party := status.party) is None or party.stage == "over":
        return ""
    seconds = max(0, ceil((party.left_us - (canvas.now - status.party_at) * party.rate) / 1e6))
    if seconds and party.rate:  # a hurried clock is still drawn only a few times a second
        changes_at = status.party_at + ceil((party.left_us - (seconds - 1) * 1e6) / party.rate)
        canvas.is_before(max(changes_at, canvas.now + 200_000 * (party.rate > 1)))
    return minutes_and_seconds(min(seconds, 999 * 60))


def own_place(words: Words, model: HallModel, sentence: str = "party.place") -> str:
    """Until there has been a result, everybody is first, which is not worth saying."""
    party, me = model.status.party, model.me
    if not (party and me and me.rank and (me.rank > 1 or me.standing.wins)):
        return ""
    score = {"wins": me.standing.wins, "losses": me.standing.losses}
    return words(sentence, rank=me.rank, count=party.players, **score)


def strip(canvas: Canvas, model: HallModel) -> None:
    """On the top row, over a match."""
    if (party := model.status.party) and party.stage != "gathering":
        clock = time_left(canvas, model.status)
        clock = canvas.words("party.overtime", time=clock) if party.stage == "finishing" else clock
        canvas.centred(0, " · ".join(filter(None, [clock, own_place(canvas.words, model, "party.rank")])))


def advice(words: Words, model: HallModel) -> str:
    party, me, is_host = model.status.party, model.me, model.status.is_host
    if party is None:
        return ""
    if model.status.is_cut_off:
        return words("pause.redialling")
    if party.stage == "over":
        return words("party.again", key=MANAGE) if is_host else own_place(words, model)
    if party.stopped_by:
        return words(f"party.stopped_by_{party.stopped_by}")
    if is_host:
        return words("party.start", key=words.key_name(SPACE)) if party.stage == "gathering" else ""
    if party.stage != "finishing" and me and me.place is None and me.seat is None:
        return words("room.idle" if me.lapse == "idle" else "party.sitting_out", key=PLACE)
    return words(
        "party.void" if me and me.lapse == "void" and party.stage == "playing" else f"party.{party.stage}"
    )


def highlight(words: Words, one: Highlight, name_width: int = 10) -> str:
    names = words.listed([fit(name, name_width) for name in one.names], "list.and")
    return words(f"board.{one.what}", names=names, value=one.value)
