"""The changes that can be made to what is played."""

from collections.abc import Sequence
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from spitnet.host.table import Table
from spitnet.protocol.log import Setup
from spitnet.rules.game import LEVELS, AnyGame

SIZE: Final = "players"  # the option by which a game lets its table grow and shrink

Value = TypeVar("Value")


def cycled(values: Sequence[Value], current: Value, step: int) -> Value:
    return values[(values.index(current) + step) % len(values)] if current in values else values[0]


def choices(game: AnyGame) -> dict[str, list[Any]]:
    return {option.name: list(option.menu) for option in game.options if option.menu}


def party_options(game: AnyGame) -> dict[str, Any]:
    """Unless others are given."""
    return {option.name: option.at_party for option in game.options if option.at_party}


def for_party(setup: Setup, game: AnyGame) -> Setup:
    unsuited = {option.name for option in game.options if not option.suits_party}
    given = {name: value for name, value in setup.options.items() if value and name not in unsuited}
    return replace(setup, options=party_options(game) | given, bots=0)


class Setups:
    """For one table as it now is."""

    def __init__(self, table: Table, *, has_guests: bool) -> None:
        self._table, self._has_guests, self._setup = table, has_guests, table.gathering.setup
        people = table.gathering.people.values()
        self._wanting = sum(person.wants_seat and not person.has_left for person in people)

    def _seats(self, setup: Setup) -> int:
        game = self._table.games[setup.game]
        return game.seats(game.opening(setup.options))

    def settings(self) -> dict[str, tuple[Any, list[Any]]]:
        """Each one's value, and those that it may have."""
        setup, game = self._setup, self._table.games[self._setup.game]
        offered = {name: values for name, values in choices(game).items() if name != "bots"}
        if setup.is_locked:
            offered = {}
        elif self._table.gathering.party:
            offered = {
                option.name: [each for each in option.menu if each or not option.at_party]
                for option in game.options
                if option.suits_party
            }
        elif self._has_guests or SIZE in offered:
            # A table that can grow makes a seat for each computer player that is added.
            most = max(offered.get(SIZE, [self._seats(setup)]))
            offered["bots"] = list(range(most if self._has_guests else most - self._wanting + 1))
        offered["level"] = list(LEVELS) if setup.bots else []
        chosen = {**setup.options, "bots": setup.bots, "level": setup.level}
        return {name: (chosen.get(name, each[0]), each) for name, each in offered.items() if len(each) > 1}

    def next_game(self, step: int) -> Setup:
        """With a seat for everybody who wants one, if the game allows."""
        games = self._table.games
        changed = replace(self._setup, game=cycled(list(games), self._setup.game, step), options={}, bots=0)
        if self._table.gathering.party:
            return for_party(changed, games[changed.game])
        return self._resized(changed, self._wanting, 0)

    def stepped(self, name: str, step: int) -> Setup:
        setup, (was, values) = self._setup, self.settings()[name]
        value = cycled(values, was, step)
        if name == "level":
            return replace(setup, level=value)
        if name == "bots":
            # A computer player takes a free seat if there is one, and leaves its seat for a guest.
            is_in_place = self._has_guests and (
                value < setup.bots or self._table.policy.free_seats(self._table)
            )
            return self._resized(
                setup, self._seats(setup) + (0 if is_in_place else value - setup.bots), value
            )
        changed = replace(setup, options={**setup.options, name: value})
        return self._resized(changed, value, setup.bots) if name == SIZE else changed

    def for_those_present(self) -> Setup:
        table = self._table
        present = sum(
            person.wants_seat and table.is_here(person) for person in table.gathering.people.values()
        )
        setup = self._resized(self._setup, present + self._setup.bots, self._setup.bots)
        seats = self._seats(setup)
        return replace(setup, bots=min(seats - 1, max(setup.bots, seats - present)))

    def seats_everybody(self, setup: Setup) -> bool:
        """Who must have a seat, that is: at one keyboard there is no line."""
        return self._has_guests or self._seats(setup) >= self._wanting

    def _resized(self, setup: Setup, wanted: int, bots: int) -> Setup:
        """As near to that many seats as the game allows. With no network, the computer fills any to spare."""
        if sizes := choices(self._table.games[setup.game]).get(SIZE):
            setup = replace(setup, options={**setup.options, SIZE: max(min(sizes), min(wanted, max(sizes)))})
        seats = self._seats(setup)
        return replace(
            setup, bots=max(0, min(bots if self._has_guests else seats - self._wanting, seats - 1))
        )
