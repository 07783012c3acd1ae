"""The people at a table: the standings, the line, and a player's own place in it."""

from collections.abc import Sequence

from spitnet.player.intents import Command
from spitnet.player.table_keys import HANDICAP, MANAGE, PLACE, QUIT, STANDINGS
from spitnet.player.view_model import ViewModel
from spitnet.protocol.messages import Member, Roster
from spitnet.rules.room import Stage
from spitnet.terminal import invitation
from spitnet.terminal.canvas import Canvas, fit, pad
from spitnet.terminal.style import BOLD, HIGHLIGHT, PLAIN
from spitnet.text.words import Words


def _ranked(members: Sequence[Member]) -> list[Member]:
    def rank(member: Member) -> tuple[int, ...]:
        wins, losses = member.standing.wins, member.standing.losses
        return -wins, not wins + losses, losses, member.seat is None, member.place is None, member.place or 0

    return sorted(members, key=rank)


def _where(canvas: Canvas, member: Member) -> str:
    words = canvas.words
    if member.presence == "left":
        return words("room.left")
    where = words("room.place", place=member.place) if member.place else words("room.watching")
    where = words("room.playing") if member.seat is not None else where
    return words("room.asleep", where=where) if member.presence == "away" else where


def table(canvas: Canvas, model: ViewModel, top: int, bottom: int) -> None:
    """As many as fit, and always this player."""
    words, ranked, me = canvas.words, _ranked(model.members), model.me
    columns = {
        "won": 30,
        "lost": 37,
        "streak": 45,
        "last_places" if model.game.last_placed else "reaction": 56,
    }
    for heading, end in columns.items():
        canvas.right(end, top, words(f"room.{heading}"), canvas.dim)
    shown = ranked[: bottom - top - 1]
    if me and shown and me not in shown:
        shown[-1] = me
    for y, member in enumerate(shown, start=top + 1):
        standing, style = member.standing, BOLD if member is me else PLAIN
        reaction = words("stats.ms", value=standing.best_reaction_ms) if standing.best_reaction_ms else "-"
        canvas.text(4, y, fit(member.name, 20), style)
        values = (
            standing.wins,
            standing.losses,
            standing.streak or "-",
            standing.last_places if model.game.last_placed else reaction,
        )
        for end, value in zip(columns.values(), values, strict=True):
            canvas.right(end, y, str(value), style)
        canvas.text(59, y, _where(canvas, member), canvas.dim)


def page(canvas: Canvas, model: ViewModel) -> None:
    canvas.text(9, 0, canvas.words("room.standings"), canvas.dim)
    table(canvas, model, 2, 19 if model.invitation else 22)
    if model.invitation:
        invitation.draw_lines(canvas, model, 20)
    canvas.centred(23, canvas.words("help.close"), canvas.dim)
    canvas.click_area(0, 0, canvas.width, canvas.height, Command.CLOSE)


def leaders(canvas: Canvas, model: ViewModel, x: int, top: int, bottom: int) -> None:
    """Just the wins and losses, to go beside the QR code."""
    for y, member in zip(range(top, bottom), _ranked(model.members), strict=False):
        canvas.text(x, y, fit(member.name, 12))
        canvas.right(x + 19, y, f"{member.standing.wins} : {member.standing.losses}", BOLD)
        canvas.text(x + 21, y, _where(canvas, member), canvas.dim, 59 - x)


def final_lines(words: Words, roster: Roster) -> list[str]:
    """To be printed. There are none unless two people have a score."""
    played = [each for each in _ranked(roster.members) if each.standing.wins or each.standing.losses]
    scores = [words("stats.score", wins=each.standing.wins, losses=each.standing.losses) for each in played]
    lines = [f"  {pad(fit(each.name, 28), 30)}{score}" for each, score in zip(played, scores, strict=True)]
    return [words("room.final"), *lines] if lines[1:] else []


def line_news(canvas: Canvas, model: ViewModel) -> str:
    """What the line means for this player now. Empty if there is no line."""
    words, me, moves_at = canvas.words, model.me, model.status.line_moves_at
    names = [fit(member.name, 14) for member in model.waiting]
    seconds = canvas.seconds_until(moves_at) if moves_at is not None and not model.room.is_in_match else 0
    is_next = seconds and model.room.stage is Stage.OVER and model.waiting[:1] == [me]
    if me and me.lapse and not is_next:
        return words(f"room.{me.lapse}", place=me.place, key=PLACE)
    if me and me.place and not is_next:
        return words("room.you_wait", place=me.place)
    if not names:
        return words("room.you_watch") if model.is_onlooker else ""
    if seconds and model.room.stage is Stage.OVER:
        return words("room.next_up", name=names[0], seconds=seconds)
    if seconds:
        is_late = not model.is_onlooker and not all(model.room.players[seat].ready for seat in model.own)
        return words("room.hurry" if is_late else "room.others_hurry", name=names[0], seconds=seconds)
    return fit(words("room.line", names=words("stats.comma").join(names)), 76)


def watching_bar(canvas: Canvas, model: ViewModel) -> None:
    """The bottom row of a game's table, for an onlooker."""
    canvas.clear(23, 24)
    x = footer(canvas, model, QUIT, Command.ASK_TO_QUIT)
    link = model.invitation.link if model.invitation else None
    canvas.right(80, 23, fit(f" {link or line_news(canvas, model)} ", 80 - x), HIGHLIGHT)


def footer(canvas: Canvas, model: ViewModel, quit_key: str, quit_command: Command) -> int:
    """The keys that work now. Returns the column after them."""
    me, buttons = model.me, [(quit_key, "menu.quit", quit_command)]
    if model.status.is_host:
        buttons.append((MANAGE, "room.manage", Command.MANAGE))
    if model.can_set_handicap:
        buttons.append((HANDICAP, "room.handicap", Command.HANDICAP))
    if me and model.can_change_place:
        is_only_watching = me.seat is None and me.place is None
        buttons.append((PLACE, "room.play" if is_only_watching else "room.watch", Command.CHANGE_PLACE))
    if len(model.members) > 1:
        buttons.append((STANDINGS, "room.standings", Command.STANDINGS))
    x = 0
    for key, label, command in buttons:
        x = canvas.button(x, 23, key, canvas.words(label), command) + 2
    return x
