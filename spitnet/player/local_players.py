"""The seats that are played on this machine: its people, and the computer in any of its matches."""

from collections.abc import Callable
from random import Random
from typing import Any

from spitnet.netcode.messages import Event
from spitnet.player.controls import AnyInput
from spitnet.player.keymap import Keymap
from spitnet.player.seat import Seat
from spitnet.player.view_model import KeyboardPlace
from spitnet.protocol.endpoint import Endpoint, ToSeat
from spitnet.rules.game import ONLOOKER

AnySeat = Seat[Any, Any, Any]


class LocalPlayers:
    def __init__(
        self,
        endpoint: Endpoint,
        input_of: Callable[[str], AnyInput],
        keymap: Keymap | None,
        rng: Random,
        speed: float = 1,
    ) -> None:
        """Without a keymap there is no keyboard and no screen."""
        self.keymap = keymap
        self.seats: dict[tuple[bytes, int], AnySeat] = {}  # by match and number
        self._endpoint, self._input_of, self._rng, self._speed = endpoint, input_of, rng, speed

    @property
    def own(self) -> list[AnySeat]:
        """Those of the people at this screen."""
        return [seat for number in self._endpoint.own if (seat := self.shown(number))]

    def shown(self, number: int) -> AnySeat | None:
        """A seat of the match that is on the screen."""
        return self.seats.get((self._endpoint.match or b"", number))

    def deliver(self, now: int, delivery: ToSeat) -> None:
        number, message = delivery.seat, delivery.message
        if seat := self.seats.get((delivery.match, number)):
            seat.receive(now, message)
        elif isinstance(message, Event):
            seat = self.seats[delivery.match, number] = self._new_seat(now, delivery, message)
        if (
            seat
            and not seat.bot
            and number != ONLOOKER
            and (level := seat.replica.confirmed.players[number].level)
        ):
            seat.add_bot(level, self._rng, self._speed)

    def _new_seat(self, now: int, delivery: ToSeat, first: Event[Any]) -> AnySeat:
        number, game, own = delivery.seat, delivery.game, self._endpoint.own
        place = None
        if self.keymap and delivery.match == self._endpoint.match and number in own:
            place = KeyboardPlace(self.keymap, own.index(number), is_shared=len(own) > 1)
        return Seat(game, self._input_of(game.name), number, now, first, place)

    def observe(self, now: int) -> None:
        for seat in self.seats.values():
            seat.observe(now)
