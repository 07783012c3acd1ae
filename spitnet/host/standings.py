"""Each person's score and rank, worked out from the results."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Final

from msgspec import Struct, field
from msgspec.structs import replace

from spitnet.protocol.log import Person, Result
from spitnet.protocol.messages import Standing

NO_SCORE: Final = Standing()


class History(Struct):
    """One person's."""

    last: Result | None = None
    met: set[int] = field(default_factory=set)
    beaten: list[int] = field(default_factory=list)  # once for each win over them
    gave_up: set[int] = field(default_factory=set)  # those who have resigned or forfeited to this person
    longest_streak: int = 0


class Standings:
    def __init__(self, *, is_party: bool = False) -> None:
        self.histories = defaultdict[int, History](History)
        self.closest_race: tuple[int, int, int] | None = None
        self._is_party = is_party
        self._by_id: dict[int, Standing] = {}
        self._ranks: dict[int, int] = {}  # until the next result

    def of(self, person: Person) -> Standing:
        return self._by_id.get(person.id) or (NO_SCORE if self._is_party else person.earlier)

    def count(self, result: Result, people: Mapping[int, Person]) -> None:
        reactions, self._ranks = dict(result.reactions_ms), {}
        players = [each for each in (result.won, *result.lost) if each is not None]
        self.closest_race = min(filter(None, [self.closest_race, result.closest_race]), default=None)
        for person in (people[each] for each in players if each in people):
            was, history = self.of(person), self.histories[person.id]
            history.last = result
            history.met.update(players)
            if person.id != result.won:
                was = replace(was, losses=was.losses + 1, streak=0)
            # At a party, or a second tab could feed somebody wins.
            elif not (self._is_party and set(result.lost) <= history.gave_up.intersection(result.gave_up)):
                was = replace(was, wins=was.wins + 1, streak=was.streak + 1)
                history.beaten += result.lost
                history.gave_up.update(result.gave_up)
                history.longest_streak = max(history.longest_streak, was.streak)
            self._by_id[person.id] = replace(
                was,
                best_reaction_ms=min(
                    filter(None, [was.best_reaction_ms, reactions.get(person.id)]), default=None
                ),
                last_places=was.last_places + (person.id in result.last),
            )

    def ranks(self, people: Sequence[Person]) -> dict[int, int]:
        """By id, the best first: by wins, then fewer losses, then the wins of those whom they beat."""
        if self._ranks.keys() == {person.id for person in people}:
            return self._ranks
        wins = {person: standing.wins for person, standing in self._by_id.items()}

        def merit(person: Person) -> tuple[int, ...]:
            standing, beaten = self.of(person), self.histories[person.id].beaten
            has_not_played = not (standing.wins or standing.losses)
            return has_not_played, -standing.wins, standing.losses, -sum(wins.get(each, 0) for each in beaten)

        firsts: dict[tuple[int, ...], int] = {}
        ordered = sorted((merit(person), person.id) for person in people)
        self._ranks = {
            person: firsts.setdefault(its, place) for place, (its, person) in enumerate(ordered, start=1)
        }
        return self._ranks
