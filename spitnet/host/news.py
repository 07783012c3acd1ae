"""Tells each link of the gathering as a whole: the roster, the board, and a party's clock.

At a table, everybody gets each roster at once. At a party that would grow with the square of the people,
so somebody with a seat gets only the small `Party`, and the rest are brought up to date at intervals.
"""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from spitnet.host import board
from spitnet.host.connections import Connection, Connections
from spitnet.host.table import Table
from spitnet.netcode.messages import Message
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.board import Board, Invite
from spitnet.protocol.endpoint import Status

BOARD_EVERY_US: Final = 333_000
# For a guest with no seat. Most are paired before they get the first.
GUEST_EVERY_US: Final = 2_000_000
# A player's rank changes with other people's results, and they hear of that no more often than this.
RANK_EVERY_US: Final = 10_000_000
# The clock is sent again if a guest's reading of it would be out by this much.
CLOCK_SLACK_US: Final = 200_000


class _Reader(Struct):
    """What one link has been told, and when it is next due."""

    due_at: int = 0
    roster: object = None
    board: Board | None = None
    invite: Invite | None = None
    party: m.Party | None = None
    party_at: int = 0
    occasion: object = None


class News:
    def __init__(self, table: Table, connections: Connections) -> None:
        self.board: Board | None = None
        self.invite = Invite()
        self.is_board_wanted = False  # by the host's own screen
        self.due_at: int | None = None
        self._table, self._connections = table, connections
        self._readers: dict[Connection, _Reader] = {}
        self._status = Status(None)
        self._roster: tuple[m.Roster | None, int | None] = None, None  # with when the line moves
        self._announced: object = None  # what everybody has been told of a party
        self._members: dict[int, m.Member] = {}
        self._encoded: dict[tuple[type, wire.Encoding], tuple[Message, bytes]] = {}

    def note_change(self, now: int, status: Status) -> None:
        """After any change at the table."""
        table, connections, party = self._table, self._connections, status.party
        if (status.roster, status.line_moves_at) != self._roster:
            self._roster = status.roster, status.line_moves_at
        self._members = {each.id: each for each in status.roster.members} if status.roster else {}
        links = [*connections.by_person.values(), *connections.boards.values()]
        self._readers = {link: self._readers.get(link) or _Reader() for link in links}
        if not (party or connections.boards or self.is_board_wanted):
            self.due_at = None
        elif self.due_at is None or (party and party.stage == "over"):
            self._make_board(now)
        # Everybody hears of these at once.
        occasion = party and party.stage, table.gathering.access.organiser, table.gathering.setup.game
        news = party and (party.stage, party.game, party.rate, party.stopped_by, party.champion)
        is_clock_wrong = party is not None and self._has_jumped(now, party)
        is_for_all, self._announced = is_clock_wrong or news != self._announced, news
        for link, reader in self._readers.items():
            if not party or party.stage == "over" or reader.occasion != occasion:
                reader.occasion = occasion
                self._bring_up_to_date(now, link, reader)
            if party:
                self._tell_of_party(now, link, reader, party, is_for_all=is_for_all)
        self._status = status

    def _has_jumped(self, now: int, party: m.Party) -> bool:
        """Whether the clock is not where it would have run to since the last change."""
        was, since_us = self._status.party, now - self._status.party_at
        return not was or abs(was.left_us - since_us * was.rate - party.left_us) > CLOCK_SLACK_US * max(
            1, party.rate
        )

    def keep_time(self, now: int) -> None:
        if self.due_at is None or now < self.due_at:
            return
        self._make_board(now)
        table = self._table
        for link, reader in self._readers.items():
            if link.person in table.seats or link.person in table.practice.matches:
                reader.due_at = now + GUEST_EVERY_US * (link.person in table.seats)
            elif link.is_board or now >= reader.due_at:
                self._bring_up_to_date(now, link, reader)

    def flush(self, now: int) -> None:
        for link, reader in self._readers.items():
            self._bring_up_to_date(now, link, reader)

    def _make_board(self, now: int) -> None:
        self.due_at = now + BOARD_EVERY_US
        if (made := board.board(now, self._table)) != self.board:
            self.board = made

    def _bring_up_to_date(self, now: int, link: Connection, reader: _Reader) -> None:
        roster, moves_at = self._roster
        if roster and reader.roster is not self._roster:
            reader.roster, reader.due_at = self._roster, now + GUEST_EVERY_US
            self._send(
                link, roster if moves_at is None else replace(roster, due_in_us=max(0, moves_at - now))
            )
        if self.board and reader.board is not self.board and (link.is_board or self._table.gathering.party):
            reader.board, reader.due_at = self.board, now + GUEST_EVERY_US
            self._send(link, self.board)
        if link.is_board and reader.invite != self.invite:
            reader.invite = self.invite
            self._send(link, self.invite)

    def _tell_of_party(
        self, now: int, link: Connection, reader: _Reader, party: m.Party, *, is_for_all: bool
    ) -> None:
        me, was = None if link.person is None else self._members.get(link.person), reader.party
        if was and not is_for_all:
            if was.me == me and was.players == party.players:
                return
            is_rank_due = now >= reader.party_at + RANK_EVERY_US or party.stage == "over"
            if not is_rank_due and _own_affairs(was.me) == _own_affairs(me):
                return
        reader.party, reader.party_at = replace(party, me=me), now
        self._connections.send(link, reader.party)

    def _send(self, link: Connection, message: Message) -> None:
        """Each is encoded once for all."""
        key = type(message), link.encoding
        if key not in self._encoded or self._encoded[key][0] is not message:
            self._encoded[key] = message, wire.frame(message, link.encoding)
        if link.link in self._connections.by_link:
            self._connections.send_encoded(link, self._encoded[key][1])


def _own_affairs(me: m.Member | None) -> object:
    return me and (me.name, me.seat, me.place is None, me.standing, me.lapse)
