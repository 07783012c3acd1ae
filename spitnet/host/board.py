"""The board, and the ranking that a party ends with."""

from collections.abc import Iterator
from math import ceil
from typing import Final

from spitnet.host.match import Match
from spitnet.host.table import Table
from spitnet.protocol.board import Board, Highlight, Progress
from spitnet.protocol.log import Person
from spitnet.protocol.writes import Ranking
from spitnet.rules.room import Stage

RACE_SHOWN_US: Final = 2_500_000
RESULT_SHOWN_US: Final = 5_000_000


def ranks(table: Table) -> dict[int, int]:
    """By id, the best first."""
    gathering = table.gathering
    return gathering.standings.ranks([*filter(gathering.is_ranked, gathering.people.values())])


def board(now: int, table: Table) -> Board:
    shown = (
        match
        for match in table.matches.values()
        if not (
            match.room.is_party and match.room.stage is Stage.OVER and now > match.over_at + RESULT_SHOWN_US
        )
    )
    return Board(
        table.gathering.setup.game, tuple(_progress(now, match) for match in shown), tuple(_highlights(table))
    )


def _progress(now: int, match: Match) -> Progress:
    room, race = match.room, None
    to_go, wholes = zip(
        *(match.game.to_go(room.state, seat) for seat in range(len(room.players))), strict=True
    )
    if match.last_race and now < match.last_race[0] + RACE_SHOWN_US:
        verdict = match.last_race[1]
        race = verdict.rival or 0, _milliseconds(verdict.margin_us or 0)
    names = tuple(player.name for player in room.players)
    seconds = max(1, ceil((match.overdue.at - now) / 1e6)) if match.overdue else None
    return Progress(match.id, names, to_go, wholes[0], match.game.winner(room.state), race, seconds)


def _milliseconds(time_us: int) -> int:
    return max(1, round(time_us / 1000))


def _highlights(table: Table) -> Iterator[Highlight]:
    gathering, standings = table.gathering, table.gathering.standings
    people = {each.id: each for each in gathering.people.values() if not each.is_removed}
    scores = [(standings.of(each), standings.histories[each.id], each.name) for each in people.values()]
    if reactions := [(score.best_reaction_ms, name) for score, _, name in scores if score.best_reaction_ms]:
        yield Highlight("reaction", (min(reactions)[1],), min(reactions)[0])
    if (race := standings.closest_race) and race[1] in people and race[2] in people:
        yield Highlight("race", (people[race[1]].name, people[race[2]].name), _milliseconds(race[0]))
    if (streak := max((history.longest_streak, name) for _, history, name in scores))[0] > 1:
        yield Highlight("streak", (streak[1],), streak[0])
    if (last := max((score.last_places, name) for score, _, name in scores))[0]:
        yield Highlight("last_places", (last[1],), last[0])


def ranking(table: Table) -> Ranking | None:
    """Once a party is over. Everybody has the name that they ended it with."""
    gathering, party = table.gathering, table.gathering.party
    if party is None or party.stage != "over":
        return None

    def row(person: Person, place: int) -> dict[str, object]:
        standing = gathering.standing(person)
        return {"place": place, "name": person.name, "wins": standing.wins, "losses": standing.losses}

    matches = []
    for result in gathering.results.values():
        seats = zip(result.people, result.names, strict=True)
        names = {
            each: gathering.people[each].name if each in gathering.people else was for each, was in seats
        }
        matches.append(
            {"id": result.match.hex(), "players": list(names.values()), "winner": names.get(result.won)}
        )
    import json  # a table starts without it

    standings = [row(gathering.people[person], place) for person, place in ranks(table).items()]
    whole = {"game": gathering.setup.game, "standings": standings, "matches": matches}
    return Ranking(party.id, json.dumps(whole, indent=1).encode() + b"\n")
