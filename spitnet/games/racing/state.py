"""What the state of every racing game has, and the actions that they all take."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Final, Self, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from spitnet.games.racing.cards import DECK, Card, Cards
from spitnet.games.racing.reach import Fits, fits
from spitnet.netcode.interface import Count
from spitnet.rules.game import HIDDEN
from spitnet.rules.handicap import Handicap

PILES: Final = 5
# Centre piles can't be counted: they look alike within this many cards.
CARDS_PER_THICKNESS: Final = 6
# By length: what a view has in place of face-down cards.
BACKS: Final = tuple((HIDDEN,) * count for count in range(len(DECK) + 1))

PileNumber = Annotated[int, Meta(ge=0, lt=PILES)]
ZeroOrOne = Annotated[int, Meta(ge=0, le=1)]


class CardMove(Struct, frozen=True, tag_field="kind"):
    round: Count
    pile: PileNumber
    card: Card
    to: PileNumber
    onto: Card | None


class Play(CardMove, frozen=True, tag="play"):
    """Names what it expects on top of the centre pile, so that a lost race is plain to see."""

    to: ZeroOrOne
    onto: Card


class Ready(Struct, frozen=True, tag="ready", tag_field="kind"):
    pass


class Fumble(Struct, frozen=True, tag="fumble", tag_field="kind"):
    """Moves no card. It is proposed so that the record, and so both result screens, can count it."""


class Phase(StrEnum):
    NEW = "new"  # each stock holds all of a player's cards
    READY = "ready"
    RACE = "race"
    STUCK = "stuck"
    ENDED = "ended"
    CHOOSE = "choose"
    WAIT = "wait"  # for the signal to slap
    SLAP = "slap"
    OVER = "over"


class RacingSide(Struct, frozen=True, omit_defaults=True, kw_only=True):
    stock: Cards  # top card first
    centre: Cards  # bottom card first
    ready: bool = False
    last: CardMove | None = None  # since the last spit

    @property
    def cards(self) -> Sequence[Card | None]:
        """The one that each pile key would play."""
        raise NotImplementedError

    @property
    def to_go(self) -> int:
        raise NotImplementedError

    def after(self, play: Play) -> Self:
        """Without that card. In a view, the one that takes its place stays masked until the host answers."""
        raise NotImplementedError

    @property
    def is_out(self) -> bool:
        return not any(self.cards)

    @property
    def top(self) -> Card | None:
        return self.centre[-1] if self.centre else None

    @property
    def thickness(self) -> int:
        return max(0, len(self.centre) - 1) // CARDS_PER_THICKNESS

    @property
    def masked_centre(self) -> Cards:
        return BACKS[self.thickness * CARDS_PER_THICKNESS] + self.centre[-1:]


class RacingState(Struct, frozen=True, omit_defaults=True, kw_only=True):
    phase: Phase
    sides: tuple[RacingSide, RacingSide]
    round: Count = 0
    spits: Count = 0
    shuffle: bool = False  # whether the next deal is shuffled
    first: ZeroOrOne | None = None  # who did better in the round that has ended
    winner: ZeroOrOne | None = None
    handicap: Handicap | None = None

    def fits(self, seat: int) -> Fits:
        return fits(self.handicap, seat)

    @property
    def is_anybody_out(self) -> bool:
        return self.sides[0].is_out or self.sides[1].is_out


Racing = TypeVar("Racing", bound=RacingState)


def with_side(state: Racing, seat: int, side: RacingSide) -> Racing:
    return replace(state, sides=(side, state.sides[1]) if seat == 0 else (state.sides[0], side))


def conceded(state: Racing, winner: int) -> Racing:
    return replace(state, phase=Phase.OVER, winner=winner)


def is_possible_with(state: RacingState, cards: list[Card]) -> bool:
    """`cards` are all that the state holds."""
    return (
        len(cards) <= len(DECK)
        and len({*cards, HIDDEN}) - 1 + cards.count(HIDDEN) == len(cards)
        and all(side.top != HIDDEN for side in state.sides)
        and (state.phase is Phase.OVER) == (state.winner is not None)
    )
