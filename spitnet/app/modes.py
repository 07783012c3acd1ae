"""Hosting, hot-seat and solo: opening a new table, or reopening one from its journal."""

from random import Random, SystemRandom
from typing import Final, Literal

import trio
from msgspec import Struct, field

from spitnet.app.console import Console, clock, tasks
from spitnet.app.hosting import open_storage, resumed_record_file, resumed_table
from spitnet.app.session import Session
from spitnet.app.table_menu import TableMenu
from spitnet.games.registry import GAMES
from spitnet.host.entry_code import new_code
from spitnet.host.match import Match
from spitnet.host.seating import Seating, new_seating
from spitnet.host.table import Table
from spitnet.protocol.setup import Setup
from spitnet.rules.game import AnyGame, Options
from spitnet.rules.room import Fixed, Player
from spitnet.store import files
from spitnet.store.journal import JOURNAL_VERSION, Hosting
from spitnet.store.records import RecordFile
from spitnet.text.choices import DEFAULT_PORT
from spitnet.text.problem import WrongInput
from spitnet.transport import tcp

Mode = Literal["host", "hotseat", "solo"]
OFFLINE: Final = ("hotseat", "solo")


class PlayOptions(Struct, frozen=True):
    """How this machine takes part, at any table."""

    bot: int | None = None
    speed: float = 1
    record_file: RecordFile | None = None
    has_web: bool = True  # if it hosts
    is_watching: bool = False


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

    @property
    def fixed(self) -> Fixed | None:
        if self.options.get("deal"):
            return "deal"
        return None if self.seed is None else "seed"


def _seating(console: Console, setup: TableSetup, options: PlayOptions, seats: int) -> Seating:
    preferences = console.preferences
    words, level = preferences.look.words, setup.level or preferences.settings.level
    bots = seats - 1 if setup.mode == "solo" else setup.bots
    people = seats - bots if setup.mode == "hotseat" else 1
    names = [preferences.name, *(words("name.player", number=number + 1) for number in range(1, people))]
    if len(setup.names) > people:
        raise WrongInput("cli.too_many_names", names=len(setup.names), seats=people)
    names[: len(setup.names)] = setup.names
    own, computer = [Player(name, level=options.bot) for name in names], words("name.computer")
    # A file's contents, such as a fixed deal, last only until the host changes something.
    kept = {
        name: value
        for name, value in setup.options.items()
        if isinstance(value, int | str) and name != "bots"
    }
    return new_seating(
        own,
        seats - bots - (0 if options.is_watching else people),
        [Player(computer, level=level)] * bots,
        Setup(setup.game.name, kept, level=level, bot_name=computer),
        is_watching=options.is_watching,
        code=new_code(SystemRandom()) if setup.is_private else None,
    )


async def open_table(console: Console, setup: TableSetup, options: PlayOptions) -> str | None:
    """Returns the name of the last winner, as do `resume` and `join`."""
    opening = setup.game.opening(setup.options)
    seating = _seating(console, setup, options, setup.game.seats(opening))
    rng = SystemRandom() if setup.seed is None else Random(setup.seed)
    listeners = await tcp.listen(setup.bind, setup.port) if setup.mode == "host" else []
    hosting = Hosting(
        JOURNAL_VERSION, seating.own, port=_port_of(listeners), bind=setup.bind, has_web=options.has_web
    )
    storage, inherited = open_storage(files.data_folder(), hosting, options.record_file)
    now, secrets = clock(), SystemRandom()
    match = Match(
        setup.game,
        opening,
        seating,
        now=now,
        rng=rng,
        secrets=secrets,
        speed=options.speed,
        fixed=setup.fixed,
    )
    table = Table(match, seating, now, secrets, inherited)
    return await _host(Session(console, table, storage, options.speed), table, listeners, hosting.has_web)


async def resume(
    console: Console, options: PlayOptions, bind: str | None = None, port: int | None = None
) -> str | None:
    from spitnet.app.resuming import choose  # a new table starts without it

    if (unfinished := await choose(console, is_bot=options.bot is not None)) is None:
        return None
    try:
        contents = unfinished.read(GAMES)
        was, bind = contents.hosting, bind or contents.hosting.bind
        listeners = await tcp.listen(bind, was.port if port is None else port) if was.port else []
        hosting = Hosting(
            JOURNAL_VERSION,
            was.own,
            port=_port_of(listeners),
            bind=bind,
            has_web=was.has_web and options.has_web,
        )
        record_file = options.record_file or resumed_record_file(contents)
        storage, inherited = open_storage(files.data_folder(), hosting, record_file)
        storage.resume(unfinished.reopen(contents), contents.record)
        table = resumed_table(
            contents, inherited, level=options.bot, now=clock(), rng=SystemRandom(), speed=options.speed
        )
        return await _host(Session(console, table, storage, options.speed), table, listeners, hosting.has_web)
    finally:
        unfinished.release()


def _port_of(listeners: list[trio.SocketListener]) -> int | None:
    return tcp.port_of(listeners) if listeners else None


async def _host(
    session: Session, table: Table, listeners: list[trio.SocketListener], has_web: bool
) -> str | None:
    session.menu = TableMenu(table, session.console.preferences.look.words, has_guests=bool(listeners))
    async with tasks() as nursery:
        if listeners:
            from spitnet.app.listening import listen  # hot-seat and solo start without it

            await listen(nursery, session, table, listeners, has_web=has_web)
        return await session.run()
