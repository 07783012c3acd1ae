"""A guest's side of the handshake: who it is, and which seat token it shows to whom.

A token is shown only to the table that gave it out. The host lists the first bytes of its tokens, and
the guest answers with the one that matches.
"""

from collections.abc import Callable, Sequence
from typing import Final

from msgspec.structs import replace

from spitnet.protocol import messages as m
from spitnet.protocol import wire

_EXPLAINED: Final = "game", "full", "crowded", "code", "no_seat", "removed", "replaced", "closed", "far"


class Handshake:
    def __init__(
        self,
        hello: m.Hello,
        token: bytes | None = None,
        saved_token: Callable[[Sequence[m.HeldSeat]], bytes | None] | None = None,
    ) -> None:
        """`saved_token` finds one that an earlier run of the program was given."""
        self.token, self.name, self.role = token, hello.name, hello.role
        self.is_bot = hello.level is not None
        self.has_heard_spitnet = False
        self._hello, self._saved_token = hello, saved_token

    def hello(self, *, only_my_seat: bool) -> m.Hello:
        return replace(self._hello, may_claim=True, only_my_seat=only_my_seat, role=self.role)

    def claim(self, listed: m.Seats) -> m.Claim:
        self.has_heard_spitnet = True
        if self.token is None and self._saved_token:
            self.token = self._saved_token(listed.held)
        is_known = self.token and any(self.token.startswith(seat.prefix) for seat in listed.held)
        return m.Claim(self.token if is_known else None)

    def welcomed(self, welcome: m.Welcome) -> None:
        if welcome.version not in m.VERSIONS:
            raise wire.Malformed("a version that was not offered")
        self.token = welcome.token

    def refused(self, refusal: m.Refusal) -> str | None:
        """The problem to report, or None if it is worth calling again."""
        self.has_heard_spitnet = True
        if refusal.reason == "version":
            return "join.upgrade_host" if max(refusal.versions) < max(m.VERSIONS) else "join.upgrade_guest"
        if refusal.reason == "busy":
            return None
        return f"join.{refusal.reason}" if refusal.reason in _EXPLAINED else "join.refused"
