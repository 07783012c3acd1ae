"""A finished match's record as it reaches a guest. It carries on across links."""

from spitnet.protocol import wire
from spitnet.protocol.messages import Fetch, Part
from spitnet.protocol.record import MAX_RECORD_BYTES


class Download:
    def __init__(self, match: object, seat: int) -> None:
        self.match = match  # whatever tells this match from the next
        self.seat = seat  # this guest's in it
        self.data = bytearray()
        self.is_complete = False

    def next_fetch(self) -> Fetch:
        """Once the record is complete, this acknowledges it."""
        return Fetch(len(self.data))

    def add(self, part: Part) -> None:
        size = len(self.data)
        if part.offset != size or not size < size + len(part.data) <= part.total:
            raise wire.Malformed("a part out of place")
        if part.total > MAX_RECORD_BYTES:
            raise wire.Malformed("a record too long")
        self.data += part.data
        self.is_complete = len(self.data) == part.total
