"""The host's account of its matches: the one in play, and who is owed which result."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final

from spitnet.host.results import Result
from spitnet.protocol.writes import Checkpoint
from spitnet.rules.game import AnyGame
from spitnet.rules.room import Room, Stage

# The list of seats in the handshake must fit one message.
MOST_RESULTS_OFFERED: Final = 40


class Ledger:
    def __init__(self, inherited: Sequence[Result], guests: Iterable[int]) -> None:
        self.latest: Result | None = None  # of this table
        self.guests = set(guests)  # the seats that will be owed the result of the match in play
        self._results = list(inherited[:MOST_RESULTS_OFFERED])
        self._saved: dict[bytes, Checkpoint] = {}

    def finish(
        self, game: AnyGame, match_id: bytes, record: bytes, room: Room[Any], tokens: Mapping[int, bytes]
    ) -> None:
        self.latest = Result(
            game, match_id, record, room, {seat: tokens[seat] for seat in sorted(self.guests)}
        )
        self._results.append(self.latest)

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
        self, match_id: bytes, room: Room[Any], tokens: Mapping[int, bytes], *, is_open: bool
    ) -> list[Checkpoint]:
        """What each match's journal must be told, if that has changed. `match_id` is the latest to begin."""
        checkpoints = []
        for result in self._results:
            holds_score = is_open and result is self.latest and room.stage is Stage.OVER and bool(tokens)
            kept = {**tokens, **result.owed} if holds_score else result.owed
            checkpoints.append(
                Checkpoint(
                    result.match_id,
                    tuple(kept.items()),
                    tuple(result.owed),
                    is_over=True,
                    holds_score=holds_score,
                )
            )
        if room.is_in_match:
            owed = tuple(sorted(self.guests))
            checkpoints.append(
                Checkpoint(match_id, tuple(tokens.items()), owed, room.paused_by, room.small_window)
            )
        changed = [
            checkpoint for checkpoint in checkpoints if checkpoint != self._saved.get(checkpoint.match_id)
        ]
        self._saved = {checkpoint.match_id: checkpoint for checkpoint in checkpoints}
        self._results = [result for result in self._results if result.owed or result is self.latest]
        return changed
