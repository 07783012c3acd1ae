"""Whose turn comes next, and which pigs strike on the way."""

from msgspec.structs import replace

from spitnet.games.mudpig.state import RED_PIG, YELLOW_PIG, LogEntry, PigState, with_log_entry


def circuit(state: PigState) -> tuple[int, ...]:
    """The order of a circuit that starts now."""
    count = len(state.holdings)
    seats = [(state.first + step) % count for step in range(count)]
    if state.order == "fewest-last":
        seats.sort(key=lambda seat: (state.holdings[seat].to_go != 1, -state.holdings[seat].to_go))
    return tuple(seats)


def next_seat(state: PigState) -> int:
    return (state.waiting or circuit(state))[0]


def pass_turn(state: PigState) -> PigState:
    seat, *waiting = state.waiting or circuit(state)
    state = replace(state, turn=seat, waiting=tuple(waiting), owed=1, doubled_by=None)
    if state.top is None:
        return state
    if seat == state.top.seat:  # a pig never strikes its own player: it waits for the next
        return replace(state, colour=None) if state.missed else state
    strikes, state = state.strikes, replace(state, strikes=())
    if RED_PIG in strikes:
        return pass_turn(with_log_entry(state, LogEntry("skipped", seat)))
    if YELLOW_PIG in strikes and state.top:
        return replace(state, owed=2, doubled_by=state.top.seat)
    return state
