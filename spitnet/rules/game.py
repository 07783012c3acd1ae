"""What the engine knows of a game's rules. A game fills in one `Game`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Final, Generic

from msgspec import Struct, field

from spitnet.netcode.interface import Action, Rejection, State
from spitnet.rules.handicap import Handicap
from spitnet.rules.options import Option

LEVELS: Final = (1, 2, 3, 4, 5)
# Stands for any card that a seat may not see.
HIDDEN: Final = "?"
# The view for this seat shows only what is public.
ONLOOKER: Final = -1

Options = Mapping[str, Any]
Figures = dict[str, int | None]
Bests = Mapping[str, Callable[[Iterable[int]], int]]


class Step(Struct, Generic[State, Action], frozen=True):
    """One step of a recorded match: a move, a rejected move, or (with no action) the game's own."""

    before: State
    after: State
    at: int
    seat: int = ONLOOKER
    action: Action | None = None
    stamp: int = 0
    rejection: str | None = None
    rival: int | None = None
    margin_us: int | None = None
    resumed: bool = False  # the time since the step before was a pause


class Lapse(Struct, Generic[Action], frozen=True):
    """A moment for a player to learn from: a slow move, or a fumble."""

    after_steps: int
    seat: int
    move: Action | None  # that was there to be made
    took_us: int | None = None  # None for a fumble


class Review(Struct, Generic[Action], frozen=True):
    """A kind of move that one player was slow at. The times are medians."""

    kind: str
    seat: int
    took_us: int
    usual_us: int  # for their other moves
    lapses: tuple[Lapse[Action], ...]  # every move of that kind

    @property
    def lost_us(self) -> int:
        return (self.took_us - self.usual_us) * len(self.lapses)


class Handicapping(Struct, Generic[State, Action], frozen=True):
    of: Callable[[State], Handicap | None]
    given: Callable[[State, Handicap | None], State]  # to an opening
    is_lopsided: Callable[[Sequence[Step[State, Action]]], bool]  # a finished match


class Game(Struct, Generic[State, Action], frozen=True, eq=False):
    name: str
    is_real_time: bool  # as against turn by turn
    state_type: type[State]
    action_type: Any  # a struct, or a union of them
    # The state before the deal, for the options that were given.
    opening: Callable[[Options], State]
    seats: Callable[[State], int]

    # These four are as `netcode.interface` describes them.
    apply: Callable[[State, int, Action], State | Rejection]
    due: Callable[[State], int | None]
    advance: Callable[[State, Random], State]
    contenders: Callable[[State], tuple[int, ...]]

    view: Callable[[State, int], State]  # masks what a seat may not see
    winner: Callable[[State], int | None]
    conceded: Callable[[State, int], State]  # ended at once, with that seat as the winner
    # Whether a state from a peer or a file is one that the rules could reach.
    is_possible: Callable[[State], bool]

    # The computer's next move in a view, for a seat and a level. None if it has nothing to do.
    strategy: Callable[[State, int, int, Random], Action | None]
    # For `replay --json`: the extra keys of the first line, and the lines for one step.
    headline: Callable[[State], dict[str, object]]
    report: Callable[[Step[State, Action]], Iterable[dict[str, object]]]
    # One seat's figures over a match, for the result screen and the statistics.
    tally: Callable[[Sequence[Step[State, Action]], int], Figures]
    # How far a seat has to go, and how far that is at the deal. It is public.
    to_go: Callable[[State, int], tuple[int, int]]
    options: Sequence[Option] = ()
    # The figures that have a personal best, each with `min` or `max` for which way is better.
    bests: Bests = field(default_factory=dict)
    # Those of them that say too little of the player to be praised. They are only in the JSON.
    unpraised: frozenset[str] = frozenset()
    lapses: Callable[[Sequence[Step[State, Action]], int], list[Lapse[Action]]] | None = None
    review: Callable[[Sequence[Step[State, Action]], int], Review[Action] | None] = lambda steps, seat: None
    # How well a seat did, to rank the losers of a match: more is better.
    placing: Callable[[State, int], tuple[int, ...]] = lambda state, seat: ()
    # For a game that names its last-placed. The standings then count that, in place of reactions.
    last_placed: Callable[[State], list[int]] | None = None
    handicapping: Handicapping[State, Action] | None = None
    # Whether a move that changed the state got the match anywhere. Only such a move restarts its clock.
    is_useful: Callable[[State, int, Action], bool] = lambda before, seat, move: True

    def handicap(self, state: State) -> Handicap | None:
        return self.handicapping.of(state) if self.handicapping else None

    def is_handicapped(self, state: State) -> bool:
        return any((self.handicap(state) or Handicap()).steps)


AnyGame = Game[Any, Any]
