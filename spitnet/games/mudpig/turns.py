"""Whose turn comes next, and which pigs strike on the way."""

from msgspec.structs import replace

from spitnet.games.mudpig.state import RED_PIG, YELLOW_PIG, Happening, Table, with_happening


def circuit(table: Table) -> tuple[int, ...]:
    """The order of a circuit that starts now."""
    count = len(table.holdings)
    seats = [(table.first + step) % count for step in range(count)]
    if table.order == "fewest-last":
        seats.sort(key=lambda seat: (table.holdings[seat].to_go != 1, -table.holdings[seat].to_go))
    return tuple(seats)


def next_seat(table: Table) -> int:
    return (table.waiting or circuit(table))[0]


def pass_turn(table: Table) -> Table:
    seat, *waiting = table.waiting or circuit(table)
    table = replace(table, turn=seat, waiting=tuple(waiting), owed=1, doubled_by=None)
    if table.top is None:
        return table
    if seat == table.top.seat:  # a pig never strikes its own player: it waits for the next
        return replace(table, colour=None) if table.missed else table
    strikes, table = table.strikes, replace(table, strikes=())
    if RED_PIG in strikes:
        return pass_turn(with_happening(table, Happening("skipped", seat)))
    if YELLOW_PIG in strikes and table.top:
        return replace(table, owed=2, doubled_by=table.top.seat)
    return table
