"""When to stop waiting for an absent player, and whose doing an unfinished match is."""

from typing import Any, Final

from spitnet.player.guest import Guest
from spitnet.protocol.endpoint import HOST_SEAT, Endpoint
from spitnet.rules.room import Presence, RoomReplica, Stage
from spitnet.text.problem import Problem

# How long a peer with nobody at its keyboard waits for somebody to come back.
PATIENCE_US: Final = 120_000_000


class Abandoned(Problem):
    """The other side is why the match has no endpoint."""


def _replica(endpoint: Endpoint) -> RoomReplica[Any, Any] | None:
    return endpoint.replicas.get(endpoint.own[0]) if endpoint.own else None


def _absentee(endpoint: Endpoint) -> tuple[str, Presence, int] | None:
    """Who is being waited for, and since when by this machine's clock."""
    if (replica := _replica(endpoint)) is None:
        return None
    players, health = replica.confirmed.players, endpoint.health()
    if health and not health.is_up:
        return players[health.seat].name, Presence.AWAY, health.heard_at
    absent = [player for player in players if player.presence in (Presence.AWAY, Presence.LEFT)]
    if replica.confirmed.stage is Stage.OVER:
        absent = [player for player in absent if player.presence is Presence.AWAY]
    first = min(
        absent, key=lambda player: (player.presence is not Presence.LEFT, player.absent_since), default=None
    )
    return None if first is None else (first.name, first.presence, replica.clock.when(first.absent_since))


def gives_up_at(endpoint: Endpoint) -> int | None:
    absentee = _absentee(endpoint)
    return None if absentee is None else absentee[2] + PATIENCE_US


def check_quit(endpoint: Endpoint) -> None:
    """Leaving a match that somebody else has already left is not a chosen endpoint."""
    replica, absentee = _replica(endpoint), _absentee(endpoint)
    if replica and absentee and replica.confirmed.stage not in (Stage.LOBBY, Stage.OVER):
        raise _abandoned(absentee)


def is_done_unattended(endpoint: Endpoint, now: int) -> bool:
    replica, absentee = _replica(endpoint), _absentee(endpoint)
    is_over = replica is not None and replica.confirmed.stage is Stage.OVER
    # A guest leaves it to the host, who may hand the seat to the computer.
    is_hopeless = absentee is not None and absentee[1] is Presence.LEFT and HOST_SEAT in endpoint.own
    if absentee and (is_hopeless or now >= absentee[2] + PATIENCE_US):
        if not (is_over and endpoint.record):
            raise _abandoned(absentee)
        return True
    if isinstance(endpoint, Guest) and (endpoint.host_has_left or endpoint.has_lost_seat):
        return True
    return endpoint.record is not None and endpoint.is_settled


def winner_name(endpoint: Endpoint) -> str | None:
    replica = _replica(endpoint)
    winner = replica.rules.game.winner(replica.confirmed.state) if replica else None
    return None if replica is None or winner is None else replica.confirmed.players[winner].name


def _abandoned(absentee: tuple[str, Presence, int]) -> Abandoned:
    return Abandoned("table.left" if absentee[1] is Presence.LEFT else "table.gone", name=absentee[0])
