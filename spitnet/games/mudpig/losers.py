"""Who is the mud pig? Players who did equally badly share the name."""

from spitnet.games.mudpig.state import Phase, PigState


def placing(state: PigState, seat: int) -> tuple[int, ...]:
    return state.holdings[seat].won, -state.holdings[seat].to_go


def mud_pigs(state: PigState) -> list[int]:
    """After a hand, whoever has most cards left. After the match, the last-placed."""
    is_over = state.phase is Phase.OVER
    winner = state.winner if is_over else state.turn
    marks = {
        seat: placing(state, seat) if is_over else (-held.to_go,)
        for seat, held in enumerate(state.holdings)
        if seat != winner
    }
    return [seat for seat, mark in marks.items() if mark == min(marks.values())]
