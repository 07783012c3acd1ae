"""A Lamport clock that ticks with time.

It reads the commit time of the last event shown, plus the local time since that event arrived.
So a stamp is later than all that its player had seen, and later by their reaction time: the
network's delay is left out. A plain counter would give two reactions to one card the same number.
"""


class Clock:
    def __init__(self) -> None:
        self._offset = 0
        self._floor = 0

    def rebase(self, now: int, commit_time: int) -> None:
        """Only an event may do this, and it may set the clock back.

        The usual `max` rule would charge the player for an event that the network delayed, and so
        would a probe or a heartbeat that moved the clock on.
        """
        self._offset = commit_time - now

    def read(self, now: int) -> int:
        return now + self._offset

    def when(self, reading: int) -> int:
        """The local time at which the clock will show `reading`."""
        return reading - self._offset

    def stamp(self, now: int) -> int:
        """Stamps always rise, though the clock may not."""
        self._floor = max(self.read(now), self._floor + 1)
        return self._floor

    def promise(self, stamp: int) -> None:
        """Every stamp from here on will be later than this one."""
        self._floor = max(self._floor, stamp)
