"""A guest's side of the handshake: who it is, and which seat token it shows to whom.

A token is shown only to the table that gave it out. A host of today lists the first bytes of its
tokens, and the guest answers with the one that matches. A host of the first release lists nothing,
and is known only by its address.
"""

from collections.abc import Sequence
from typing import Protocol

from msgspec.structs import replace

from spitnet.protocol import messages as m
from spitnet.protocol import wire


class SavedTokens(Protocol):
    """What earlier runs of the program were given."""

    def recognised(self, seats: Sequence[m.HeldSeat]) -> bytes | None: ...
    def guess(self) -> bytes | None: ...


class Handshake:
    def __init__(self, hello: m.Hello, token: bytes | None, saved: SavedTokens | None) -> None:
        self.token = token
        self.features: frozenset[str] = frozenset()  # of the host that last welcomed this guest
        self.role = hello.role
        self._hello, self._saved = hello, saved
        self._is_old_host = self._is_guessing = self._has_listed = False

    def hello(self, *, only_my_seat: bool) -> m.Hello:
        self._has_listed = False
        token = self.token if self._is_old_host else None
        # A host of the first release would give an onlooker a seat, unless it asks only for its own.
        only_my_seat = only_my_seat or self._is_guessing or self.role == "watch"
        return replace(self._hello, token=token, only_my_seat=only_my_seat, role=self.role)

    def claim(self, listed: m.Seats) -> m.Claim:
        self._has_listed = True
        if self.token is None and self._saved:
            self.token = self._saved.recognised(listed.held)
        is_known = self.token and any(self.token.startswith(seat.prefix) for seat in listed.held)
        return m.Claim(self.token if is_known else None)

    def welcomed(self, welcome: m.Welcome) -> None:
        if welcome.version not in m.VERSIONS:
            raise wire.Malformed("a version that was not offered")
        self.token, self.features = welcome.token, frozenset(welcome.features)
        self._is_old_host, self._is_guessing = m.CLAIMS not in self.features, False
        self._saved = None

    def refused(self, refusal: m.Refusal) -> str | None:
        """The problem to report, or None if another call, with another token, may yet get in."""
        reason = refusal.reason
        if reason == "version":
            return "join.upgrade_host" if max(refusal.versions) < max(m.VERSIONS) else "join.upgrade_guest"
        if reason == "no_seat" and self.role == "watch":
            return "join.cannot_watch"
        if reason in ("full", "no_seat") and self._saved and not self._has_listed:
            self.token = self._saved.guess()
            self._is_old_host = self._is_guessing = True
            return None if self.token else "join.full"
        is_known = reason in ("game", "full", "crowded", "code", "no_seat", "removed")
        return f"join.{reason}" if is_known else "join.refused"
