"""The host's account of its matches: the one in play, and who is owed which result."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from msgspec.structs import replace

from spitnet.host.results import Result
from spitnet.protocol.setup import SavedTable
from spitnet.protocol.writes import Checkpoint
from spitnet.rules.room import Room

# The list of seats in the handshake must fit one message.
MOST_RESULTS_OFFERED: Final = 40


class Ledger:
    def __init__(self, inherited: Sequence[Result]) -> None:
        self.latest: Result | None = None  # of this table
        # Of the match in play, by seat: the tokens that will be owed its result, and this machine's people.
        self.guests: dict[int, bytes] = {}
        self.own: dict[int, str] = {}
        self._results = list(inherited[:MOST_RESULTS_OFFERED])
        self._saved: dict[bytes, Checkpoint] = {}

    def add(self, result: Result) -> None:
        self.latest = result
        self._results.append(result)

    def release(self, token: bytes) -> None:
        """Somebody who leaves a match by choice is not owed its result."""
        self.guests = {seat: each for seat, each in self.guests.items() if each != token}

    def owed_to(self, token: bytes | None) -> tuple[Result, int] | None:
        """The oldest such result, and the seat that the token had in it."""
        for result in self._results:
            if (seat := result.seat_owed_to(token)) is not None:
                return result, seat
        return None

    def undelivered(self) -> Iterator[tuple[Result, str, bytes]]:
        """Each result that is owed, with the name and the token of whom it is owed to."""
        for result in self._results[-MOST_RESULTS_OFFERED:]:
            for seat, token in result.owed.items():
                yield result, result.room.players[seat].name, token

    def names_awaiting_result(self) -> tuple[str, ...]:
        """The names of those who lack a result of this table."""
        return tuple({name: None for result, name, _ in self.undelivered() if not result.is_inherited})

    def checkpoints(
        self, match_id: bytes, room: Room[Any], table: SavedTable, *, is_open: bool
    ) -> list[Checkpoint]:
        """What each match's journal must be told, if that has changed. `match_id` is the latest to begin."""
        guests = [person for person in table.people if not person.is_local]
        has_company = is_open and any(person.seat is not None or not person.has_left for person in guests)
        checkpoints = []
        for result in self._results:
            checkpoint = Checkpoint(
                result.match_id, tuple(result.owed.items()), tuple(result.owed), is_over=True
            )
            if result is self.latest and not room.is_in_match:  # its journal holds the table until the next
                checkpoint = replace(checkpoint, holds_score=has_company, table=table)
            checkpoints.append(checkpoint)
        if room.is_in_match:
            tokens = self.guests | {person.seat: person.token for person in guests if person.seat is not None}
            owed, pause = tuple(sorted(self.guests)), (room.paused_by, room.small_window)
            checkpoints.append(
                Checkpoint(match_id, tuple(tokens.items()), owed, *pause, own=tuple(self.own), table=table)
            )
        changed = [
            checkpoint for checkpoint in checkpoints if checkpoint != self._saved.get(checkpoint.match_id)
        ]
        self._saved = {checkpoint.match_id: checkpoint for checkpoint in checkpoints}
        self._results = [result for result in self._results if result.owed or result is self.latest]
        return changed
