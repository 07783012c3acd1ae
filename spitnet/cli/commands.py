"""What each command does with its options. Whatever can be refused is refused before the screen is taken.

What only one command needs is imported there, so that the others start sooner.
"""

import gc
import logging
import re
import sys
from collections.abc import Awaitable, Callable, Iterable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, Final

import trio

from spitnet.app.console import Console, open_console
from spitnet.app.preferences import Preferences
from spitnet.app.setup import Mode, PlayOptions, TableSetup
from spitnet.games.registry import DEFAULT_GAME, GAMES, PARTY_GAME, all_options, options_of, plugin
from spitnet.netcode.interface import MAX_SEATS
from spitnet.protocol.record import Record, events
from spitnet.store import files, records
from spitnet.store.records import RecordFile
from spitnet.terminal.canvas import wrap
from spitnet.text.choices import DEFAULT_PORT, PARTY_MINUTES
from spitnet.text.names import clean_code, clean_name
from spitnet.text.problem import Problem, WrongInput
from spitnet.text.words import Words
from spitnet.transport.address import Address, parse_address

MAX_OPTION_FILE_BYTES: Final = 64 * 1024
# New objects. At Python's 700, a party stops for 2 ms several times a second, and finds almost no cycles.
COLLECT_AFTER: Final = 50_000
SETTINGS_WITH_FLAGS: Final = ("name", "lang", "theme", "keys", "ascii", "level")

Given = dict[str, Any]
Program = Callable[[Console], Awaitable[str | None]]


def run(command: str, given: Given, use_words: Callable[[Words], None]) -> None:
    """`use_words` is told the language in which to report a failure, whenever that becomes known."""
    if "log" in given:
        _start_log(given["log"])
    preferences = Preferences({name: given[name] for name in SETTINGS_WITH_FLAGS if name in given})
    use_words(preferences.look.words)
    if not files.has_home():
        print(preferences.look.words("disk.no_home"), file=sys.stderr)
    if (lines := _printout(command, given, preferences)) is not None:
        for line in lines:
            print(line)
        return
    program, is_headless = _program(command, given), given.get("headless", False)
    gc.freeze()  # no collection need look at the modules
    gc.set_threshold(COLLECT_AFTER)
    gc.enable()

    async def main() -> str | None:
        async with open_console(preferences, is_headless=is_headless) as console:
            return await program(console)

    try:
        winner = trio.run(main)
    finally:
        use_words(preferences.look.words)  # the settings page may have changed it
    if is_headless:
        print(f"winner: {winner}")


def _start_log(path: Path) -> None:
    files.check_not_ours(path, "--log")
    try:
        logging.basicConfig(
            filename=path, encoding="utf-8", level=logging.INFO, format="%(asctime)s %(message)s"
        )
    except OSError as error:
        raise WrongInput("log.unwritable", file=path, cause=files.cause(error)) from None
    logging.raiseExceptions = False


def _printout(command: str, given: Given, preferences: Preferences) -> list[str] | None:
    """The output of a command that needs no screen."""
    look = preferences.look
    if command == "rules":
        game = given.get("of") or given.get("game")
        text = "\n\n".join(look.words(f"rules.{name}") for name in ([game] if game else GAMES))
        return list(wrap(text, 78))
    if command == "stats":
        from spitnet.store.statistics import summary
        from spitnet.terminal.statistics_text import statistics_lines

        if "json" in given:
            return _as_json([summary(files.data_folder(), GAMES)])
        return statistics_lines(summary(files.data_folder(), GAMES), look.words, look.is_ascii)
    if command == "replay" and "json" in given:
        return _as_json(events(_record(given)))
    return None


def _as_json(values: Iterable[object]) -> list[str]:
    import json

    return [*map(json.dumps, values)]


