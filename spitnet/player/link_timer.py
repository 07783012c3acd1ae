"""A guest's timing of its link: when to give a call up, and whether the link is too slow to play on."""

from typing import Final

from spitnet.protocol.endpoint import CUT_AFTER_US, HANDSHAKE_US, LinkHealth
from spitnet.text.problem import Problem

# After a call that got no answer, the next waits this long, to tell a slow link from a dead one.
PATIENT_HANDSHAKE_US: Final = 10_000_000


class LinkTimer:
    def __init__(self) -> None:
        self.cut_at = 0
        self._asked_at = self._heard_at = 0
        self._patience_us = HANDSHAKE_US
        self._round_trip_us: int | None = None
        self._slow_answer_us: int | None = None  # until the host shows that it hears this guest in time

    @property
    def has_worked(self) -> bool:
        return self._round_trip_us is not None

    def called(self, now: int) -> None:
        self._asked_at, self.cut_at = now, now + self._patience_us
        self._patience_us = HANDSHAKE_US if self._patience_us > HANDSHAKE_US else PATIENT_HANDSHAKE_US

    def answered(self, now: int) -> None:
        """A step of the handshake has made its round trip."""
        took_us, self._asked_at = now - self._asked_at, now
        self._slow_answer_us = took_us if took_us >= CUT_AFTER_US else None
        self.cut_at, self._patience_us = now + took_us + HANDSHAKE_US, HANDSHAKE_US

    def heard(self, now: int) -> None:
        self.cut_at = now + CUT_AFTER_US
        if not self._slow_answer_us:  # a link that is too slow counts as down
            self._heard_at = now

    def pinged(self, round_trip_us: int | None) -> None:
        if round_trip_us is not None:
            self._round_trip_us, self._slow_answer_us = round_trip_us, None

    def too_slow(self) -> Problem | None:
        return too_slow(self._slow_answer_us) if self._slow_answer_us else None

    def health(self, host: str, *, is_up: bool) -> LinkHealth:
        if self._slow_answer_us:
            return LinkHealth(host, self._heard_at, self._slow_answer_us, is_up=False, is_too_slow=True)
        return LinkHealth(host, self._heard_at, self._round_trip_us, is_up)


def too_slow(round_trip_us: int) -> Problem:
    return Problem("join.too_slow", seconds=f"{round_trip_us / 1e6:.1f}")
