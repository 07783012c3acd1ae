"""Hosting, hot-seat and solo: opening a new table, or reopening one from its journal."""

from pathlib import Path
from random import Random, SystemRandom
from typing import Final, Literal

import trio
from msgspec import Struct, field
from msgspec.structs import replace

from spitnet.app.console import Console, clock, tasks
from spitnet.app.hosting import debts, resumed_storage, with_results_file
from spitnet.app.session import Session
from spitnet.app.storage import Storage
from spitnet.app.table_menu import TableMenu
from spitnet.games.registry import GAMES
from spitnet.host.entry_code import new_code
from spitnet.host.gathering import new_log, new_party
from spitnet.host.host import Host
from spitnet.host.party_clock import MINUTE_US
from spitnet.host.policies import policy_of
from spitnet.host.setups import for_party
from spitnet.host.table import Table
from spitnet.protocol.log import LogEntry, Setup
from spitnet.rules.game import AnyGame, Options
from spitnet.rules.room import Fixed
from spitnet.store import files, unfinished
from spitnet.store.journal import JOURNAL_VERSION, Hosting, Journal
from spitnet.store.records import RecordFile
from spitnet.text.choices import DEFAULT_PORT, PARTY_MINUTES
from spitnet.text.problem import WrongInput
from spitnet.transport import tcp

Mode = Literal["host", "party", "hotseat", "solo"]
OFFLINE: Final = ("hotseat", "solo")


class PlayOptions(Struct, frozen=True):
    """How this machine takes part, at any table."""

    bot: int | None = None
    speed: float = 1
    record_file: RecordFile | None = None
    has_web: bool = True  # if it hosts
    is_watching: bool = False
    results_file: Path | None = None  # of a party


class TableSetup(Struct, frozen=True):
    """A new table."""

    mode: Mode
    game: AnyGame
    options: Options = field(default_factory=dict)
    bots: int = 0
    level: int | None = None
    seed: int | None = None
    bind: str | None = None
    port: int = DEFAULT_PORT
    is_private: bool = False
    names: tuple[str, ...] = ()  # of the people at this keyboard
    minutes: float = PARTY_MINUTES
    starts_with: int | None = None  # a party does, once that many have joined

    @property
    def fixed(self) -> Fixed | None:
        if self.options.get("deal"):
            return "deal"
        return None if self.seed is None else "seed"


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
    code = new_code(SystemRandom()) if setup.is_private else None
    if setup.mode != "party":
        return new_log(chosen, names, is_watching=options.is_watching, code=code)
    party = new_party(SystemRandom(), round(setup.minutes * MINUTE_US), setup.starts_with)
    return [*new_log(for_party(chosen, setup.game), names, is_watching=True, code=code), party]


async def open_table(console: Console, setup: TableSetup, options: PlayOptions) -> str | None:
    """Returns the name of the last winner, as do `resume` and `join`."""
    log, home = _first_entries(console, setup, options), files.data_folder()
    listeners = await tcp.listen(setup.bind, setup.port) if setup.mode not in OFFLINE else []
    hosting = Hosting(JOURNAL_VERSION, _port_of(listeners), setup.bind, has_web=options.has_web)
    hosting = with_results_file(hosting, options.results_file)
    storage = Storage(home, options.record_file, journal=Journal.begin(home, hosting))
    rng = SystemRandom() if setup.seed is None else Random(setup.seed)
    table = Table(
        clock(),
        GAMES,
        log,
        policy_of,
        rng=rng,
        secrets=SystemRandom(),
        speed=options.speed,
        level=options.bot,
    )
    return await _host(console, table, storage, hosting, listeners, options)


async def resume(
    console: Console, options: PlayOptions, bind: str | None = None, port: int | None = None
) -> str | None:
    from spitnet.app.resuming import choose  # a new table starts without it

    if (chosen := await choose(console, is_bot=options.bot is not None)) is None:
        return None
    try:
        contents = chosen.read(GAMES)
        was, bind, rng = contents.hosting, bind or contents.hosting.bind, SystemRandom()
        listeners = await tcp.listen(bind, was.port if port is None else port) if was.port else []
        hosting = replace(was, port=_port_of(listeners), bind=bind, has_web=was.has_web and options.has_web)
        hosting = with_results_file(hosting, options.results_file)
        log, records = contents.gathering.entries(), contents.records
        table = Table(
            clock(),
            GAMES,
            log,
            policy_of,
            rng=rng,
            secrets=rng,
            speed=options.speed,
            level=options.bot,
            records=records,
        )
        storage = resumed_storage(chosen, contents, hosting, options.record_file)
        return await _host(console, table, storage, hosting, listeners, options)
    finally:
        chosen.release()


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
    session.menu = TableMenu(host, console.preferences.look.words)
    try:
        async with tasks() as nursery:
            if listeners:
                from spitnet.app.listening import listen  # hot-seat and solo start without it

                await listen(nursery, session, host, listeners, has_web=hosting.has_web)
            return await session.run()
    finally:
        unfinished.tidy(home, GAMES)
