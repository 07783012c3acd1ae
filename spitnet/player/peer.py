"""One process's whole pure core: an end of the link, with a person or a bot behind each of its replicas."""

from collections.abc import Mapping
from random import Random
from typing import Any

from spitnet.player.bot import Bot
from spitnet.player.catalogue import KITS
from spitnet.player.controls import Controls, KeyboardPlace, Kit
from spitnet.player.keymap import Keymap
from spitnet.protocol.endpoint import Endpoint, Outgoing
from spitnet.protocol.writes import Write
from spitnet.rules.room import RoomReplica


class Seat:
    def __init__(self, replica: RoomReplica[Any, Any], controls: Controls | None, bot: Bot | None) -> None:
        self.replica, self.controls, self.bot = replica, controls, bot
        self._noticed = 0

    def look(self, now: int) -> None:
        if self._noticed != self.replica.changes:
            self._noticed = self.replica.changes
            if self.controls:
                self.controls.observe(now)
            if self.bot:
                self.bot.observe(now)


class Peer:
    def __init__(
        self,
        endpoint: Endpoint,
        keymap: Keymap | None,
        rng: Random,
        speed: float = 1,
        kits: Mapping[str, Kit] = KITS,
    ) -> None:
        """Without a keymap there is no screen, and so no controls."""
        self.endpoint, self.keymap = endpoint, keymap
        self.seats: dict[int, Seat] = {}
        self._rng, self._speed, self._kits = rng, speed, kits

    @property
    def own(self) -> list[Seat]:
        return [self.seats[number] for number in self.endpoint.own if number in self.seats]

    def decide(self, now: int) -> list[Write]:
        self.look(now)
        for seat in self.seats.values():
            if seat.bot and seat.bot.acts_at is not None and seat.bot.acts_at <= now:
                seat.bot.act(now)
        return self.endpoint.decide(now)

    def publish(self, now: int) -> Outgoing:
        outgoing = self.endpoint.publish(now)
        self.look(now)
        return outgoing

    def look(self, now: int) -> None:
        """Lets every person and bot here see what has changed."""
        replicas = self.endpoint.replicas
        for number, replica in replicas.items():
            if number not in self.seats or self.seats[number].replica is not replica:
                self.seats[number] = self._sit(replica)
            self.seats[number].look(now)
        if len(self.seats) != len(replicas):
            self.seats = {number: self.seats[number] for number in replicas}

    def _sit(self, replica: RoomReplica[Any, Any]) -> Seat:
        kit, own = self._kits[replica.rules.game.name], self.endpoint.own
        is_own = replica.seat in own
        controls = bot = None
        if self.keymap and is_own:
            controls = kit.controls(
                replica, KeyboardPlace(self.keymap, own.index(replica.seat), len(own) > 1)
            )
        if level := replica.confirmed.players[replica.seat].level:
            # An opponent is always game for a rematch; a stand-in for this machine's player is not.
            bot = Bot(replica, level, kit.pace, self._rng, self._speed, plays_on=not is_own)
        return Seat(replica, controls, bot)

    def deadline(self) -> int | None:
        soonest = self.endpoint.deadline()
        for seat in self.seats.values():
            if seat.bot and (at := seat.bot.acts_at) is not None and (soonest is None or at < soonest):
                soonest = at
        return soonest
