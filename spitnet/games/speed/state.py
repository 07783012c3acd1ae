"""The state of a match of Speed, and what a player may see of it."""

from typing import Annotated, Final, Self

from msgspec import Meta
from msgspec.structs import replace

from spitnet.games.racing.cards import Card, Cards
from spitnet.games.racing.rules import can_play
from spitnet.games.racing.state import (
    BACKS,
    PILES,
    Fumble,
    Phase,
    Play,
    RacingSide,
    RacingState,
    Ready,
    is_possible_with,
)
from spitnet.rules.game import HIDDEN

DRAW_CARDS: Final = 15
TO_SHED: Final = PILES + DRAW_CARDS

SpeedAction = Play | Ready | Fumble
Hand = Annotated[tuple[Card | None, ...], Meta(min_length=PILES, max_length=PILES)]


class Side(RacingSide, frozen=True, kw_only=True):
    hand: Hand = (None,) * PILES
    draw: Annotated[Cards, Meta(max_length=DRAW_CARDS)] = ()  # top card first
    last: Play | None = None
    stuck: bool = False  # only in a view, where the other player could not work it out

    @property
    def cards(self) -> Hand:
        return self.hand

    @property
    def to_go(self) -> int:
        return PILES - self.hand.count(None) + len(self.draw)

    def after(self, play: Play) -> Self:
        hand = list(self.hand)
        hand[play.pile] = self.draw[0] if self.draw else None
        return replace(self, hand=tuple(hand), draw=self.draw[1:], last=play)


class SpeedState(RacingState, frozen=True, kw_only=True):
    """`round` counts deals: there is more than one only after a tie."""

    sides: tuple[Side, Side]


def view(state: SpeedState, seat: int) -> SpeedState:
    sides = tuple(
        replace(
            side,
            hand=side.hand if owner == seat else tuple([card and HIDDEN for card in side.hand]),
            draw=BACKS[len(side.draw)],
            stock=BACKS[len(side.stock)],
            centre=side.masked_centre,
            stuck=not can_play(state, owner),
        )
        for owner, side in enumerate(state.sides)
    )
    return replace(state, sides=sides)


def to_go(state: SpeedState, seat: int) -> tuple[int, int]:
    return TO_SHED if state.phase is Phase.NEW else state.sides[seat].to_go, TO_SHED


def all_cards(state: SpeedState) -> list[Card]:
    return [card for side in state.sides for card in side.hand + side.draw + side.stock + side.centre if card]


def is_possible(state: SpeedState) -> bool:
    if any(side.draw and None in side.hand for side in state.sides):
        return False
    is_known = state.phase in (Phase.NEW, Phase.READY, Phase.RACE, Phase.STUCK, Phase.ENDED, Phase.OVER)
    return is_known and is_possible_with(state, all_cards(state))
