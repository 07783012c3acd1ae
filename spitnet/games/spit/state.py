"""The state of a match of Spit, the actions on it, and what a player may see of it."""

from enum import StrEnum
from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

from spitnet.games.racing.cards import DECK, Card, Cards
from spitnet.netcode.interface import Count
from spitnet.rules.game import HIDDEN

PILES: Final = 5
FULL_LAYOUT: Final = 15
# Centre piles can't be counted: they look alike within this many cards.
CARDS_PER_THICKNESS: Final = 6

PileNumber = Annotated[int, Meta(ge=0, lt=PILES)]
ZeroOrOne = Annotated[int, Meta(ge=0, le=1)]


class Play(Struct, frozen=True, tag="play", tag_field="kind"):
    """Names what it expects on top of the centre pile, so that a lost race is plain to see."""

    round: Count
    pile: PileNumber
    card: Card
    to: ZeroOrOne
    onto: Card


class Shift(Struct, frozen=True, tag="shift", tag_field="kind"):
    """A merge, or a gap move if `onto` is None."""

    round: Count
    pile: PileNumber
    card: Card
    to: PileNumber
    onto: Card | None


class Ready(Struct, frozen=True, tag="ready", tag_field="kind"):
    pass


class Choose(Struct, frozen=True, tag="choose", tag_field="kind"):
    pile: ZeroOrOne


class Fumble(Struct, frozen=True, tag="fumble", tag_field="kind"):
    """Moves no card. It is proposed so that the record, and so both result screens, can count it."""


SpitAction = Play | Shift | Ready | Choose | Fumble


class Phase(StrEnum):
    NEW = "new"  # each stock holds a whole hand
    READY = "ready"
    RACE = "race"
    STUCK = "stuck"
    ENDED = "ended"
    CHOOSE = "choose"
    OVER = "over"


class Pile(Struct, frozen=True, array_like=True):
    """Both parts run from the bottom card up."""

    down: Cards = ()
    up: Cards = ()


Layout = Annotated[tuple[Pile, ...], Meta(min_length=PILES, max_length=PILES)]


class Side(Struct, frozen=True, omit_defaults=True):
    layout: Layout
    stock: Cards  # top card first
    centre: Cards  # bottom card first
    dealt: Annotated[int, Meta(ge=1, lt=len(DECK))]
    ready: bool = False
    last: Play | Shift | None = None  # since the last spit

    @property
    def top(self) -> Card | None:
        return self.centre[-1] if self.centre else None

    @property
    def to_go(self) -> int:
        return sum(len(pile.down) + len(pile.up) for pile in self.layout)

    @property
    def is_out(self) -> bool:
        return not any(pile.up for pile in self.layout)

    @property
    def thickness(self) -> int:
        return max(0, len(self.centre) - 1) // CARDS_PER_THICKNESS


class SpitState(Struct, frozen=True, omit_defaults=True):
    phase: Phase
    sides: tuple[Side, Side]
    round: Count = 0
    spits: Count = 0
    shuffle: bool = (
        False  # whether to shuffle the next deal: the first unless it is fixed, or if nobody played
    )
    first: ZeroOrOne | None = None  # who did better in the round that has ended
    chosen: ZeroOrOne | None = None
    winner: ZeroOrOne | None = None
    rounds: Count | None = None  # the length of a short match

    @property
    def has_one_pile(self) -> bool:
        return any(side.dealt <= FULL_LAYOUT for side in self.sides)


def with_side(state: SpitState, seat: int, side: Side) -> SpitState:
    return replace(state, sides=(side, state.sides[1]) if seat == 0 else (state.sides[0], side))


def conceded(state: SpitState, winner: int) -> SpitState:
    return replace(state, phase=Phase.OVER, winner=winner)


def view(state: SpitState, seat: int) -> SpitState:
    """Every seat sees the same: the face-up cards, and how thick the rest are."""
    return replace(state, sides=(_masked(state.sides[0]), _masked(state.sides[1])))


_BACKS: Final = tuple((HIDDEN,) * count for count in range(len(DECK) + 1))


def _masked(side: Side) -> Side:
    return replace(
        side,
        layout=tuple([Pile(_BACKS[len(pile.down)], pile.up) if pile.down else pile for pile in side.layout]),
        stock=_BACKS[len(side.stock)],
        centre=_BACKS[side.thickness * CARDS_PER_THICKNESS] + side.centre[-1:],
    )


def all_cards(state: SpitState) -> list[Card]:
    cards: list[Card] = []
    for side in state.sides:
        cards += side.stock + side.centre
        for pile in side.layout:
            cards += pile.down + pile.up
    return cards


def is_possible(state: SpitState) -> bool:
    cards = all_cards(state)
    if len(cards) > len(DECK) or len({*cards, HIDDEN}) - 1 + cards.count(HIDDEN) != len(cards):
        return False
    for side in state.sides:
        if side.top == HIDDEN:
            return False
        for pile in side.layout:
            if len(pile.down) >= PILES or HIDDEN in pile.up or (pile.down and not pile.up):
                return False
    if state.phase is Phase.CHOOSE and state.first is None:
        return False
    return (state.phase is Phase.OVER) == (state.winner is not None)
