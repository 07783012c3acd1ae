"""What a match comes to: its entries in the log, its figures, and the ways to make the next one closer."""

from msgspec.structs import replace

from spitnet.host.match import Match
from spitnet.host.table import Table
from spitnet.protocol import messages as m
from spitnet.protocol.log import AutoHandicap, LogEntry, Person, Result
from spitnet.protocol.record import Record
from spitnet.protocol.writes import Debt, Finished
from spitnet.rules.handicap import Handicap
from spitnet.rules.room import Stage


def counted(table: Table, match: Match, record: Record) -> list[LogEntry]:
    """A seat that the computer finished counts for nobody, unless its player gave it up."""
    game, room, people = match.game, match.room, table.gathering.pairings[match.id].seats
    winner, names = record.winner or 0, tuple(player.name for player in record.start.players)
    playing = {seat: person for seat, person in table.people_in(match).items() if seat not in record.resigned}
    gave_up = tuple(person for seat in record.resigned if (person := people[seat]) is not None)
    unaided = () if game.is_handicapped(room.state) else playing.keys() - record.assisted
    last = game.last_placed(room.state) if game.last_placed else []
    races = (
        (step.margin_us, playing[step.rival], playing[step.seat])
        for step in record.steps
        if step.margin_us and step.rival in playing and step.seat in playing
    )
    result = Result(
        match.id,
        names,
        room.players[winner].name,
        playing.get(winner),
        (*(person for seat, person in playing.items() if seat != winner), *gave_up),
        gave_up,
        tuple(playing[seat] for seat in last if seat in playing),
        tuple((playing[seat], ms) for seat in unaided if (ms := record.figures[seat].get("reaction_ms"))),
        people,
        min(races, default=None),
    )
    if (handicap := game.handicap(room.state)) and handicap.is_auto:
        return [result, set_handicap(table, match, handicap.toward(1 - winner))]
    return [result]


def void(table: Table, match: Match) -> Result:
    pairing = table.gathering.pairings[match.id]
    return Result(match.id, tuple(table.gathering.names(pairing)), people=pairing.seats)


def finished(table: Table, match: Match, record: Record) -> Finished:
    return Finished(
        record, {seat: each.name for seat, each in _began(table, match).items() if not each.token}
    )


def debts(table: Table, match: Match, record: Record) -> list[Debt]:
    """Even somebody who left may come back for it."""
    winner = match.room.players[record.winner or 0].name
    return [
        Debt(match.id, seat, each.token, winner) for seat, each in _began(table, match).items() if each.token
    ]


def _began(table: Table, match: Match) -> dict[int, Person]:
    people, holders = table.gathering.people, enumerate(table.gathering.pairings[match.id].seats)
    return {seat: people[each] for seat, each in holders if each is not None and each in people}


def figures(record: Record) -> m.Figures:
    names = {seat: record.start.players[seat].name for seat in record.resigned}
    return m.Figures(
        record.start.match_id,
        record.figures,
        record.played_us,
        tuple(name for seat, name in names.items() if seat not in record.timed_out),
        tuple(name for seat, name in names.items() if seat in record.timed_out),
        record.is_time_up,
    )


def set_handicap(table: Table, match: Match, handicap: Handicap) -> AutoHandicap:
    first, second = table.gathering.names(table.gathering.pairings[match.id])
    return AutoHandicap((first, second), handicap)


def next_handicap(table: Table, match: Match) -> Handicap | None:
    """Of this match while it is in its lobby, or else of a rematch."""
    handicap = match.game.handicap(match.room.state)
    if handicap and handicap.is_auto and match.room.stage is Stage.OVER:
        return table.gathering.handicap(set_handicap(table, match, handicap).names)
    return handicap


def evener_handicap(table: Table, match: Match) -> Handicap | None:
    """What to offer at a lopsided result, if the same two will play again and it can help."""
    game, room = match.game, match.room
    if room.stage is not Stage.OVER or room.absent or table.waiting() or not (record := match.record):
        return None
    was = game.handicap(room.state) or Handicap()
    offer = replace(was.toward(1 - (record.winner or 0)), is_auto=True) if game.handicapping else was
    if was.is_auto or offer.steps == was.steps or table.gathering.setup.is_locked:
        return None
    return offer if game.handicapping and game.handicapping.is_lopsided(record.steps) else None