def _program(command: str, given: Given) -> Program:
    is_watching = command in ("watch", "party") or "watch" in given
    if "headless" in given and "bot" not in given and not is_watching and command != "resume":
        raise WrongInput("cli.headless_needs_bot")
    if "headless" in given and command == "party" and "people" not in given:
        raise WrongInput("cli.headless_needs_people")
    for name in given.keys() & {"bot", "record"} if is_watching else ():
        raise WrongInput(f"cli.watch_and_{name}")
    for name in given.keys() & {"record", "results"}:
        files.check_writable(given[name], f"--{name}")
    record_file = RecordFile(given["record"]) if "record" in given else None
    options = PlayOptions(
        given.get("bot"),
        given.get("speed", 1),
        record_file,
        "no_web" not in given,
        is_watching,
        given.get("results"),
        "queue" in given,
    )
    match command:
        case "host" | "party" | "hotseat" | "solo":
            from spitnet.app.modes import open_table

            return partial(open_table, setup=_setup(command, given), options=options)
        case "daily":
            from spitnet.app.daily import play_daily

            if (day := given["date"].date() if "date" in given else None) and day > date.today():
                raise WrongInput("daily.future", day=day, today=date.today())
            return partial(play_daily, options=options, day=day)
        case "resume":
            from spitnet.app.modes import resume

            return partial(resume, options=options, bind=given.get("bind"), port=given.get("port"))
        case "join" | "watch" if "address" in given:
            from spitnet.app.joining import join

            return partial(join, address=_with_code(parse_address(given["address"]), given), options=options)
        case "join" | "watch":
            if "headless" in given:
                raise WrongInput("cli.headless_needs_address")
            return partial(_find_and_join, given=given, search=_search(given), options=options)
        case "replay":
            from spitnet.app.replay import replay

            return partial(replay, record=_record(given), speed=options.speed)
        case "tutorial":
            from spitnet.app.tutorial import tutorial

            return tutorial
    from spitnet.app.menu import MainMenu

    search = _search(given)
    return lambda console: MainMenu(
        console, search, given.get("bind"), given.get("port", DEFAULT_PORT), options
    ).run()


def _record(given: Given) -> Record:
    if (path := given.get("file") or next(iter(records.kept(files.data_folder())), None)) is None:
        raise Problem("replay.none")
    return records.load(path, GAMES)


def _search(given: Given) -> str | None:
    return parse_address(given["search"]).host if "search" in given else None


def _with_code(address: Address, given: Given) -> Address:
    return address._replace(code=clean_code(given["code"])) if "code" in given else address


async def _find_and_join(
    console: Console, given: Given, search: str | None, options: PlayOptions
) -> str | None:
    from spitnet.app.finder import find_table
    from spitnet.app.joining import join
    from spitnet.app.menu import MainMenu

    if isinstance(found := await find_table(console, search), Address):
        return await join(console, _with_code(found, given), options)
    await MainMenu(console, search, None, DEFAULT_PORT, PlayOptions()).follow(found)
    return None


def _setup(mode: Mode, given: Given) -> TableSetup:
    game = GAMES[given.get("game", PARTY_GAME if mode == "party" else DEFAULT_GAME)]
    options = {name: given[name] for name in all_options() if name in given}
    for name in options.keys() - options_of(game.name).keys():
        owner = "|".join(other for other in GAMES if name in options_of(other))
        raise WrongInput("cli.other_game", option=f"--{name}", game=game.name, owner=owner)
    for name, parse in plugin(game.name).file_parsers.items():
        if path := options.get(name):
            text = files.read_text(path, MAX_OPTION_FILE_BYTES)
            try:
                options[name] = parse(text)
            except WrongInput as problem:
                raise WrongInput("in_file", file=path, problem=problem) from None

    if mode == "party":  # a fixed deal's opening needs these too
        from spitnet.host.setups import party_options

        options = party_options(game) | options
    bots = options.get("bots", 0)
    if bots:  # the smallest table that makes sense of them
        options.setdefault("players", min(MAX_SEATS, bots + (1 if mode == "solo" else 2)))
    seats = game.seats(game.opening(options))
    if bots >= seats:
        raise WrongInput("cli.too_many_bots", bots=bots, seats=seats)
    if mode == "solo" and "bots" in options and bots != seats - 1:
        raise WrongInput("cli.solo_bots", bots=seats - 1, seats=seats)
    port = given.get("port", DEFAULT_PORT)
    names = tuple(filter(None, map(clean_name, re.split("[,\uff0c\u3001]", given.get("names", "")))))
    return TableSetup(
        mode,
        game,
        options,
        bots,
        given.get("level"),
        given.get("seed"),
        given.get("bind"),
        port,
        "private" in given,
        names,
        given.get("minutes", PARTY_MINUTES),
        given.get("people"),
    )
