"""Tells a held key from taps, on a terminal that reports only what is typed.

A held key comes once, again after a delay, and from then on quickly. Its first repeat looks like a second
tap, and only the next one gives it away.
"""

from enum import Enum, auto
from typing import Final

from spitnet.player.keymap import ExactKey

# The delay before a first repeat is a setting. This is its usual range.
SHORTEST_DELAY_US, LONGEST_DELAY_US = 200_000, 1_100_000


class Repeat(Enum):
    NO = auto()
    PERHAPS = auto()
    YES = auto()


# A gap under this is a repeat, by what the key before was. No finger taps in 60 ms, and a Mac repeats in 83.
_REPEAT_GAP_US: Final = {Repeat.NO: 60_000, Repeat.PERHAPS: 100_000, Repeat.YES: 130_000}


class HeldKeys:
    def __init__(self) -> None:
        self._key, self._at, self._was = "", 0, Repeat.NO  # only the last key to go down repeats

    def judge(self, now: int, key: str) -> Repeat:
        gap_us, was = now - self._at, self._was
        if isinstance(key, ExactKey):
            verdict = Repeat.YES if key.is_repeat else Repeat.NO
        elif key != self._key or gap_us > LONGEST_DELAY_US:
            verdict = Repeat.NO
        elif gap_us < _REPEAT_GAP_US[was]:
            verdict = Repeat.YES
        else:
            verdict = Repeat.NO if was is Repeat.NO and gap_us < SHORTEST_DELAY_US else Repeat.PERHAPS
        self._key, self._at, self._was = key, now, verdict
        return verdict
