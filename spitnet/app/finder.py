"""The live list of the LAN's tables, which also takes a typed address."""

from spitnet.app.console import Console, tasks
from spitnet.app.prompts import edited, is_enter
from spitnet.app.setup import OFFLINE
from spitnet.games.registry import GAMES
from spitnet.player.keymap import ENTER, ESCAPE
from spitnet.terminal.canvas import fit, pad
from spitnet.terminal.menus import Line, MenuPage, PickLine, home_lines
from spitnet.text.problem import WrongInput
from spitnet.text.words import Words
from spitnet.transport import discovery
from spitnet.transport.address import Address, parse_address
from spitnet.transport.discovery import Listing
from spitnet.transport.interfaces import broadcast_addresses

TYPED = "typed"


async def find_table(console: Console, only: str | None) -> Address | str | None:
    """Returns the chosen address, or the name of a way to play offline, or None if the player goes back."""
    words, typed = console.preferences.look.words, ""
    tables: list[tuple[Address, Listing]] = []
    has_lan, has_moved, is_denied = bool(only or broadcast_addresses()), False, False
    page = MenuPage(words("find.title"), [Line(TYPED, "")])

    def note_denial(is_denied_now: bool) -> None:
        nonlocal is_denied
        is_denied = is_denied_now

    async with tasks() as nursery:
        nursery.start_soon(discovery.search, only, console.post, discovery.PORTS, note_denial)
        while True:
            # The highlight keeps to its line as tables come and go. Until it is moved, it is on the first.
            highlighted = page.line.name if has_moved else None
            page.lines = _lines(words, tables, typed)
            page.selected = next((n for n, line in enumerate(page.lines) if line.name == highlighted), 0)
            why_none = "find.local_network" if is_denied else "find.nothing" if has_lan else "find.no_lan"
            page.preface = "" if tables else words(why_none)

            what = await console.next_input(page.draw)
            if isinstance(what, list):
                tables = in_order(tables, what)
                continue
            page.alert, has_moved = "", True
            key = page.steer(what) if isinstance(what, str | PickLine) else None
            if (retyped := edited(typed, what)) != typed:
                typed, page.selected = retyped, len(tables)
            if key == ESCAPE:
                return None
            if key == ENTER or is_enter(what):
                if page.line.name in OFFLINE:
                    return page.line.name
                if page.line.name != TYPED:
                    return tables[page.selected][0]
                try:
                    if typed.strip():
                        return parse_address(typed.strip().removeprefix("spitnet join"))
                except WrongInput as problem:
                    page.alert = words.explain(problem)
                has_moved = bool(typed)


def in_order(
    shown: list[tuple[Address, Listing]], heard: list[tuple[Address, Listing]]
) -> list[tuple[Address, Listing]]:
    """Tables with a free seat come first. Otherwise none changes places, and a new one goes last."""
    place = {listing.table: number for number, (_, listing) in enumerate(shown)}
    return sorted(heard, key=lambda each: (not each[1].free, place.get(each[1].table, len(place))))


def _lines(words: Words, tables: list[tuple[Address, Listing]], typed: str) -> list[Line]:
    lines = []
    for address, listing in tables:
        game = words(f"game.{listing.game}") if listing.game in GAMES else listing.game
        seats = words("find.line" if listing.has_line else "find.full")
        if listing.free:
            seats = words("find.free", free=listing.free, seats=listing.seats)
        host = fit(listing.host, 18)
        if listing.is_private:
            host = f"{fit(host, 9)} {words('find.private')}"
        label = pad(host, 20) + fit(game, 10)
        lines.append(Line(listing.table.hex(), label, seats, words("find.at", address=address)))
    lines.append(Line(TYPED, words("find.address"), note=words("find.type"), typed=typed))
    if not tables:
        lines += home_lines(words, OFFLINE)
    return lines
