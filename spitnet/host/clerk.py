"""Keeps a table's books in step with each decision: the record, the ledger and the standings."""

from collections.abc import Sequence
from typing import Any

from spitnet.host.ledger import Ledger
from spitnet.host.match import Match
from spitnet.host.people import People, after_match
from spitnet.host.publisher import Publisher
from spitnet.host.results import Result
from spitnet.protocol.writes import Finished, Write
from spitnet.rules.room import Move, Room, RoomDecision, Stage


class Clerk:
    def __init__(self, match: Match[Any, Any], people: People, ledger: Ledger, publisher: Publisher) -> None:
        self.writes: list[Write] = []
        # Something besides a move has happened, so the checkpoint and the roster may be out of date.
        self.has_news = True
        self._match, self._people, self._ledger, self._publisher = match, people, ledger, publisher

    def impose(self, now: int, room: Room[Any]) -> None:
        self.accept(now, self._match.arbiter.impose(now, room))

    def accept(self, now: int, decision: RoomDecision[Any, Any]) -> None:
        """Queues a decision to be written and published."""
        before, room = decision.before, decision.after
        self._publisher.queue(decision)
        self.writes += self._match.recorder.appends(now, decision)
        is_games_own = room.stage is before.stage is Stage.PLAYING and room.epoch == before.epoch
        if is_games_own or isinstance(decision.action, Move):
            return
        self.has_news = True
        if room.is_in_match and not before.is_in_match:
            seated = [
                (seat, person) for seat, person in sorted(self._people.seated().items()) if person.is_here
            ]
            self._ledger.guests = {seat: person.token for seat, person in seated if not person.is_local}
            self._ledger.own = {seat: person.name for seat, person in seated if person.is_local}
        elif before.is_in_match and not room.is_in_match:
            self.finish(room)

    def finish(self, room: Room[Any], *, is_in_standings: bool = False) -> None:
        game, recorder, ledger = self._match.game, self._match.recorder, self._ledger
        result = Result(game, recorder.match_id, recorder.record, room, dict(sorted(ledger.guests.items())))
        ledger.add(result)
        self.writes.append(Finished(result.record, ledger.own))
        if (handicap := game.handicap(room.state)) and handicap.is_auto:
            self._match.pairings.set(room.players, handicap.toward(1 - (game.winner(room.state) or 0)))
        for seat, person in () if is_in_standings else self._people.seated().items():
            is_ranked = not (room.players[seat].level or game.is_handicapped(room.state))
            reaction_ms = result.summary.figures[seat].get("reaction_ms") if is_ranked else None
            has_won = seat == game.winner(room.state)
            is_last = bool(game.last_placed and seat in game.last_placed(room.state))
            person.standing = after_match(
                person.standing, has_won=has_won, reaction_ms=reaction_ms, is_last=is_last
            )

    def take_writes(self) -> Sequence[Write]:
        writes, self.writes = self.writes, []
        return writes
