"""Matches against the computer for those who are waiting. They are in no log, and have no record or clock."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from spitnet.host.match import MATCH_ID_BYTES, Match
from spitnet.netcode.arbiter import Arbiter
from spitnet.rules.game import AnyGame
from spitnet.rules.room import HostRoomRules, Player, Room, Stage

SEAT = 0


class Practice:
    def __init__(self, rng: Random, speed: float) -> None:
        """`rng` is not the table's own, or practice would show the deals that a seed has in store."""
        self.matches: dict[int, Match] = {}  # by person
        self._rng, self._speed = rng, speed
        self._taught: set[tuple[int, str]] = set()

    def start(
        self,
        now: int,
        person: int,
        game: AnyGame,
        opening: object,
        players: list[Player],
        *,
        is_local: bool,
        is_held: bool,
    ) -> None:
        """A lesson starts in its lobby, where the game is explained."""
        is_lesson = (person, game.name) not in self._taught
        ready = (replace(player, ready=seat != SEAT or not is_lesson) for seat, player in enumerate(players))
        room = Room(Stage.LOBBY, self._rng.getrandbits(30), tuple(ready), opening, is_held=is_held)
        room = replace(room, practice="lesson" if is_lesson else "free")
        own = {SEAT} if is_local else set()
        local = own.union(range(SEAT + 1, len(players)))
        arbiter = Arbiter(HostRoomRules(game), room, local, self._rng, self._speed)
        self.matches[person] = Match(now, self._rng.randbytes(MATCH_ID_BYTES), game, arbiter, own, None)

    def stop(self, person: int) -> None:
        self.matches.pop(person, None)

    def review(self, now: int, is_needed: Callable[[int], bool]) -> None:
        """Whoever is needed for a real match gets a countdown, and then their practice is gone."""
        for person, match in list(self.matches.items()):
            if match.room.stage is Stage.OVER:
                self._taught.add((person, match.game.name))
            if match.room.practice == "ending":
                if match.room.stage is not Stage.RESUMING:
                    self.stop(person)
            elif is_needed(person):
                match.interrupt(now, practice="ending", stage=Stage.RESUMING, paused_by=None, is_held=False)
