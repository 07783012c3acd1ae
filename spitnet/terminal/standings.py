"""The people at a table: the standings, the line, and a player's own place in it."""

from collections.abc import Sequence

from spitnet.player.intents import Command
from spitnet.player.keymap import ESCAPE
from spitnet.player.table_keys import BOARD, HANDICAP, MANAGE, PLACE, PRACTISE, QUIT, STANDINGS, WATCH
from spitnet.player.view_model import HallModel, Overlay, ViewModel
from spitnet.protocol.messages import Member, Roster
from spitnet.rules.room import Stage
from spitnet.terminal import invitation, party
from spitnet.terminal.canvas import Canvas, fit, pad
from spitnet.terminal.style import BOLD, HIGHLIGHT, PLAIN
from spitnet.text.words import Words


def ranked(members: Sequence[Member]) -> list[Member]:
    return sorted(members, key=lambda member: (member.rank is None, member.rank, member.id))


def _where(canvas: Canvas, member: Member) -> str:
    words = canvas.words
    if member.presence == "left":
        return words("room.left")
    where = words("room.place", place=member.place) if member.place else words("room.watching")
    where = words("room.playing") if member.seat is not None else where
    return words("room.asleep", where=where) if member.presence == "away" else where


def table(canvas: Canvas, model: HallModel, top: int, bottom: int) -> None:
    """As many as fit, and always this player."""
    words, members, me = canvas.words, ranked(model.members), model.me
    has_last = (isinstance(model, ViewModel) and model.game.last_placed) or any(
        each.standing.last_places for each in members
    )
    columns = {
        "won": 30,
        "lost": 37,
        "streak": 45,
        "last_places" if has_last else "reaction": 56,
    }
    for heading, end in columns.items():
        canvas.right(end, top, words(f"room.{heading}"), canvas.dim)
    shown = members[: bottom - top - 1]
    if me and shown and me.id not in [each.id for each in shown]:
        shown[-1] = me
    for y, member in enumerate(shown, start=top + 1):
        standing, style = member.standing, BOLD if member.id == model.status.you else PLAIN
        reaction = words("stats.ms", value=standing.best_reaction_ms) if standing.best_reaction_ms else "-"
        canvas.text(4, y, fit(member.name, 20), style)
        values = (
            standing.wins,
            standing.losses,
            standing.streak or "-",
            standing.last_places if has_last else reaction,
        )
        for end, value in zip(columns.values(), values, strict=True):
            canvas.right(end, y, str(value), style)
        canvas.text(59, y, _where(canvas, member), canvas.dim)


def page(canvas: Canvas, model: HallModel) -> None:
    canvas.text(9, 0, canvas.words("room.standings"), canvas.dim)
    if model.invitation:
        canvas.button(0, 23, BOARD, canvas.words("board.show"), Command.BOARD)
    table(canvas, model, 2, 19 if model.invitation else 22)
    if model.invitation:
        invitation.draw_lines(canvas, model, 20)
    canvas.centred(23, canvas.words("help.close"), canvas.dim)
    canvas.click_area(0, 0, canvas.width, canvas.height, Command.CLOSE)


def leaders(canvas: Canvas, model: ViewModel, x: int, top: int, bottom: int) -> None:
    """Just the wins and losses, to go beside the QR code."""
    for y, member in zip(range(top, bottom), ranked(model.members), strict=False):
        canvas.text(x, y, fit(member.name, 12))
        canvas.right(x + 19, y, f"{member.standing.wins} : {member.standing.losses}", BOLD)
        canvas.text(x + 21, y, _where(canvas, member), canvas.dim, 59 - x)


def final_lines(words: Words, roster: Roster, *, is_party: bool) -> list[str]:
    """To be printed: those with a score, or all who are ranked at a party. There are none unless two are."""
    played = [
        each
        for each in ranked(roster.members)
        if each.rank and (is_party or each.standing.wins or each.standing.losses)
    ]
    scores = [words("stats.score", wins=each.standing.wins, losses=each.standing.losses) for each in played]
    lines = [
        f"{each.rank:>3}. {pad(fit(each.name, 28), 30)}{score}"
        for each, score in zip(played, scores, strict=True)
    ]
    return [words("room.final"), *lines] if lines[1:] else []


def line_news(canvas: Canvas, model: ViewModel) -> str:
    """What the line means for this player now. Empty if there is no line."""
    words, me, moves_at = canvas.words, model.me, model.status.line_moves_at
    if model.room.is_party:
        if model.is_onlooker:
            return party.advice(words, model) or words("room.you_watch")
        return (
            words("party.was_void")
            if me and me.lapse == "void" and model.room.stage is Stage.LOBBY
            else party.own_place(words, model)
        )
    if model.room.practice:
        return words("room.you_wait", place=me.place) if me and me.place and not model.status.party else ""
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
        has_played = any(each.standing.wins or each.standing.losses for each in model.members)
        is_hurried = not model.is_onlooker and (has_played or not model.status.is_host)
        is_late = is_hurried and not all(model.room.players[seat].ready for seat in model.own)
        return words("room.hurry" if is_late else "room.others_hurry", name=names[0], seconds=seconds)
    return fit(words("room.line", names=words("stats.comma").join(names)), 76)


def way_out(model: ViewModel) -> Command:
    """What Esc does, outside a match of one's own."""
    if model.room.practice:
        return Command.PRACTISE
    return Command.STOP_WATCHING if model.room.is_party and model.is_onlooker else Command.ASK_TO_QUIT


def watching_bar(canvas: Canvas, model: ViewModel) -> None:
    """The bottom row of a game's table, for an onlooker."""
    canvas.clear(canvas.height - 1, canvas.height)
    x = footer(canvas, model, ESCAPE if model.room.is_party else QUIT, way_out(model))
    link = model.invitation.link if model.invitation else None
    if x < canvas.width - 10:
        canvas.right(
            canvas.width,
            canvas.height - 1,
            fit(f" {link or line_news(canvas, model)} ", canvas.width - x),
            HIGHLIGHT,
        )


def footer(canvas: Canvas, model: HallModel, quit_key: str, quit_command: Command) -> int:
    """The keys that work now. Returns the column after them."""
    is_quitting = quit_command in (Command.QUIT, Command.ASK_TO_QUIT)
    me, buttons = model.me, [(quit_key, "menu.quit" if is_quitting else "menu.back", quit_command)]
    if model.status.is_host and model.overlay is Overlay.NONE:
        buttons.append((MANAGE, "room.organise" if model.status.party else "room.manage", Command.MANAGE))
    if model.overlay is Overlay.NONE and isinstance(model, ViewModel) and model.can_set_handicap:
        buttons.append((HANDICAP, "room.handicap", Command.HANDICAP))
    if model.overlay is Overlay.NONE:
        if me and model.can_change_place:
            leaving = "room.sit_out" if model.status.party else "room.watch"
            buttons.append(
                (
                    PLACE,
                    "room.play" if me.seat is None and me.place is None else leaving,
                    Command.CHANGE_PLACE,
                )
            )
        buttons += [(PRACTISE, "room.practise", Command.PRACTISE)] * model.can_practise
        buttons += [(WATCH, "room.watch_next", Command.WATCH_NEXT)] * model.can_watch
        if len(model.members) > 1 and not (model.status.party and isinstance(model, ViewModel)):
            buttons.append((STANDINGS, "room.standings", Command.STANDINGS))
    x = 0
    for key, label, command in buttons:
        x = canvas.button(x, canvas.height - 1, key, canvas.words(label), command) + 2
    return x
