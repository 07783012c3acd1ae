"""The state of a match of Mud Pig, the actions on it, and what each player may see of it."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from spitnet.netcode.interface import MAX_SEATS, Count, SeatNumber
from spitnet.rules.game import HIDDEN

COLOURS: Final = ("R", "Y", "G")
RED_PIG, YELLOW_PIG, GREEN_PIG, BLACK_PIG = "RP", "YP", "GP", "BP"
DECK: Final = (*COLOURS * 3, RED_PIG, YELLOW_PIG, GREEN_PIG, BLACK_PIG, BLACK_PIG)
SLOTS: Final = 4
LOG_LINES: Final = 8

if TYPE_CHECKING:
    Card = str
    Colour = str
else:  # so that decoding refuses any other text
    Card = Literal[(*dict.fromkeys(DECK), HIDDEN)]
    Colour = Literal[COLOURS]

Cards = Annotated[tuple[Card, ...], Meta(max_length=len(DECK))]
Slot = Annotated[int, Meta(ge=0, lt=SLOTS)]


class Play(Struct, frozen=True, omit_defaults=True, tag="play", tag_field="kind"):
    slot: Slot
    card: Card
    colour: Colour | None = None  # named with a black pig
    target: SeatNumber | None = None  # picked with a green pig


class Discard(Struct, frozen=True, tag="discard", tag_field="kind"):
    slot: Slot
    card: Card


PigAction = Play | Discard


class Phase(StrEnum):
    NEW = "new"
    TURN = "turn"
    SNATCH = "snatch"  # a green pig is about to take a card
    WON = "won"  # a hand, not yet the match
    OVER = "over"


class LogEntry(Struct, frozen=True, omit_defaults=True):
    what: Literal["play", "discard", "snatched", "skipped", "won"]
    seat: SeatNumber
    card: Card | None = None
    colour: Colour | None = None
    target: SeatNumber | None = None


class Holding(Struct, frozen=True):
    hand: Annotated[tuple[Card | None, ...], Meta(min_length=SLOTS, max_length=SLOTS)] = (None,) * SLOTS
    deck: Cards = ()  # top card first
    gone: Cards = ()  # played, out of the game, or never used
    won: Count = 0
    # Over the hands that have been scored: how often it was the pig, and all the cards that it had left.
    muddied: Count = 0
    left: Count = 0

    @property
    def to_go(self) -> int:
        return SLOTS - self.hand.count(None) + len(self.deck)


class PigState(Struct, frozen=True, omit_defaults=True):
    mode: Literal["classic", "full"]
    order: Literal["clockwise", "fewest-last"]
    hands: Count
    holdings: Annotated[tuple[Holding, ...], Meta(min_length=2, max_length=MAX_SEATS)]
    phase: Phase = Phase.NEW
    hand: Count = 0
    first: SeatNumber = 0
    turn: SeatNumber = 0
    waiting: tuple[SeatNumber, ...] = ()  # the rest of this circuit
    owed: Literal[1, 2] = 1  # plays left in this turn
    doubled_by: SeatNumber | None = None  # whose yellow pig made this a turn of two
    strikes: tuple[Card, ...] = ()  # the top player's red and yellow pigs, yet to strike
    top: LogEntry | None = None
    colour: Colour | None = None  # None: lead any card
    missed: bool = False  # somebody has failed to follow the top card
    log: Annotated[tuple[LogEntry, ...], Meta(max_length=LOG_LINES)] = ()
    logged: Count = 0  # entries in this hand
    winner: SeatNumber | None = None


def with_holding(state: PigState, seat: int, holding: Holding) -> PigState:
    return replace(state, holdings=(*state.holdings[:seat], holding, *state.holdings[seat + 1 :]))


def with_log_entry(state: PigState, entry: LogEntry) -> PigState:
    return replace(state, log=(*state.log, entry)[-LOG_LINES:], logged=state.logged + 1)


def conceded(state: PigState, winner: int) -> PigState:
    return replace(state, phase=Phase.OVER, winner=winner)


def to_go(state: PigState, seat: int) -> tuple[int, int]:
    """Its cards, and a whole hand more for each hand that it is behind the leader."""
    held, whole = state.holdings[seat], len(DECK) if state.mode == "full" else SLOTS
    behind = max(each.won for each in state.holdings) - held.won
    return whole if state.phase is Phase.NEW else held.to_go + whole * behind, whole


def view(state: PigState, seat: int) -> PigState:
    holdings = tuple(
        replace(
            held,
            hand=held.hand if owner == seat else tuple(card and HIDDEN for card in held.hand),
            deck=(HIDDEN,) * len(held.deck),
            gone=(),
        )
        for owner, held in enumerate(state.holdings)
    )
    log = tuple(
        replace(line, card=HIDDEN) if line.what in ("discard", "snatched") and line.seat != seat else line
        for line in state.log
    )
    return replace(state, holdings=holdings, log=log)


def is_possible(state: PigState) -> bool:
    entries = [*state.log, *([state.top] if state.top else [])]
    seats = [state.first, state.turn, *state.waiting, state.doubled_by, state.winner]
    seats += [seat for line in entries for seat in (line.seat, line.target)]
    if any(seat is not None and seat >= len(state.holdings) for seat in seats):
        return False
    if any(line.card in (None, HIDDEN) for line in entries if line.what == "play"):
        return False
    if any(held.to_go > len(DECK) for held in state.holdings) or len(state.waiting) >= len(state.holdings):
        return False
    if state.top and state.top.what != "play":
        return False
    if state.phase is Phase.SNATCH and (state.top is None or state.top.target is None):
        return False
    if state.phase in (Phase.TURN, Phase.SNATCH) and not all(any(held.hand) for held in state.holdings):
        return False
    return (state.phase is Phase.OVER) == (state.winner is not None)
