"""Where an automatic handicap stands for each pair of players who have met at this table."""

from collections.abc import Iterable, Sequence
from typing import Final

from spitnet.protocol.setup import Pairing
from spitnet.rules.handicap import Handicap
from spitnet.rules.room import Player

# The table's whole list must fit one entry of its journal.
MOST_PAIRS: Final = 200


class Pairings:
    def __init__(self, saved: Iterable[Pairing]) -> None:
        self._by_names = {frozenset(each.names): each for each in saved}

    def saved(self) -> tuple[Pairing, ...]:
        return tuple(self._by_names.values())[-MOST_PAIRS:]

    def handicap(self, players: Sequence[Player]) -> Handicap:
        names = players[0].name, players[1].name
        pair = self._by_names.get(frozenset(names)) or Pairing(names, Handicap(is_auto=True))
        return pair.handicap if pair.names == names else pair.handicap.mirrored()

    def set(self, players: Sequence[Player], handicap: Handicap) -> None:
        names = players[0].name, players[1].name
        self._by_names[frozenset(names)] = Pairing(names, handicap)
