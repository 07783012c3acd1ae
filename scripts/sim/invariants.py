"""What must hold after every step. Each check is written apart from the code that it checks."""

from typing import Any, Final

from sim.world import Machine, World
from spitnet.games.mudpig import state as pig
from spitnet.games.registry import GAMES
from spitnet.games.spit import state as spit
from spitnet.games.spit.cards import DECK
from spitnet.protocol.record import read_record
from spitnet.rules import room as room_rules
from spitnet.rules.game import HIDDEN

_WHOLE_DECK: Final = frozenset(DECK)
_ONLY_BACKS: Final = frozenset({HIDDEN, None})


class Broken(Exception):
    pass


def require(condition: object, failure: str) -> None:
    if not condition:
        raise Broken(failure)


def has_every_card_once(state: Any) -> bool:
    if isinstance(state, spit.SpitState):
        cards = spit.all_cards(state)
        return len(cards) == len(DECK) and set(cards) == _WHOLE_DECK
    return state.phase is pig.Phase.NEW or all(
        sorted(filter(None, held.hand + held.deck + held.gone)) == sorted(pig.DECK) for held in state.holdings
    )


def keeps_secrets(view: Any, seat: int) -> bool:
    secret: list[str | None] = []
    if isinstance(view, spit.SpitState):
        for side in view.sides:
            secret += side.stock + side.centre[:-1]
            for pile in side.layout:
                secret += pile.down
    else:
        for owner, held in enumerate(view.holdings):
            secret += held.deck + held.gone + (() if owner == seat else held.hand)
        secret += [line.card for line in view.log if line.what != "play" and line.seat != seat]
    return _ONLY_BACKS.issuperset(secret)


class Inspector:
    def __init__(self, world: World) -> None:
        self._world = world
        self._state: object = None
        self._looked_at: dict[object, object] = {}
        self._stamps: dict[object, int] = {}
        self._is_compared = True
        world.after_step = self._after_step

    def _after_step(self, machine: Machine) -> None:
        world = self._world
        if machine is world.host and world.room.state is not self._state:
            self._state = world.room.state
            require(has_every_card_once(self._state), "a card was lost or made")
        if machine is world.host:
            arbiter = world.table.match.arbiter
            require(arbiter.last_decided >= self._stamps.get(arbiter, 0), "a stamp fell")
            self._stamps[arbiter] = arbiter.last_decided
        for seat in machine.peer.players.seats.values():
            if self._looked_at.get(seat) is not (replica := seat.replica).shown:
                self._looked_at[seat], self._is_compared = replica.shown, False
                require(keeps_secrets(replica.confirmed.state, replica.seat), "a seat knows a hidden card")
        if not self._is_compared and not world.in_flight and self._is_quiet():
            self._is_compared = True
            self._compare_screens()

    def _is_quiet(self) -> bool:
        world = self._world
        return (
            not world.table.match.arbiter.is_holding
            and not world.room.absent
            and len(world.connections) == len(world.guests)
            and all(connection.is_open for connection in world.connections.values())
            and all(machine.is_running for machine in world.machines)
            and all(
                (health := guest.peer.endpoint.status().health) and health.is_up for guest in world.guests
            )
        )

    def _compare_screens(self) -> None:
        world = self._world
        for machine in world.machines:
            for replica in (seat.replica for seat in machine.peer.players.seats.values()):
                truth = room_rules.view(world.game, world.room, replica.seat)
                require(
                    replica.shown == truth, f"seat {replica.seat}'s screen differs from the arbiter's table"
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
