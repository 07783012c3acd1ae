"""When to stop waiting for an absent player, and whose doing an unfinished match is."""

from typing import Final

from spitnet.netcode.replica import Replica
from spitnet.player.guest import Guest
from spitnet.protocol.endpoint import HOST_SEAT, End
from spitnet.rules.room import Presence, Stage
from spitnet.text.problem import Problem

# How long a peer with nobody at its keyboard waits for somebody to come back.
PATIENCE_US: Final = 120_000_000


class Abandoned(Problem):
    """The other side is why the match has no end."""


def _replica(end: End) -> Replica | None:
    return end.replicas.get(end.own[0]) if end.own else None


def _absentee(end: End) -> tuple[str, Presence, int] | None:
    """Who is being waited for, and since when by this machine's clock."""
    if (replica := _replica(end)) is None:
        return None
    players, health = replica.confirmed.players, end.health()
    if health and not health.is_up:
        return players[health.seat].name, Presence.AWAY, health.heard_at
    absent = [player for player in players if player.presence in (Presence.AWAY, Presence.LEFT)]
    if replica.confirmed.stage is Stage.OVER:
        absent = [player for player in absent if player.presence is Presence.AWAY]
    first = min(
        absent, key=lambda player: (player.presence is not Presence.LEFT, player.absent_since), default=None
    )
    return None if first is None else (first.name, first.presence, replica.clock.when(first.absent_since))


def gives_up_at(end: End) -> int | None:
    absentee = _absentee(end)
    return None if absentee is None else absentee[2] + PATIENCE_US


def check_quit(end: End) -> None:
    """Leaving a match that somebody else has already left is not a chosen end."""
    replica, absentee = _replica(end), _absentee(end)
    if replica and absentee and replica.confirmed.stage not in (Stage.LOBBY, Stage.OVER):
        raise _abandoned(absentee)


def is_done_unattended(end: End, now: int) -> bool:
    replica, absentee = _replica(end), _absentee(end)
    is_over = replica is not None and replica.confirmed.stage is Stage.OVER
    # A guest leaves it to the host, who may hand the seat to the computer.
    is_hopeless = absentee is not None and absentee[1] is Presence.LEFT and HOST_SEAT in end.own
    if absentee and (is_hopeless or now >= absentee[2] + PATIENCE_US):
        if not (is_over and end.record):
            raise _abandoned(absentee)
        return True
    if isinstance(end, Guest) and (end.host_has_left or end.has_lost_seat):
        return True
    return end.record is not None and end.is_settled


def winner_name(end: End) -> str | None:
    replica = _replica(end)
    winner = replica.game.winner(replica.confirmed.game) if replica else None
    return None if replica is None or winner is None else replica.confirmed.players[winner].name


def _abandoned(absentee: tuple[str, Presence, int]) -> Abandoned:
    return Abandoned("table.left" if absentee[1] is Presence.LEFT else "table.gone", name=absentee[0])
