"""Each person's score, worked out from the results."""

from collections.abc import Mapping

from spitnet.protocol.log import Person, Result
from spitnet.protocol.messages import Standing


class Standings:
    def __init__(self) -> None:
        self._by_id: dict[int, Standing] = {}

    def of(self, person: Person) -> Standing:
        return self._by_id.get(person.id, person.earlier)

    def count(self, result: Result, people: Mapping[int, Person]) -> None:
        reactions = dict(result.reactions_ms)
        for person in (
            people[each] for each in (result.won, *result.lost) if each is not None and each in people
        ):
            was, has_won = self.of(person), person.id == result.won
            self._by_id[person.id] = Standing(
                was.wins + has_won,
                was.losses + (not has_won),
                was.streak + 1 if has_won else 0,
                min(filter(None, [was.best_reaction_ms, reactions.get(person.id)]), default=None),
                was.last_places + (person.id in result.last),
            )
