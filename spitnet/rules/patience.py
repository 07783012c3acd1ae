"""How long a match waits on one player while others want a seat."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Final

WAIT_US: Final = 20_000_000
COUNTED_DOWN_US: Final = 10_000_000
# One player's pauses and absences share this much of a match.
STOPS_US: Final = 40_000_000
# Even the shortest is followed by a countdown.
LEAST_STOP_US: Final = 3_000_000


class Patience:
    def __init__(self) -> None:
        self.running_since: int | None = None
        self._moved_at = 0  # put forward by each stop since then
        self._stopped_at: int | None = None
        self._blamed_since: dict[int, int] = {}
        self._spent = Counter[int]()
        self._grace: Mapping[int, int] = {}

    def run(self, now: int, is_running: bool, grace: Mapping[int, int]) -> bool:
        """`grace` has the earliest that each absent seat may forfeit. Returns whether it is any news."""
        has_changed = (is_running, grace) != (self.running_since is not None, self._grace)
        self._grace = grace
        if not is_running:
            self.running_since = None
        elif self.running_since is None:
            self.running_since = now
            self.note_progress(now)
            self._blamed_since = dict.fromkeys(self._blamed_since, now)
        return has_changed

    def forget_stops(self) -> None:
        self._spent.clear()

    def note_progress(self, now: int) -> None:
        self._moved_at = now
        if self._stopped_at is not None:
            self._stopped_at = now

    def note_stop(self, now: int, is_stopped: bool, blamed: Collection[int]) -> None:
        """`blamed` are the seats whose pause or absence has stopped the match."""
        if is_stopped and self._stopped_at is None:
            self._stopped_at = now
        elif not is_stopped and self._stopped_at is not None:
            self._moved_at, self._stopped_at = self._moved_at + now - self._stopped_at, None
        for seat, since in self._blamed_since.items():
            if seat not in blamed and self.running_since is not None and since >= self._grace.get(seat, 0):
                self._spent[seat] += max(LEAST_STOP_US, now - since)
        self._blamed_since = {seat: self._blamed_since.get(seat, now) for seat in blamed}

    def deadlines(self, now: int, movers: Iterable[int]) -> tuple[dict[int, int], int | None]:
        """When each seat that is being counted down forfeits; and when to ask again.

        `movers` have a move to make. They are costly to find, so that is left until it matters.
        """
        if self.running_since is None:
            return {}, None
        if self._stopped_at is not None:
            due = {
                seat: max(since + min(WAIT_US, STOPS_US - self._spent[seat]), self._grace.get(seat, 0))
                for seat, since in self._blamed_since.items()
            }
        elif now < (counted_from := self._moved_at + WAIT_US - COUNTED_DOWN_US):
            return {}, counted_from
        else:
            due = dict.fromkeys(movers, self._moved_at + WAIT_US)
        counted = {seat: at for seat, at in due.items() if now >= at - COUNTED_DOWN_US}
        return counted, min(
            (at if seat in counted else at - COUNTED_DOWN_US for seat, at in due.items()), default=None
        )
