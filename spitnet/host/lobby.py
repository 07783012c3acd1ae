"""Who sits where between matches: the winner stays on, the line moves up, and the host makes changes.

This only moves people and computers between seats. The usher then makes the room match.
"""

from collections.abc import Collection
from typing import Any, Final

from msgspec.structs import replace

from spitnet.host.admission import can_play
from spitnet.host.people import People, Person
from spitnet.protocol.setup import Setup
from spitnet.rules.game import AnyGame
from spitnet.rules.room import VACANT, Player, Presence, Room, Stage
from spitnet.text.names import unique_name

# With somebody waiting, a result stays on show this long before the line moves.
RESULT_US: Final = 8_000_000
# Whoever is not ready after this long is passed over. A seat is also kept this long for somebody away.
READY_US: Final = 20_000_000


class Lobby:
    def __init__(self, people: People, setup: Setup) -> None:
        self.setup = setup
        self.due_at: int | None = None  # of the line's next move
        self._people = people
        self._follows_match = False  # only then is anybody hurried

    def set_timer(self, now: int, room: Room[Any]) -> None:
        is_needed = not room.is_in_match and bool(self._people.waiting())
        if room.stage is Stage.LOBBY:
            is_needed = (is_needed and self._follows_match) or bool(room.away)
        if not is_needed:
            self.due_at = None
        elif self.due_at is None:
            self.due_at = now + (RESULT_US if room.stage is Stage.OVER else READY_US)

    def is_ready_to_move(self, game: AnyGame, room: Room[Any]) -> bool:
        """At a result with somebody waiting: a seat is free already, or the winner wants to get on."""
        if room.stage is not Stage.OVER or not self._people.waiting():
            return False
        winner = room.players[game.winner(room.state) or 0]
        return (
            (winner.ready and winner.level is None)
            or bool(room.absent and not room.away)
            or all(player.ready for player in room.players)
        )

    def move_up(self, game: AnyGame, room: Room[Any]) -> None:
        """Makes room for those who are waiting: after a match, or when the time to get ready is up."""
        self.due_at = None
        if room.stage is Stage.OVER:
            self._follows_match = True
            going = self._losers(game, room)
        else:
            going = self._latecomers(room)
        for person in reversed(going):
            self.release(person, to_front=False)

    def _losers(self, game: AnyGame, room: Room[Any]) -> list[Person]:
        """The computer makes room first. Of people who did equally badly, the longest seated goes."""
        self._free_seats_of_leavers()
        seated, bots = self._people.seated(), self.setup.bots
        wanted = max(0, len(self._people.waiting()) + len(seated) + bots - len(room.players))
        self.setup = replace(self.setup, bots=max(0, bots - wanted))
        losers = [seat for seat in seated if seat != game.winner(room.state)]
        losers.sort(key=lambda seat: (game.placing(room.state, seat), seated[seat].seated_at))
        return [seated[seat] for seat in losers[: max(0, wanted - bots)]]

    def _latecomers(self, room: Room[Any]) -> list[Person]:
        """Those who are away make room first, and then the last to have sat down."""
        for seat in room.away:
            self.release(self._people.seated()[seat])
        late = [each for seat, each in self._people.seated().items() if not room.players[seat].ready]
        late = sorted((each for each in late if each.can_wait), key=lambda each: -each.seated_at)
        wanted = max(0, len(self._people.waiting()) - len(room.absent))
        return late[:wanted] if self._follows_match else []

    def release(self, person: Person, *, to_front: bool = True) -> None:
        """Takes somebody's seat. If they can't wait for another, that is the end of their visit."""
        self._people.unseat(person, to_front=to_front)
        person.has_left |= not person.can_wait

    def _free_seats_of_leavers(self) -> None:
        for person in self._people.seated().values():
            if person.has_left or not person.wants_seat:
                person.seat = None

    def blocker(self, game: AnyGame, setup: Setup) -> Person | None:
        """Somebody whom this would throw out, as their program can't play it or can't wait for a seat."""
        opening = game.opening(setup.options)
        staying = [person for person in self._people if not person.has_left]
        unable = (
            each
            for each in staying
            if each.hello and not can_play(each.hello, game.name, game.needs(opening))
        )
        must_sit = [person for person in staying if not person.can_wait]
        own = sum(person.seat is not None for person in self._people.local)
        return next(unable, None) or next(
            iter(must_sit[max(0, game.seats(opening) - setup.bots - own) :]), None
        )

    def change(self, setup: Setup, seats: int) -> None:
        """Those who are seated keep their order, and any for whom there is no room head the line."""
        self.setup, self._follows_match, self.due_at = setup, False, None
        self._free_seats_of_leavers()
        seated = [person for _, person in sorted(self._people.seated().items())]
        # The host and anybody who can't wait have first call on a seat, and then the last winner.
        first_come = sorted(
            seated, key=lambda each: (each.can_wait and not each.is_local, -each.standing.streak)
        )
        for person in reversed(first_come[seats - setup.bots :]):
            self.release(person)
        for seat, person in enumerate(person for person in seated if person.seat is not None):
            person.seat = seat

    def fill(self, now: int, seats: int) -> None:
        """Gives the line any free seat that is not the computer's."""
        self._free_seats_of_leavers()
        free = self._empty(seats)
        del free[len(free) - self.setup.bots :]
        for person in self._people.waiting()[: len(free)]:
            # A guest of the first release takes whoever is in seat 0 for its host, so it gets that last.
            seat = free[1] if free[0] == 0 and len(free) > 1 and not person.can_wait else free[0]
            person.seat, person.seated_at = free.pop(free.index(seat)), now

    def _empty(self, seats: int) -> list[int]:
        return [seat for seat in range(seats) if seat not in self._people.seated()]

    def players(self, seats: int, ready: Collection[str]) -> tuple[Player, ...]:
        players, empty = [VACANT] * seats, self._empty(seats)
        for seat, person in self._people.seated().items():
            presence = Presence.HERE if person.is_here else Presence.AWAY
            is_ready = person.name in ready and person.is_here
            players[seat] = Player(
                person.name,
                presence,
                person.level,
                person.address,
                is_ready,
                absent_since=person.away_since or 0,
            )
        names = [person.name for person in self._people]
        for seat in empty[len(empty) - self.setup.bots :]:
            names.append(unique_name(self.setup.bot_name, names))
            players[seat] = Player(names[-1], level=self.setup.level)
        return tuple(players)
