"""One process's whole pure core: an end of the link, with a person or a bot behind each of its replicas."""

from collections.abc import Mapping
from random import Random

from spitnet.netcode.replica import Replica
from spitnet.player.bot import Bot
from spitnet.player.catalogue import KITS
from spitnet.player.controls import Controls, Kit, Place
from spitnet.player.keymap import Keymap
from spitnet.protocol.endpoint import End, Outgoing
from spitnet.protocol.writes import Keeping


class Seat:
    def __init__(self, replica: Replica, controls: Controls | None, bot: Bot | None) -> None:
        self.replica, self.controls, self.bot = replica, controls, bot
        self._noticed = 0

    def look(self, now: int) -> None:
        if self._noticed != self.replica.changes:
            self._noticed = self.replica.changes
            if self.controls:
                self.controls.notice(now)
            if self.bot:
                self.bot.notice(now)


class Peer:
    def __init__(
        self, end: End, keymap: Keymap | None, rng: Random, speed: float = 1, kits: Mapping[str, Kit] = KITS
    ) -> None:
        """Without a keymap there is no screen, and so no controls."""
        self.end, self.keymap = end, keymap
        self.seats: dict[int, Seat] = {}
        self._rng, self._speed, self._kits = rng, speed, kits

    @property
    def own(self) -> list[Seat]:
        return [self.seats[number] for number in self.end.own if number in self.seats]

    def decide(self, now: int) -> list[Keeping]:
        self.look(now)
        for seat in self.seats.values():
            if seat.bot and seat.bot.acts_at is not None and seat.bot.acts_at <= now:
                seat.bot.act(now)
        return self.end.decide(now)

    def publish(self, now: int) -> Outgoing:
        outgoing = self.end.publish(now)
        self.look(now)
        return outgoing

    def look(self, now: int) -> None:
        """Lets every person and bot here see what has changed."""
        replicas = self.end.replicas
        for number, replica in replicas.items():
            if number not in self.seats or self.seats[number].replica is not replica:
                self.seats[number] = self._sit(replica)
            self.seats[number].look(now)
        if len(self.seats) != len(replicas):
            self.seats = {number: self.seats[number] for number in replicas}

    def _sit(self, replica: Replica) -> Seat:
        kit, own = self._kits[replica.game.name], self.end.own
        is_own = replica.seat in own
        controls = bot = None
        if self.keymap and is_own:
            controls = kit.controls(replica, Place(self.keymap, own.index(replica.seat), len(own) > 1))
        if level := replica.confirmed.players[replica.seat].level:
            # An opponent is always game for a rematch; a stand-in for this machine's player is not.
            bot = Bot(replica, level, kit.pace, self._rng, self._speed, plays_on=not is_own)
        return Seat(replica, controls, bot)

    def deadline(self) -> int | None:
        soonest = self.end.deadline()
        for seat in self.seats.values():
            if seat.bot and (at := seat.bot.acts_at) is not None and (soonest is None or at < soonest):
                soonest = at
        return soonest
