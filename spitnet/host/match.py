"""One match, from its lobby to its result. It knows nothing of connections, or of any other match."""

from collections.abc import Collection, Iterator
from random import Random
from typing import Any, Final

from msgspec.structs import replace

from spitnet.host.allowance import Allowance
from spitnet.netcode.arbiter import Arbiter
from spitnet.netcode.clock import earliest
from spitnet.netcode.messages import Passed, Proposal, Verdict
from spitnet.protocol import messages as m
from spitnet.protocol.endpoint import Overdue
from spitnet.protocol.record import Record
from spitnet.protocol.recorder import Recorder
from spitnet.protocol.writes import Append
from spitnet.rules import room as room_rules
from spitnet.rules.game import AnyGame
from spitnet.rules.patience import Patience
from spitnet.rules.room import Move, Player, Presence, Room, RoomDecision, Stage

MATCH_ID_BYTES: Final = 8
# A guest's proposals past these are ignored. Every useful move earns more, so no real play comes near them.
PROPOSALS_AT_ONCE, PROPOSALS_PER_SECOND, PROPOSALS_PER_MOVE = 100, 15, 3
# Only whether the computer would find a move matters, not which.
_ANY_MOVE: Final = Random(0)

RoomArbiter = Arbiter[Room[Any], Any]


