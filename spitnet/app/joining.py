"""Joining a table as a guest."""

from spitnet.app.console import Console, tasks
from spitnet.app.prompts import ask, pick
from spitnet.app.session import Session
from spitnet.app.setup import PlayOptions
from spitnet.app.storage import Storage
from spitnet.games.registry import GAMES
from spitnet.player.guest import Guest
from spitnet.player.handshake import Handshake
from spitnet.protocol.messages import MAGIC, VERSIONS, Hello, Role
from spitnet.store import files
from spitnet.store.tokens import SeatTokens, SeveralSeats, device_id
from spitnet.terminal import screens
from spitnet.terminal.menus import Line, MenuPage
from spitnet.text.names import clean_code
from spitnet.text.problem import Problem
from spitnet.transport import tcp
from spitnet.transport.address import Address


async def join(console: Console, address: Address, options: PlayOptions) -> str | None:
    tokens = SeatTokens(files.data_folder(), console.preferences.name)
    while True:
        try:
            return await _join(console, address, options, tokens)
        except SeveralSeats as several:
            words = console.preferences.look.words
            lines = [Line("", name) for name in several.names]
            page = MenuPage(words("seat.which"), lines, words("seat.why"))
            if not console.is_headless and not await pick(console, page):
                return None
            tokens.chosen = page.selected
        except Problem as problem:
            if problem.key != "join.code" or console.is_headless:
                raise
            words = console.preferences.look.words
            why = words("code.wrong" if address.code else "code.why")
            if (
                typed := await ask(
                    console, MenuPage(words("code.title"), [Line("", words("code.label"))], why)
                )
            ) is None:
                return None
            address = address._replace(code=clean_code(typed))


async def _join(console: Console, address: Address, options: PlayOptions, tokens: SeatTokens) -> str | None:
    console.draw(lambda canvas: screens.joining(canvas, str(address)))
    is_impatient = console.is_headless and not options.is_queueing
    role: Role = "watch" if options.is_watching else "play" if is_impatient else "queue"
    saved = None if options.is_watching else tokens.recognised  # an onlooker must not take back a seat
    name, device = console.preferences.name, device_id(files.data_folder())
    hello = Hello(
        MAGIC, VERSIONS, name, tuple(GAMES), options.bot, role=role, code=address.code, device=device
    )
    guest = Guest(GAMES, str(address), Handshake(hello, None, saved))
    session = Session(
        console, guest, Storage(files.data_folder(), options.record_file, seat_tokens=tokens), options.speed
    )
    session.joining = str(address)
    async with tasks() as nursery:
        nursery.start_soon(tcp.stay_connected, address, session.links, lambda: guest.wants_link)
        try:
            return await session.run()
        except Problem:
            # The table can close in the same moment as an onlooker is told who won.
            if console.is_headless and (winner := guest.status().winner):
                return winner
            raise
