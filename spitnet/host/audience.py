"""The onlookers' copy of the events.

Onlookers are told in batches, a moment after the players, so that a crowd never stands between a player's
move and its confirmation.
"""

from collections.abc import Callable
from typing import Final

from spitnet.host.connections import Connection, Connections
from spitnet.netcode.messages import Message

DELAY_US: Final = 40_000


class Audience:
    def __init__(self, connections: Connections) -> None:
        self.due_at: int | None = None
        self._connections = connections
        self._queue: list[Message] = []
        self._new: list[Connection] = []

    def tell(self, now: int, message: Message) -> None:
        self._queue.append(message)
        if self.due_at is None:
            self.due_at = now + DELAY_US

    def add(self, connection: Connection) -> None:
        self._new.append(connection)

    def publish(self, now: int, present: Callable[[], list[Message]]) -> None:
        """A new onlooker is told how things stand at `present`, and nothing from before."""
        if self._new or (self.due_at is not None and now >= self.due_at):
            self.flush()
            new, self._new = self._new, []
            if watching := [each for each in self._connections.watching if each in new]:
                self._connections.send_to_all(watching, present())

    def flush(self) -> None:
        watching = [each for each in self._connections.watching if each not in self._new]
        self._connections.send_to_all(watching, self._queue)
        self._queue, self.due_at = [], None
