"""When to stop waiting for an absent player, and whose doing an unfinished match is."""

from typing import Any, Final, NamedTuple

from spitnet.player.peer import Peer
from spitnet.rules.game import ONLOOKER
from spitnet.rules.room import Presence, RoomReplica, Stage, awaited
from spitnet.text.problem import Problem

# How long a machine with nobody at its keyboard waits for somebody to come back.
PATIENCE_US: Final = 120_000_000


class Abandoned(Problem):
    """The match has no end because of the other side."""


class _Absentee(NamedTuple):
    name: str
    has_left: bool  # by choice, as against being cut off
    since: int  # by this machine's clock

    @property
    def problem(self) -> Abandoned:
        return Abandoned("table.left" if self.has_left else "table.gone", name=self.name)


def _replica(peer: Peer) -> RoomReplica[Any, Any] | None:
    return next((seat.replica for seat in peer.players.own), None)


def _absentee(peer: Peer) -> _Absentee | None:
    """Who is being waited for: somebody who has left, or else whoever has been away longest."""
    replica, status = _replica(peer), peer.endpoint.status()
    if status.health and not status.health.is_up and (replica or status.party):
        return _Absentee(status.health.name, False, status.health.heard_at)
    if replica is None or status.party:  # a party waits for no guest
        return None
    room = replica.confirmed
    seats = awaited(replica.rules.game, room) if room.is_in_match else room.away
    absent = [
        _Absentee(player.name, player.presence is Presence.LEFT, replica.clock.when(player.absent_since))
        for player in (room.players[seat] for seat in seats)
    ]
    return min(absent, key=lambda each: (not each.has_left, each.since), default=None)


def gives_up_at(peer: Peer) -> int | None:
    absentee = _absentee(peer)
    return absentee.since + PATIENCE_US if absentee else None


def check_quit(peer: Peer) -> None:
    """Quitting a match that somebody else has already left counts as a failure, not as a choice."""
    replica, absentee = _replica(peer), _absentee(peer)
    if (
        replica
        and absentee
        and replica.confirmed.is_in_match
        and replica.seat != ONLOOKER
        and not replica.confirmed.practice
    ):
        raise absentee.problem


def is_done_unattended(peer: Peer, now: int) -> bool:
    """Whether a headless run is over. Raises `Abandoned` if its match will never be."""
    replica, absentee, status = _replica(peer), _absentee(peer), peer.endpoint.status()
    if status.winner is not None or status.host_has_left:
        return True
    # A guest waits even for somebody who has left, as the host may hand that seat to the computer.
    if absentee and ((absentee.has_left and status.is_host) or now >= absentee.since + PATIENCE_US):
        if status.is_host and replica and replica.confirmed.stage is Stage.OVER:
            return True
        raise absentee.problem
    return False


def winner_name(peer: Peer) -> str | None:
    replica = _replica(peer)
    winner = replica.rules.game.winner(replica.confirmed.state) if replica else None
    shown = None if replica is None or winner is None else replica.confirmed.players[winner].name
    status = peer.endpoint.status()
    return status.winner if status.party else status.winner or shown
