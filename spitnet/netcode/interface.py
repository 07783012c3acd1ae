"""What the netcode needs of a game's rules.

A *state* is frozen, plain data. A *view* is a state with the cards that one seat may not see masked.
It has the same type, so one `apply` serves both the host, which decides an action, and a seat, which
predicts it.
"""

from enum import StrEnum
from random import Random
from typing import Annotated, Final, Protocol, TypeVar

from msgspec import Meta

State = TypeVar("State")
Action = TypeVar("Action")
_Action = TypeVar("_Action", contravariant=True)

MAX_SEATS: Final = 6

# Decoding a message refuses any number outside these bounds.
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Micros = Annotated[int, Meta(ge=0, lt=2**53)]


class Rejection(StrEnum):
    """Why an action can't be applied. The first two are ways to lose a race."""

    STALE = "stale"  # the card that it was to land on has been covered
    FINISHED = "finished"  # somebody went out first
    NOT_NOW = "not_now"
    ILLEGAL = "illegal"
    PAUSED = "paused"


class ReplicaRules(Protocol[State, _Action]):
    def apply(self, state: State, seat: int, action: _Action, /) -> State | Rejection: ...

    def epoch(self, state: State, /) -> int:
        """Numbers a stretch of unbroken play. When it changes, whatever is still in flight is void."""

    def outlives_epoch(self, predicted: State, seat: int, action: _Action, /) -> bool:
        """Whether an unanswered action is an exception to that, and is to be proposed again."""


class ArbiterRules(ReplicaRules[State, _Action], Protocol):
    def seats(self, state: State, /) -> int: ...

    def contenders(self, state: State, /) -> tuple[int, ...]:
        """The seats whose actions could race each other now."""

    def due(self, state: State, /) -> int | None:
        """How long until the game takes a step of its own, such as a deal. None if it awaits the players."""

    def advance(self, state: State, rng: Random, /) -> State:
        """That step. Only the host takes it, so chance is never predicted."""
