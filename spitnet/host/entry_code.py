"""A private table's code, and the slowing of those who guess at it."""

import hmac
from random import Random
from typing import Final

from spitnet.host.connections import Connection
from spitnet.text.names import clean_code

# No two of these look alike: there is no 0 or O, 1, I or L, 2 or Z, 5 or S, 8 or B, U or V.
ALPHABET: Final = "ACDEFHJKMNPRTWXY3479"
LENGTH: Final = 6
# While somebody is guessing, every answer waits this long. If a right code were answered at once, a
# guesser would not need to wait for the refusal.
ANSWER_DELAY_US: Final = 1_000_000
SUSPICION_US: Final = 10_000_000


def new_code(secrets: Random) -> str:
    return "".join(secrets.choices(ALPHABET, k=LENGTH))


class EntryCode:
    def __init__(self, code: str | None) -> None:
        self._code = code
        self._suspicious_until = 0
        self._waiting: list[tuple[int, Connection]] = []

    def is_right(self, given: str | None) -> bool:
        return self._code is None or hmac.compare_digest(
            self._code.encode(), clean_code(given or "").encode()
        )

    def delays(self, now: int, connection: Connection, given: str | None) -> bool:
        """Whether this hello must wait for its answer. `take_due` gives it back."""
        if given and not self.is_right(given):
            self._suspicious_until = now + SUSPICION_US
        if now < self._suspicious_until:
            self._waiting.append((now + ANSWER_DELAY_US, connection))
        return now < self._suspicious_until

    def deadline(self) -> int | None:
        return self._waiting[0][0] if self._waiting else None

    def take_due(self, now: int) -> list[Connection]:
        due = [connection for at, connection in self._waiting if at <= now]
        del self._waiting[: len(due)]
        return due