class Match:
    def __init__(
        self,
        now: int,
        match_id: bytes,
        game: AnyGame,
        arbiter: RoomArbiter,
        own: set[int],
        record: Record | None,
    ) -> None:
        """`own` are the seats of the people at the host's keyboard. A `record` is carried on from."""
        self.id, self.game, self.arbiter, self.own = match_id, game, arbiter, own
        self.patience = Patience()
        self.overdue: Overdue | None = None
        self.over_at = now
        self.last_race: tuple[int, Verdict] | None = None  # with when it was decided
        # The seats that have made their first move. In a race, getting ready for the first is one.
        seats = enumerate(self.room.players)
        self.begun = {seat for seat, player in seats if record or (player.ready and game.is_real_time)}
        self.unwritten: list[Append] = []
        self.untold: list[RoomDecision[Any, Any]] = []
        self._recorder = Recorder(now, record) if record else None
        self._allowances = [Allowance(PROPOSALS_PER_SECOND, PROPOSALS_AT_ONCE) for _ in self.room.players]
        self._patience_at: int | None = None
        self.interrupt(now)

    @property
    def room(self) -> Room[Any]:
        return self.arbiter.state

    @property
    def record(self) -> Record | None:
        """None until play begins."""
        return self._recorder.whole() if self._recorder else None

    @property
    def given_up(self) -> Collection[int]:
        """The seats that the computer has for good: their people resigned, or were not back by the end."""
        if self.room.stage is Stage.OVER:
            return self.arbiter.local.difference(self.own)
        return self._recorder.record.resigned if self._recorder else ()

    @property
    def _playing(self) -> list[int]:
        return [seat for seat in range(len(self.room.players)) if seat not in self.given_up]

    def submit(self, now: int, seat: int, message: Proposal[Any] | Passed) -> None:
        if isinstance(message, Proposal) and (seat in self.arbiter.local or self._allowances[seat].take(now)):
            self.arbiter.submit(now, seat, message)
        else:  # even an ignored proposal says that its seat's clock has got that far
            self.arbiter.note_passed(now, seat, Passed(message.epoch, message.stamp))

    def decide(self, now: int) -> None:
        while decision := self.arbiter.decide(now):
            self._accept(now, decision)
            if (
                self.room.is_party
                and self.room.is_in_match
                and self.game.winner(self.room.state) in self.given_up
            ):
                self._award(
                    now, max(self._playing, key=lambda seat: self.game.placing(self.room.state, seat))
                )
        due, self._patience_at = self.patience.deadlines(now, self._movers())
        first = min(due.values(), default=None)
        self.overdue = (
            None if first is None else Overdue(tuple(seat for seat in due if due[seat] == first), first)
        )

    def deadline(self) -> int | None:
        return earliest(self.arbiter.deadline(), self._patience_at)

    def _movers(self) -> Iterator[int]:
        game, state = self.game, self.room.state
        for seat, player in enumerate(self.room.players if game.due(state) is None else ()):
            is_the_computer = player.level and seat in self.arbiter.local
            if not is_the_computer and game.strategy(game.view(state, seat), seat, 1, _ANY_MOVE):
                yield seat

    # Changes that no player proposes.

    def interrupt(self, now: int, **changes: Any) -> None:
        self._impose(now, room_rules.interrupted(self.game, replace(self.room, **changes)))

    def arrive(self, now: int, seat: int, name: str, level: int | None) -> None:
        self.arbiter.local.discard(seat)  # if the computer was standing in
        self._reseat(
            now, seat, replace(self.room.players[seat], name=name, presence=Presence.HERE, level=level)
        )

    def depart(self, now: int, seat: int, presence: Presence, since: int) -> None:
        if seat not in self.arbiter.local:
            self._impose(now, room_rules.unseated(self.game, self.room, seat, presence, since))

    def hand_over(self, now: int, seat: int, computer: Player) -> None:
        self.arbiter.local.add(seat)
        self._reseat(now, seat, replace(computer, wins=self.room.players[seat].wins))

    def resign(self, now: int, seat: int, computer: Player, *, timed_out: bool = False) -> None:
        """Of two players, the other wins. With more, the computer plays the seat out."""
        game, room = self.game, self.room
        if self._recorder is None or not room.is_in_match or game.winner(room.state) is not None:
            return
        self.unwritten.append(Append(self.id, self._recorder.resigned(now, seat, timed_out)))
        if len(room.players) > 2:
            self.own.discard(seat)
            self.hand_over(now, seat, computer)
        # At a party, nobody plays only the computer for a score.
        if len(self._playing) == 1 and (len(room.players) == 2 or room.is_party):
            self._award(now, self._playing[0])

    def call_time(self, now: int) -> bool:
        """Whoever has least to go wins. Returns whether anybody had."""
        to_go = {seat: self.game.to_go(self.room.state, seat)[0] for seat in self._playing}
        leaders = [seat for seat in to_go if to_go[seat] == min(to_go.values())]
        if self._recorder and not leaders[1:]:
            self.unwritten.append(Append(self.id, self._recorder.time_up(now)))
            self._award(now, leaders[0])
        return not self.room.is_in_match

    def rename(self, now: int, seat: int, name: str) -> None:
        players = (
            replace(each, name=name) if number == seat else each
            for number, each in enumerate(self.room.players)
        )
        self._impose(now, replace(self.room, players=tuple(players)))

    def _award(self, now: int, winner: int) -> None:
        room = replace(
            self.room, state=self.game.conceded(self.room.state, winner), epoch=self.room.epoch + 1
        )
        self._impose(now, room_rules.finished(self.game, room))

    def _reseat(self, now: int, seat: int, player: Player) -> None:
        self._impose(now, room_rules.reseated(self.game, self.room, seat, player))

    def _impose(self, now: int, room: Room[Any]) -> None:
        self._accept(now, self.arbiter.impose(now, room))

    def _accept(self, now: int, decision: RoomDecision[Any, Any]) -> None:
        before, room, hosted = decision.before, decision.after, self.arbiter.local
        self.latest = decision
        self.untold.append(decision)
        if self._recorder is None and room.is_in_match and not room.practice:
            self._recorder = Recorder.begin(now, self.id, self.game, room, hosted)
            self.unwritten.append(Append(self.id, self._recorder.record.data, is_first=True))
        elif (
            self._recorder and before.is_in_match and (data := self._recorder.decided(now, decision, hosted))
        ):
            self.unwritten.append(Append(self.id, data, is_milestone=decision.verdict is None))
        if before.stage is not Stage.OVER:
            self.over_at = now
        if self._is_progress(decision):
            self.patience.note_progress(now)
            for allowance in self._allowances:
                allowance.add(PROPOSALS_PER_MOVE)
        self.patience.note_stop(now, room.stage is not Stage.PLAYING, self._blamed(room))
        if before.stage is Stage.LOBBY:
            self.patience.forget_stops()
        if verdict := decision.verdict:
            if isinstance(decision.action, Move) or (before.stage is Stage.LOBBY and self.game.is_real_time):
                self.begun.add(verdict.seat)
            if verdict.rival is not None and verdict.margin_us:
                self.last_race = now, verdict

    def _is_progress(self, decision: RoomDecision[Any, Any]) -> bool:
        before, verdict, action = decision.before.state, decision.verdict, decision.action
        if decision.after.state is before:
            return False
        return not (verdict and isinstance(action, Move)) or self.game.is_useful(
            before, verdict.seat, action.move
        )

    def _blamed(self, room: Room[Any]) -> list[int]:
        """The host's own pause stops the clock, as its menu is behind that."""
        if room.stage is Stage.LOBBY and room.is_party:
            return [
                seat for seat, player in enumerate(room.players) if not player.ready or seat in room.absent
            ]
        if room.stage is not Stage.PAUSED or room.paused_by in self.own:
            return []
        return [*room_rules.awaited(self.game, room), *([] if room.paused_by is None else [room.paused_by])]

    def event(self, now: int, decision: RoomDecision[Any, Any], seat: int) -> m.Event[Room[Any]]:
        """A decision, as one seat may see it. A wait that its view doesn't show is a secret too."""
        view, due_at = room_rules.view(self.game, decision.after, seat), decision.due_at
        if due_at is None or (view.stage is Stage.PLAYING and self.game.due(view.state) is None):
            return m.Event(now, view, decision.verdict, match=self.id)
        return m.Event(now, view, decision.verdict, max(0, due_at - now), match=self.id)
