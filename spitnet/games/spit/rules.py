"""The rules of Spit.

`apply` moves cards and nothing else. Every change of phase is an `advance`, which only the host
makes, so no screen announces a stuck table or a winner on the strength of a prediction.
"""

from random import Random
from typing import Final

from msgspec.structs import replace

from spitnet.games.spit import rounds
from spitnet.games.spit.cards import DECK, FITS
from spitnet.games.spit.moves import is_stuck
from spitnet.games.spit.state import (
    PILES,
    Choose,
    Fumble,
    Phase,
    Pile,
    Play,
    Ready,
    Shift,
    Side,
    SpitAction,
    Table,
    with_side,
)
from spitnet.rules.game import HIDDEN, Options, Rejection

COUNTDOWN_US: Final = 3_000_000
# Long enough to get a hand from the ready key back to the pile keys.
RESPIT_US: Final = 600_000
# Keys still falling at the end of a round must not choose a pile.
ROUND_END_US: Final = 1_000_000


def opening(options: Options) -> Table:
    fixed = options.get("deal")
    hands = fixed or (DECK[: rounds.HALF_DECK], DECK[rounds.HALF_DECK :])
    left, right = (Side((Pile(),) * PILES, stock=hand, centre=(), dealt=len(hand)) for hand in hands)
    return Table(Phase.NEW, (left, right), shuffle=not fixed, rounds=options.get("rounds"))


def apply(table: Table, seat: int, action: SpitAction) -> Table | Rejection:
    match action:
        case Play():
            return _play(table, seat, action)
        case Shift():
            return _shift(table, seat, action)
        case Ready():
            side = table.sides[seat]
            if side.ready or table.phase not in (Phase.READY, Phase.STUCK):
                return Rejection.NOT_NOW
            return with_side(table, seat, replace(side, ready=True))
        case Choose():
            if table.phase is not Phase.CHOOSE or table.first != seat or table.chosen is not None:
                return Rejection.NOT_NOW
            return replace(table, chosen=action.pile)
        case Fumble():
            return table


def _play(table: Table, seat: int, play: Play) -> Table | Rejection:
    if play.round == table.round and table.sides[play.to].top not in (play.onto, None):
        return Rejection.STALE
    if rejection := _cannot_lift(table, seat, play):
        return rejection
    if table.sides[play.to].top not in FITS[play.card]:
        return Rejection.ILLEGAL
    side = table.sides[seat]
    layout = list(side.layout)
    layout[play.pile] = _without_top(layout[play.pile], 1)
    table = with_side(table, seat, replace(side, layout=tuple(layout), last=play))
    target = table.sides[play.to]
    table = with_side(table, play.to, replace(target, centre=(*target.centre, play.card)))
    return replace(table, shuffle=False)


def _shift(table: Table, seat: int, shift: Shift) -> Table | Rejection:
    if rejection := _cannot_lift(table, seat, shift):
        return rejection
    side = table.sides[seat]
    source, target = side.layout[shift.pile], side.layout[shift.to]
    onto = target.up[-1] if target.up else None
    if shift.to == shift.pile or onto != shift.onto or (onto and onto[0] != shift.card[0]):
        return Rejection.ILLEGAL
    layout = list(side.layout)
    layout[shift.pile] = _without_top(source, len(source.up))
    layout[shift.to] = Pile(target.down, target.up + source.up)
    return with_side(table, seat, replace(side, layout=tuple(layout), last=shift))


def _cannot_lift(table: Table, seat: int, move: Play | Shift) -> Rejection | None:
    if move.round != table.round or table.phase in (Phase.NEW, Phase.READY):
        return Rejection.NOT_NOW
    if table.phase not in (Phase.RACE, Phase.STUCK) or _somebody_is_out(table):
        return Rejection.FINISHED
    if move.card == HIDDEN or table.sides[seat].layout[move.pile].up[-1:] != (move.card,):
        return Rejection.ILLEGAL
    return None


def _without_top(pile: Pile, count: int) -> Pile:
    if count < len(pile.up):
        return Pile(pile.down, pile.up[:-count])
    # In a view the card that turns up is still masked, and so shows its back until the host answers.
    return Pile(pile.down[:-1], pile.down[-1:])


def _somebody_is_out(table: Table) -> bool:
    return table.sides[0].is_out or table.sides[1].is_out


def due(table: Table) -> int | None:
    match table.phase:
        case Phase.RACE:
            return 0 if _somebody_is_out(table) or (is_stuck(table, 0) and is_stuck(table, 1)) else None
        case Phase.READY | Phase.STUCK if table.sides[0].ready and table.sides[1].ready:
            return COUNTDOWN_US if table.phase is Phase.READY else RESPIT_US
        case Phase.ENDED:
            return ROUND_END_US
        case Phase.CHOOSE if table.chosen is not None:
            return 0
        case Phase.NEW:
            return 0
    return None


def advance(table: Table, rng: Random) -> Table:
    match table.phase:
        case Phase.NEW:
            return rounds.first_deal(table, rng)
        case Phase.READY | Phase.STUCK:
            sides = _spit(table.sides[0]), _spit(table.sides[1])
            return replace(table, phase=Phase.RACE, sides=sides, spits=table.spits + 1)
        case Phase.RACE if _somebody_is_out(table) or not any(side.stock for side in table.sides):
            return rounds.end_round(table)
        case Phase.RACE:
            return replace(table, phase=Phase.STUCK)
        case Phase.ENDED if rounds.offers_choice(table):
            return replace(table, phase=Phase.CHOOSE)
    return rounds.next_round(table, rng)


def _spit(side: Side) -> Side:
    return replace(side, stock=side.stock[1:], centre=side.centre + side.stock[:1], ready=False, last=None)


def contenders(table: Table) -> tuple[int, ...]:
    return (0, 1) if table.phase is Phase.RACE else ()
