"""The seats that are played on this machine: its people, and its computer opponents."""

from collections.abc import Callable
from random import Random
from typing import Any

from spitnet.netcode.messages import Event
from spitnet.player.controls import AnyInput
from spitnet.player.keymap import Keymap
from spitnet.player.seat import Seat
from spitnet.player.view_model import KeyboardPlace
from spitnet.protocol.endpoint import ToSeat
from spitnet.rules.game import ONLOOKER

AnySeat = Seat[Any, Any, Any]


class LocalPlayers:
    def __init__(
        self, input_of: Callable[[str], AnyInput], keymap: Keymap | None, rng: Random, speed: float = 1
    ) -> None:
        """Without a keymap there is no keyboard and no screen."""
        self.keymap = keymap
        self.seats: dict[int, AnySeat] = {}
        self._input_of, self._rng, self._speed = input_of, rng, speed

    def deliver(self, now: int, delivery: ToSeat, own: tuple[int, ...]) -> None:
        number, message = delivery.seat, delivery.message
        if seat := self.seats.get(number):
            seat.receive(now, message)
        elif isinstance(message, Event):
            seat = self.seats[number] = self._new_seat(now, delivery, message, own)
        if (
            seat
            and not seat.bot
            and number != ONLOOKER
            and (level := seat.replica.confirmed.players[number].level)
        ):
            # An opponent always takes a rematch. A bot in this machine's own seat plays one match.
            seat.add_bot(level, self._rng, self._speed, plays_on=number not in own)

    def _new_seat(self, now: int, delivery: ToSeat, first: Event[Any], own: tuple[int, ...]) -> AnySeat:
        number, game = delivery.seat, delivery.game
        place = None
        if self.keymap and number in own:
            place = KeyboardPlace(self.keymap, own.index(number), is_shared=len(own) > 1)
        return Seat(game, self._input_of(game.name), number, now, first, place)

    def at(self, numbers: tuple[int, ...]) -> list[AnySeat]:
        return [self.seats[number] for number in numbers if number in self.seats]

    def observe(self, now: int) -> None:
        for seat in self.seats.values():
            seat.observe(now)
