"""Gets each match's record to the guests who played it.

The invariant: a record is owed to a guest's token until that guest acknowledges all of it. The debt
outlasts the link, the seat, later matches and, on disk, the process.
"""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct

from spitnet.host.connections import Connection
from spitnet.protocol.messages import Fetch, Offer, Part
from spitnet.protocol.writes import Debt, Settled

# Older debts stay on disk, but their records are let go.
MOST_DEBTS: Final = 200
FIRST_PART_BYTES, LEAST_PART_BYTES, MOST_PART_BYTES = 2048, 512, 16_384
# Pings queue behind a part, so each is sized to cross the link well inside the silence limit.
PART_TIME_US: Final = 300_000
# One quick part may only have been a burst.
MOST_GROWTH: Final = 4


class Upload(Struct):
    """One record on its way down one link."""

    debt: Debt
    record: bytes
    sent_at: int | None = None
    part_bytes: int = FIRST_PART_BYTES

    def part(self, now: int, offset: int, round_trip_us: int) -> Part:
        if self.sent_at is not None:
            crossing_us = max(PART_TIME_US // MOST_GROWTH, now - self.sent_at - round_trip_us)
            fitting = self.part_bytes * PART_TIME_US // crossing_us
            self.part_bytes = min(max(LEAST_PART_BYTES, fitting), MOST_PART_BYTES)
        self.sent_at = now
        return Part(self.debt.match, offset, len(self.record), self.record[offset : offset + self.part_bytes])


class Deliveries:
    def __init__(self, owed: Mapping[Debt, bytes]) -> None:
        self.owed = dict(owed)  # each with its record, the oldest first
        self._uploads: dict[Connection, Upload] = {}

    @property
    def tokens(self) -> list[bytes]:
        return [debt.token for debt in self.owed]

    def add(self, debt: Debt, record: bytes) -> None:
        self.owed[debt] = record
        if len(self.owed) > MOST_DEBTS:
            del self.owed[next(iter(self.owed))]

    def offers(self, tokens: Mapping[Connection, bytes]) -> list[tuple[Connection, Offer]]:
        """To each of these links, its latest debt, if it hasn't been offered that."""
        latest, offers = {debt.token: debt for debt in self.owed}, []
        before, self._uploads = self._uploads, {}
        for link, debt in ((link, latest[token]) for link, token in tokens.items() if token in latest):
            if link in before and before[link].debt == debt:
                self._uploads[link] = before[link]
            else:
                self._uploads[link] = Upload(debt, self.owed[debt])
                offers.append((link, Offer(debt.match, debt.seat, len(self.owed[debt]), debt.winner)))
        return offers

    def fetch(self, now: int, link: Connection, fetch: Fetch) -> Part | Settled | None:
        upload = self._uploads.get(link)
        if upload is None or upload.debt.match != fetch.match:
            return None
        if fetch.offset < len(upload.record):
            return upload.part(now, fetch.offset, link.best_round_trip_us or 0)
        del self._uploads[link]
        self.owed.pop(upload.debt, None)
        return Settled(upload.debt)
