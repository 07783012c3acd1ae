"""Joining a table as a guest."""

from spitnet.app.console import Console, tasks
from spitnet.app.modes import PlayOptions
from spitnet.app.prompts import pick
from spitnet.app.session import Session
from spitnet.app.storage import Storage
from spitnet.games.registry import GAMES
from spitnet.player.guest import Guest
from spitnet.store import files
from spitnet.store.tokens import SeatTokens, SeveralSeats
from spitnet.terminal import screens
from spitnet.terminal.menus import Line, MenuPage
from spitnet.text.names import clean_name
from spitnet.transport import tcp
from spitnet.transport.address import Address


async def join(console: Console, address: Address, options: PlayOptions) -> str | None:
    tokens = SeatTokens(files.data_folder(), str(address), console.preferences.name)
    while True:
        try:
            return await _join(console, address, options, tokens)
        except SeveralSeats as several:
            words = console.preferences.look.words
            lines = [Line("", clean_name(seat.name)) for seat in several.seats]
            page = MenuPage(words("seat.which"), lines, words("seat.why"))
            if not console.is_headless and not await pick(console, page):
                return None
            tokens.chosen = several.seats[page.selected]


async def _join(console: Console, address: Address, options: PlayOptions, tokens: SeatTokens) -> str | None:
    console.draw(lambda canvas: screens.joining(canvas, str(address)))
    guest = Guest(GAMES, str(address), console.preferences.name, options.bot, None, tokens)
    session = Session(
        console, guest, Storage(files.data_folder(), options.record_file, seat_tokens=tokens), options.speed
    )
    session.joining = str(address)
    async with tasks() as nursery:
        nursery.start_soon(tcp.stay_connected, address, session.links, lambda: guest.wants_link)
        return await session.run()
