"""Choosing which table to resume."""

from typing import Final

from spitnet.app.console import Console
from spitnet.app.prompts import pick_or_delete
from spitnet.games.registry import GAMES
from spitnet.store import daily, files, owed, unfinished
from spitnet.store.unfinished import Unfinished
from spitnet.terminal.daily_text import deal_name
from spitnet.terminal.menus import Line, MenuPage
from spitnet.text.problem import Problem, WrongInput
from spitnet.text.words import Words

MOST_LISTED: Final = 50


async def choose(console: Console, *, is_bot: bool) -> Unfinished | None:
    """The caller must release it. None if the player goes back."""
    claimed, chosen, is_unattended = [], None, is_bot or console.is_headless
    try:
        for each in unfinished.claim_each(files.data_folder(), GAMES):
            claimed.append(each)
            # Nobody unattended plays a rematch, and without a bot there must be no seat to play.
            if (
                is_unattended
                and (not each.is_between_matches or _is_still_wanted(each))
                and (is_bot or _is_party(each))
            ):
                chosen = each
            if chosen or len(claimed) == MOST_LISTED:
                break
        if is_unattended and not (chosen or is_bot):  # one that is over, for its ranking
            chosen = next((each for each in claimed if _is_party(each)), None)
        if not (chosen if is_unattended else claimed):
            raise (
                Problem("resume.nothing")
                if is_bot or not is_unattended
                else WrongInput("cli.headless_needs_bot")
            )
        if not is_unattended:
            in_play_first = sorted(claimed, key=lambda each: each.is_between_matches)
            chosen = claimed[0] if len(claimed) == 1 else await _pick(console, in_play_first)
        return chosen
    finally:
        for each in claimed:
            if each is not chosen:
                each.release()


def _is_party(table: Unfinished) -> bool:
    return table.read(GAMES).gathering.party is not None


def _is_still_wanted(table: Unfinished) -> bool:
    """It owes somebody a result, or is a party that has yet to start."""
    gathering = table.read(GAMES).gathering
    if gathering.party:
        return gathering.party.stage != "over"
    return any(debt.match in gathering.pairings for debt in owed.load(files.data_folder()))


async def _pick(console: Console, matches: list[Unfinished]) -> Unfinished | None:
    words = console.preferences.look.words
    page = MenuPage(words("unfinished.title"), [_line(words, each) for each in matches])
    is_picked = await pick_or_delete(
        console, page, words("unfinished.confirm"), lambda number: matches.pop(number).discard()
    )
    return matches[page.selected] if is_picked else None


def _line(words: Words, match: Unfinished) -> Line:
    note, age = words("unfinished.keys"), _age(words, match.age_s)
    try:
        contents = match.read(GAMES)
    except Problem:
        return Line("", words("unfinished.unreadable"), age, f"{note}\n{match.path.name}")
    gathering = contents.gathering
    names = [name for pairing in gathering.pairings.values() for name in gathering.names(pairing) if name]
    if gathering.party:
        names = [words("home.party")]
    if day := contents.hosting.day:
        counts = any(daily.is_first_try(files.data_folder(), day, each) for each in gathering.pairings)
        names = [deal_name(words, day, contents.hosting.is_practice or not counts)]
    if match.is_between_matches:
        note = f"{words('unfinished.finished')}\n{note}"
    return Line("", f"{words(f'game.{gathering.setup.game}')}: {', '.join(names)}", age, note)


def _age(words: Words, seconds: float) -> str:
    for unit, length_s, least in ("days", 86_400, 2), ("hours", 3600, 1), ("minutes", 60, 1):
        if seconds >= least * length_s:
            return words(f"age.{unit}", count=int(seconds // length_s))
    return words("age.now")
