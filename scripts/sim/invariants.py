"""What must hold after every step. Each check is written apart from the code that it checks."""

from sim.world import Machine, World
from spitnet.games.registry import GAMES, plugin
from spitnet.protocol.record import read_record
from spitnet.rules import room as room_rules


class Broken(Exception):
    pass


def require(condition: object, failure: str) -> None:
    if not condition:
        raise Broken(failure)


class Inspector:
    def __init__(self, world: World) -> None:
        self._world = world
        self._looked_at: dict[object, object] = {}
        self._stamps: dict[object, int] = {}
        self._is_compared = True
        world.after_step = self._after_step

    def _after_step(self, machine: Machine) -> None:
        world = self._world
        for match in world.table.matches.values() if machine is world.host else ():
            if self._looked_at.get(match) is not (state := match.room.state):
                self._looked_at[match] = state
                require(
                    plugin(match.game.name).invariants.has_every_card_once(state), "a card was lost or made"
                )
            require(match.arbiter.last_decided >= self._stamps.get(match, 0), "a stamp fell")
            self._stamps[match] = match.arbiter.last_decided
        for seat in machine.peer.players.seats.values():
            if self._looked_at.get(seat) is not (replica := seat.replica).shown:
                self._looked_at[seat], self._is_compared = replica.shown, False
                require(
                    plugin(seat.game.name).invariants.keeps_secrets(replica.confirmed.state, replica.seat),
                    "a seat knows a hidden card",
                )
        if not self._is_compared and not world.in_flight and self._is_quiet():
            self._is_compared = True
            self._compare_screens()

    def _is_quiet(self) -> bool:
        world = self._world
        return (
            not any(match.arbiter.is_holding or match.room.absent for match in world.table.every_match)
            and world.endpoint.broadcast.batches_at is None
            and not world.table.has_changed
            and len(world.connections) == len(world.guests)
            and all(connection.is_open for connection in world.connections.values())
            and all(machine.is_running for machine in world.machines)
            and all(
                (health := guest.peer.endpoint.status().health) and health.is_up for guest in world.guests
            )
        )

    def _compare_screens(self) -> None:
        matches = {match.id: match for match in self._world.table.every_match}
        for machine in self._world.machines:
            for (match, number), seat in machine.peer.players.seats.items():
                require(match in matches, f"seat {number} is in a match that has gone")
                truth = room_rules.view(seat.game, matches[match].room, number)
                require(
                    seat.replica.shown == truth, f"seat {number}'s screen differs from the arbiter's table"
                )

    def check_the_end(self) -> None:
        world = self._world
        require(world.room.stage is room_rules.Stage.OVER, "the match never ended")
        record = read_record(bytes(world.journal), GAMES, "journal")
        require(record.state == world.room.state, "the record tells another story")
        stamps = [step.stamp for step in record.steps if step.action is not None]
        require(stamps == sorted(stamps), "a stamp fell")
        for machine in world.machines:
            require(machine.record == bytes(world.journal), "somebody lacks the whole record")
            for replica in (seat.replica for seat in machine.peer.players.seats.values()):
                require(
                    world.game.winner(replica.shown.state) == record.winner, "the screens name two winners"
                )
