"""The tutorial's positions. In each, any key that does something leads on to the goal."""

from collections.abc import Callable
from random import Random
from typing import Final

from msgspec.structs import replace

from spitnet.games.plugin import Lesson
from spitnet.games.racing.cards import DECK
from spitnet.games.racing.controls import READY_PACE
from spitnet.games.racing.rules import plays
from spitnet.games.racing.state import Phase, Play, Ready
from spitnet.games.spit.game import SPIT
from spitnet.games.spit.state import Pile, Side, SpitAction, SpitState
from spitnet.player.controls import Pace

# The opponent's layouts. The first has no move on a jack or a six. The second always has one, so
# that the table is never stuck, but the tutorial's opponent never makes it.
_STUCK_RIVAL: Final = "AC, ? 2C, ? 3C, ? 4C, ? 9S"
_IDLE_RIVAL: Final = "8C, ? QC, ? 3C, ? JC, ? 6C"


def position(
    mine: str, centre: str, rival: str = _IDLE_RIVAL, next_spit: str = "", stock: int = 11
) -> SpitState:
    """Commas separate piles, each listed from the bottom up. A `?` is any card that is not named."""
    named = f"{mine} {centre} {rival} {next_spit}".replace(",", " ").split()
    spare = [card for card in DECK if card not in named]

    def piles(text: str) -> list[tuple[str, ...]]:
        return [
            tuple(spare.pop() if card == "?" else card for card in pile.split()) for pile in text.split(",")
        ]

    layouts, centres = (piles(mine), piles(rival)), piles(centre)
    stocks = [*next_spit.split()[:1], *spare[:stock]], [*next_spit.split()[1:], *spare[stock:]]
    dealt = 26 if stock else sum(map(len, layouts[0]))
    left, right = (
        Side(
            layout=tuple(Pile(pile[:-1], pile[-1:]) for pile in layout),
            stock=tuple(cards),
            centre=middle,
            dealt=size,
        )
        for layout, cards, middle, size in zip(
            layouts, stocks, centres, (dealt, len(DECK) - dealt), strict=True
        )
    )
    return SpitState(phase=Phase.RACE, sides=(left, right), round=1)


def _only_spits(view: SpitState, seat: int, level: int, rng: Random) -> Ready | None:
    return Ready() if view.phase is Phase.STUCK and not view.sides[seat].ready else None


def _races_once(view: SpitState, seat: int, level: int, rng: Random) -> SpitAction | None:
    is_open = view.phase is Phase.RACE and not any(side.last for side in view.sides)
    return next(iter(plays(view, seat)), None) if is_open else _only_spits(view, seat, level, rng)


def _racing_pace(level: int, move: SpitAction) -> Pace:
    """Slow enough to be beaten, and it makes its play even then, so that there is a margin to see."""
    return Pace(1_300_000, committed_us=10_000_000) if isinstance(move, Play) else READY_PACE


def _played(*cards: str) -> Callable[[SpitState], bool]:
    return lambda state: any(side.top in cards for side in state.sides)


def _took_the_thick_pile(state: SpitState) -> bool:
    return state.sides[0].dealt > state.sides[1].dealt


_GAME: Final = replace(SPIT, strategy=_only_spits)

_RACE: Final = Lesson(
    "race",
    replace(SPIT, strategy=_races_once),
    position("2D, ? 8H, ? 3S, KD 4H, ? AH", "JH, JS", "6D, ? 2C, ? 3C, ? 4C, ? 9S", "7D JD"),
    _played("8H", "6D"),
    _played("6D"),
    _racing_pace,
    praise_us=3_500_000,
)
_OTHERS: Final = tuple(
    Lesson(name, _GAME, opening, is_done, _took_the_thick_pile)
    for name, opening, is_done in (
        ("play", position("8S, 4D 9D, ? 3H, 2S TH, ? 5D", "7H, KS"), _played("TH")),
        ("wrap", position("9H 4D, TS KS, 5D AH, ? TD, 5S 2D", "QH, 7S"), _played("2D")),
        ("merge", position("2D, 8D 5S, ? KH, TD 5H, ? 3S", "9H, 9C"), _played("8D", "TD")),
        ("gap", position(", 8D 5S, TD KH, 8H 2D, TS 3S", "9H, 9C"), _played("8D", "TD", "8H", "TS")),
        ("stuck", position("2D, ? 8H, ? 3S, KD 4H, ? AH", "JH, 6S", _STUCK_RIVAL, "7D QS"), _played("8H")),
        ("choose", position(",, 8S,,", "? " * 19 + "7H, ? KS", stock=6), lambda state: state.round > 1),
        ("win", position("6D, 4S 5H,,,", ", 7H", stock=0), lambda state: state.sides[0].is_out),
    )
)
LESSONS: Final = (*_OTHERS[:5], _RACE, *_OTHERS[5:])
