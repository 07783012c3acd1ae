"""The state of a match of Spit, the actions on it, and what a player may see of it."""

from typing import Annotated, Final, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from spitnet.games.racing.cards import DECK, HALF_DECK, Card, Cards
from spitnet.games.racing.state import (
    BACKS,
    PILES,
    CardMove,
    Fumble,
    Phase,
    Play,
    RacingSide,
    RacingState,
    Ready,
    ZeroOrOne,
    is_possible_with,
)
from spitnet.netcode.interface import Count, Micros
from spitnet.rules.game import HIDDEN

FULL_LAYOUT: Final = 15


class Shift(CardMove, frozen=True, tag="shift"):
    """A merge, or a gap move if `onto` is None."""


class Choose(Struct, frozen=True, tag="choose", tag_field="kind"):
    pile: ZeroOrOne


class Slap(Struct, frozen=True, tag="slap", tag_field="kind"):
    round: Count
    pile: ZeroOrOne
    saw_signal: bool  # the host can't tell, as an early slap can arrive after the signal


SpitAction = Play | Shift | Ready | Choose | Slap | Fumble


class Pile(Struct, frozen=True, array_like=True):
    """Both parts run from the bottom card up."""

    down: Cards = ()
    up: Cards = ()

    def without_top(self, count: int) -> "Pile":
        if count < len(self.up):
            return Pile(self.down, self.up[:-count])
        return Pile(self.down[:-1], self.down[-1:])


_NO_LAYOUT: Final = (Pile(),) * PILES
Layout = Annotated[tuple[Pile, ...], Meta(min_length=PILES, max_length=PILES)]


class Side(RacingSide, frozen=True, kw_only=True):
    layout: Layout
    dealt: Annotated[int, Meta(ge=1, lt=len(DECK))]
    last: Play | Shift | None = None

    @property
    def cards(self) -> list[Card | None]:
        return [pile.up[-1] if pile.up else None for pile in self.layout]

    @property
    def is_out(self) -> bool:
        return self.layout == _NO_LAYOUT

    @property
    def to_go(self) -> int:
        return sum(len(pile.down) + len(pile.up) for pile in self.layout)

    def after(self, play: Play) -> Self:
        layout = list(self.layout)
        layout[play.pile] = layout[play.pile].without_top(1)
        return replace(self, layout=tuple(layout), last=play)


class Haul(Struct, frozen=True):
    """How a round went for one seat."""

    had: Count  # at its deal
    took: Count  # from the centre


class SpitState(RacingState, frozen=True, kw_only=True):
    sides: tuple[Side, Side]
    chosen: ZeroOrOne | None = None
    rounds: Count | None = None  # the length of a short match
    hauls: tuple[Haul, Haul] | None = None  # of the last round, until the next spit or for good
    slap: bool = False  # the house rule
    signal_in_us: Micros | None = None  # never in a view
    early: ZeroOrOne | None = None  # who slapped before the signal

    @property
    def has_one_pile(self) -> bool:
        return any(side.dealt <= FULL_LAYOUT for side in self.sides)


def view(state: SpitState, seat: int) -> SpitState:
    """Every seat sees the same: the face-up cards, and how thick the rest are."""
    return replace(state, sides=(_masked(state.sides[0]), _masked(state.sides[1])), signal_in_us=None)


def _masked(side: Side) -> Side:
    return replace(
        side,
        layout=tuple([Pile(BACKS[len(pile.down)], pile.up) if pile.down else pile for pile in side.layout]),
        stock=BACKS[len(side.stock)],
        centre=side.masked_centre,
    )


def to_go(state: SpitState, seat: int) -> tuple[int, int]:
    """A match of one round is a race to clear the layout. In a longer one, the stock counts too."""
    side = state.sides[seat]
    if state.rounds == 1:
        return FULL_LAYOUT if state.phase is Phase.NEW else side.to_go, FULL_LAYOUT
    return side.to_go + len(side.stock), HALF_DECK


def all_cards(state: SpitState) -> list[Card]:
    cards: list[Card] = []
    for side in state.sides:
        cards += side.stock + side.centre
        for pile in side.layout:
            cards += pile.down + pile.up
    return cards


def is_possible(state: SpitState) -> bool:
    for side in state.sides:
        for pile in side.layout:
            if len(pile.down) >= PILES or HIDDEN in pile.up or (pile.down and not pile.up):
                return False
    if state.phase in (Phase.CHOOSE, Phase.WAIT, Phase.SLAP) and state.first is None:
        return False
    return is_possible_with(state, all_cards(state))
