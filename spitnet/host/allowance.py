"""A token bucket, for what a guest could otherwise do without end."""


class Allowance:
    def __init__(self, per_second: int, most: int = 0) -> None:
        self._most, self._per_us = most or per_second, per_second / 1e6
        self._left, self._counted_at = float(self._most), 0

    def take(self, now: int) -> bool:
        self.add(max(0, now - self._counted_at) * self._per_us)
        self._counted_at = now
        if is_allowed := self._left >= 1:
            self._left -= 1
        return is_allowed

    def add(self, count: float) -> None:
        self._left = min(self._most, self._left + count)
