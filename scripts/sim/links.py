"""A model of the network between a guest and its host."""

from dataclasses import dataclass
from random import Random
from typing import Final

STALL_EVERY_US: Final = 3_000_000
STALL_US: Final = (200_000, 600_000)


@dataclass(frozen=True)
class LinkModel:
    round_trip_ms: float
    jitter_ms: float = 0  # the mean of an exponential, added each way
    stalls: bool = False
    bytes_per_second: int | None = None  # toward the guest
    prompt_probes: bool = False  # probes escape the jitter, as on no real link

    def __str__(self) -> str:
        oddities = ", stalling" * self.stalls + ", prompt probes" * self.prompt_probes
        return f"{self.round_trip_ms:g} + {self.jitter_ms:g} ms{oddities}"


WIFI, BAD_WIFI, FAR, STALLING = (
    LinkModel(20, 10),
    LinkModel(100, 20),
    LinkModel(300, 20),
    LinkModel(20, 10, True),
)
STEADY_LINKS: Final = (WIFI, BAD_WIFI, FAR)
LINKS: Final = (*STEADY_LINKS, STALLING)


class Route:
    """One guest's way to the host. It outlives any one connection over it."""

    def __init__(self, link_model: LinkModel, rng: Random) -> None:
        self.link_model, self._rng = link_model, rng
        self.down_until = 0
        self.silent_until = [0, 0]  # toward the guest, and toward the host
        self._stall = (0, 0)
        self._held_until = self._busy_until = 0

    def hold(self, until: int) -> None:
        self._held_until = max(self._held_until, until)

    def arrival(self, now: int, data: bytes | None, *, to_host: bool) -> int:
        link_model = self.link_model
        if link_model.bytes_per_second and data and not to_host:
            now = self._busy_until = (
                max(now, self._busy_until) + len(data) * 10**6 // link_model.bytes_per_second
            )
        jitter_ms = link_model.jitter_ms * self._rng.expovariate(1)
        if link_model.prompt_probes and data and b"probe" in data:
            jitter_ms = 0
        at = now + round(1000 * (link_model.round_trip_ms / 2 + jitter_ms))
        if link_model.stalls:
            while self._stall[1] < now:
                start = self._stall[1] + round(STALL_EVERY_US * self._rng.expovariate(1))
                self._stall = start, start + self._rng.randint(*STALL_US)
            if self._stall[0] <= at:
                at = max(at, self._stall[1])
        return max(at, self._held_until, self.silent_until[to_host])
