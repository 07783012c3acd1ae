"""A seat's clock: a Lamport clock that also ticks with real time.

It reads the commit time of the last event that the seat received, plus the local time since that event
arrived. A stamp taken from it is therefore later than everything that the player had seen, and later by
their reaction time. The network's delay is left out, and no two machines' clocks are ever compared.

A plain Lamport counter would give two reactions to one card the same number.
"""


class Clock:
    def __init__(self) -> None:
        self._offset = 0
        self._floor = 0  # the latest stamp given or promised

    def rebase(self, now: int, commit_time: int) -> None:
        """Sets the clock by an event that has just arrived. This may set it back.

        Lamport's rule, `max(own, received)`, would count the delay of a slow event as the player's
        reaction time. So would moving the clock on a probe or a ping, and so only events move it.
        """
        self._offset = commit_time - now

    def read(self, now: int) -> int:
        return now + self._offset

    def when(self, reading: int) -> int:
        """The local time at which the clock will show `reading`."""
        return reading - self._offset

    def stamp(self, now: int) -> int:
        """Stamps always rise, even if the clock has been set back."""
        self._floor = max(self.read(now), self._floor + 1)
        return self._floor

    def promise(self, stamp: int) -> None:
        """Makes every stamp from here on later than this one."""
        self._floor = max(self._floor, stamp)


def earliest(*deadlines: int | None) -> int | None:
    """None stands for no deadline."""
    soonest = None
    for deadline in deadlines:
        if deadline is not None and (soonest is None or deadline < soonest):
            soonest = deadline
    return soonest
