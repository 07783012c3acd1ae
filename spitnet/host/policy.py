"""What the host needs of a way of pairing people. A module such as `line` provides it."""

from typing import Protocol

from spitnet.host.match import Match
from spitnet.host.table import Table
from spitnet.protocol.log import LogEntry


class Policy(Protocol):
    """Its functions only read the table."""

    @property
    def MOST_PEOPLE(self) -> int: ...

    def plan(self, now: int, table: Table) -> list[LogEntry]:
        """The entries that put everybody where they should be. It is asked again until there are none."""

    def moves_at(self, table: Table) -> int | None:
        """When it will next have a plan, if nothing else changes."""

    def on_show(self, table: Table) -> Match | None:
        """What somebody with no seat is shown."""

    def is_anybody_waiting(self, table: Table) -> bool:
        """Whether the matches' clocks run."""

    def free_seats(self, table: Table) -> int:
        """How many newcomers could play in the next match, with nobody making room."""
