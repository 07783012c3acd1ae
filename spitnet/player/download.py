"""A finished match's record as it reaches a guest. It carries on across links."""

from collections.abc import Mapping

from spitnet.protocol import wire
from spitnet.protocol.messages import Fetch, Offer, Part
from spitnet.protocol.record import MAX_RECORD_BYTES, Record, read_record
from spitnet.rules.game import AnyGame
from spitnet.text.problem import Problem, WrongInput


class Download:
    def __init__(self, offer: Offer) -> None:
        if offer.total > MAX_RECORD_BYTES:
            raise wire.Malformed("a record too long")
        self.offer = offer
        self._data = bytearray()

    def next_fetch(self) -> Fetch:
        """Once the record is complete, this acknowledges it."""
        return Fetch(self.offer.match, len(self._data))

    def add(self, part: Part, games: Mapping[str, AnyGame]) -> Record | None:
        """Returns the record, once it is complete."""
        size = len(self._data)
        if part.offset != size or not size < size + len(part.data) <= self.offer.total:
            raise wire.Malformed("a part out of place")
        self._data += part.data
        if len(self._data) < self.offer.total:
            return None
        try:
            record = read_record(bytes(self._data), games, "")
        except WrongInput:
            raise Problem("join.bad_record") from None
        if record.winner is None or self.offer.seat >= len(record.start.players):
            raise Problem("join.bad_record")
        return record
