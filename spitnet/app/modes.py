"""Hosting, hot-seat and solo: opening a new table, or reopening one from its journal."""

from functools import cache
from random import Random, SystemRandom

import trio
from msgspec.structs import asdict, replace

from spitnet.app.console import Console, clock, tasks
from spitnet.app.hosting import debts, resumed_storage, with_options
from spitnet.app.session import Session
from spitnet.app.setup import OFFLINE, PlayOptions, TableSetup
from spitnet.app.storage import Storage
from spitnet.app.table_menu import TableMenu
from spitnet.games.registry import GAMES
from spitnet.host.attendance import PLACE_KEPT_US
from spitnet.host.entry_code import new_code
from spitnet.host.gathering import new_log, new_party
from spitnet.host.host import Host
from spitnet.host.party_clock import MINUTE_US
from spitnet.host.policies import policy_of
from spitnet.host.setups import for_party
from spitnet.host.table import Table
from spitnet.player.outcome import PATIENCE_US
from spitnet.protocol.log import LogEntry, Setup
from spitnet.protocol.record import Record
from spitnet.store import files, progress, unfinished
from spitnet.store.journal import JOURNAL_VERSION, Hosting, Journal
from spitnet.store.unfinished import Unfinished
from spitnet.terminal.daily_text import daily_lines, deal_name
from spitnet.text.problem import WrongInput
from spitnet.transport import tcp


def _first_entries(console: Console, setup: TableSetup, options: PlayOptions) -> list[LogEntry]:
    preferences, opening = console.preferences, setup.game.opening(setup.options)
    words, seats = preferences.look.words, setup.game.seats(opening)
    bots = seats - 1 if setup.mode == "solo" else setup.bots
    people = seats - bots if setup.mode == "hotseat" else 1
    names = [preferences.name, *(words("name.player", number=number + 1) for number in range(1, people))]
    if len(setup.names) > people:
        raise WrongInput("cli.too_many_names", names=len(setup.names), seats=people)
    names[: len(setup.names)] = setup.names
    # A file's contents, such as a fixed deal, are kept in the opening.
    kept = {
        name: value
        for name, value in setup.options.items()
        if isinstance(value, int | str) and name != "bots"
    }
    level, fixed_opening = (
        setup.level or preferences.settings.level,
        opening if setup.fixed == "deal" else None,
    )
    chosen = Setup(setup.game.name, kept, bots, level, words("name.computer"), fixed_opening, setup.fixed)
    chosen = replace(chosen, is_locked=setup.day is not None)
    code = new_code(SystemRandom()) if setup.is_private else None
    if setup.mode != "party":
        return new_log(chosen, names, is_watching=options.is_watching, code=code)
    party = new_party(SystemRandom(), round(setup.minutes * MINUTE_US), setup.starts_with)
    return [*new_log(for_party(chosen, setup.game), names, is_watching=True, code=code), party]


async def open_table(console: Console, setup: TableSetup, options: PlayOptions) -> str | None:
    """Returns the name of the last winner, as do `resume` and `join`."""
    log, home = _first_entries(console, setup, options), files.data_folder()
    listeners = await tcp.listen(setup.bind, setup.port) if setup.mode not in OFFLINE else []
    hosting = with_options(Hosting(JOURNAL_VERSION, _port_of(listeners), setup.bind, day=setup.day), options)
    storage = Storage(home, options.record_file, journal=Journal.begin(home, hosting))
    rng = SystemRandom() if setup.seed is None else Random(setup.seed)
    table = _table(console, log, options, rng, {})

    def remember() -> None:
        if setup.is_remembered:
            chosen = table.gathering.setup
            progress.update(home, solo_game=chosen.game, solo_level=chosen.level)

    remember()
    try:
        return await _host(console, table, storage, hosting, listeners, options)
    finally:
        remember()  # a player who wins can go up a level


async def resume(
    console: Console, options: PlayOptions, bind: str | None = None, port: int | None = None
) -> str | None:
    from spitnet.app.resuming import choose  # a new table starts without it

    if (chosen := await choose(console, is_bot=options.bot is not None)) is None:
        return None
    return await reopen(console, chosen, options, bind, port)


async def reopen(
    console: Console,
    chosen: Unfinished,
    options: PlayOptions,
    bind: str | None = None,
    port: int | None = None,
) -> str | None:
    try:
        contents = chosen.read(GAMES)
        was, bind = contents.hosting, bind or contents.hosting.bind
        listeners = await tcp.listen(bind, was.port if port is None else port) if was.port else []
        hosting = with_options(replace(was, port=_port_of(listeners), bind=bind), options)
        table = _table(console, contents.gathering.entries(), options, SystemRandom(), contents.records)
        storage = resumed_storage(chosen, contents, hosting, options.record_file)
        return await _host(console, table, storage, hosting, listeners, options)
    finally:
        chosen.release()


def _table(
    console: Console, log: list[LogEntry], options: PlayOptions, rng: Random, records: dict[bytes, Record]
) -> Table:
    return Table(
        clock(),
        GAMES,
        log,
        policy_of,
        rng=rng,
        secrets=SystemRandom(),
        speed=options.speed,
        level=options.bot,
        records=records,
        # Nobody is there to see that the guests aren't coming back.
        longest_outage_us=PATIENCE_US if console.is_headless else PLACE_KEPT_US,
    )


def _port_of(listeners: list[trio.SocketListener]) -> int | None:
    return tcp.port_of(listeners) if listeners else None


def _is_nearby(address: str) -> bool:
    from spitnet.transport.interfaces import is_nearby  # hot-seat and solo start without it

    return is_nearby(address)


async def _host(
    console: Console,
    table: Table,
    storage: Storage,
    hosting: Hosting,
    listeners: list[trio.SocketListener],
    options: PlayOptions,
) -> str | None:
    home, is_open_to_all = files.data_folder(), bool(hosting.bind or table.gathering.access.code)
    host = Host(
        table,
        debts(home, hosting),
        is_nearby=lambda address: is_open_to_all or _is_nearby(address),
        has_web=hosting.has_web,
        has_guests=bool(listeners),
    )
    session = Session(console, host, storage, options.speed)
    session.menu = TableMenu(host, words := console.preferences.look.words)
    if daily := storage.daily:
        session.name_deal = cache(lambda match: deal_name(words, daily.day, daily.is_practice(match or b"")))
    try:
        async with tasks() as nursery:
            if listeners:
                from spitnet.app.listening import listen  # hot-seat and solo start without it

                await listen(nursery, session, host, listeners, has_web=hosting.has_web)
            return await session.run()
    finally:
        unfinished.tidy(home, GAMES)
        if daily and (found := daily.to_share()):
            result, run = found
            console.standings, console.keepsake = [], daily_lines(words, daily.day, run, **asdict(result))
