"""Who is away, and whether that is their own doing or the network's. None of it outlasts the process."""

from collections.abc import Collection, Iterable
from typing import Final

# How long somebody whose phone is asleep keeps their place in the line.
PLACE_KEPT_US: Final = 600_000_000
# Most of the players going within this long of each other is an outage.
TOGETHER_US: Final = 10_000_000
# After an outage, a restart, a sleep or the host's pause, those who are away have this long to return.
GRACE_US: Final = 60_000_000


class Attendance:
    def __init__(self, now: int, guests: Iterable[int], longest_outage_us: int) -> None:
        self._longest_outage_us = longest_outage_us
        self.away_since = dict.fromkeys(guests, now)
        self.is_outage = False
        self._cut_off = set(self.away_since)  # by the latest outage
        self._grace_from: int | None = None

    def arrive(self, person: int) -> None:
        self.away_since.pop(person, None)
        self._cut_off.discard(person)

    def review(self, now: int, players: Collection[int], onlookers: Collection[int]) -> None:
        """`players` are the guests who have or want a seat. Onlookers go as they like.

        But those who are still here show that the network is up.
        """
        away = {each: now - since for each, since in self.away_since.items() if each in players}
        here = sum(each not in self.away_since for each in (*players, *onlookers))
        if len(together := [each for each, time in away.items() if time <= TOGETHER_US]) > here:
            self._cut_off.update(together)
        self._cut_off &= {each for each, time in away.items() if time < self._longest_outage_us}
        was_outage, self.is_outage = self.is_outage, len(self._cut_off) > here
        if not self.is_outage:
            self._cut_off.clear()
            if was_outage:
                self.grant_grace(now)

    def end_outage(self) -> None:
        """Whoever is in the room can see that the others aren't coming back."""
        self._cut_off.clear()

    def grant_grace(self, now: int) -> None:
        self._grace_from = now

    def grace_until(self, person: int) -> int:
        """A link that died in the trouble may be found out only after it."""
        began, since = self._grace_from, self.away_since.get(person)
        return 0 if began is None or since is None or since > began + TOGETHER_US else began + GRACE_US

    def expired(self, now: int) -> set[int]:
        return {person for person, since in self.away_since.items() if now >= since + PLACE_KEPT_US}

    def deadline(self, now: int) -> int | None:
        ends = [since + PLACE_KEPT_US for since in self.away_since.values()]
        ends += [self.away_since[person] + self._longest_outage_us for person in self._cut_off]
        return min((end for end in ends if end > now), default=None)
