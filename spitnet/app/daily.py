"""The daily round: a solo table with the day's deal, or the one at which today's try was left."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from spitnet.app import modes
from spitnet.app.console import Console
from spitnet.app.setup import PlayOptions, TableSetup
from spitnet.games.registry import DAILY_GAME, GAMES, daily_round
from spitnet.store import daily, files, unfinished
from spitnet.store.unfinished import Unfinished
from spitnet.text.problem import Problem


async def play_daily(console: Console, options: PlayOptions, day: date | None = None) -> str | None:
    home, today = files.data_folder(), date.today()
    day = day or today
    options = replace(options, is_for_past_day=day < today)
    first = daily.first_try(home, day)
    if first and not (first.result or options.is_practice) and (table := _table_with(home, first.match)):
        return await modes.reopen(console, table, options)
    setup = TableSetup("solo", GAMES[DAILY_GAME], daily_round().options(str(day)), day=day)
    return await modes.open_table(console, setup, options)


def _table_with(home: Path, match: str) -> Unfinished | None:
    for table in unfinished.claim_each(home, GAMES):
        with suppress(Problem, ValueError):
            if (record := table.read(GAMES).records.get(bytes.fromhex(match))) and record.winner is None:
                return table
        table.release()
    return None
