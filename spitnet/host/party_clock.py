"""A party's clock. It counts down, and on below zero while the last matches finish."""

from math import ceil
from typing import Final

MINUTE_US: Final = 60_000_000
# Matches that are in play at zero have this long to finish.
OVERTIME_US: Final = 2 * MINUTE_US


class PartyClock:
    def __init__(self, speed: float) -> None:
        self.speed, self.rate = speed, 0.0
        self._left_us = self._read_at = 0

    def left_us(self, now: int) -> int:
        return self._left_us - int((now - self._read_at) * self.rate)

    def when(self, left_us: int) -> int | None:
        """The time at which it will show that, unless it is stopped."""
        return self._read_at + ceil((self._left_us - left_us) / self.rate) + 1 if self.rate else None

    def set(self, now: int, left_us: int) -> None:
        self._left_us, self._read_at = left_us, now

    def run(self, now: int, is_running: bool) -> None:
        if is_running != bool(self.rate):
            self.set(now, self.left_us(now))
            self.rate = self.speed * is_running
