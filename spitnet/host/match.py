"""One game at the host: its room, the arbiter that decides it, and the recorder that writes it down.

It knows nothing of connections. It lasts as long as its table does, through rematches and changes of game.
"""

from collections.abc import Sequence
from random import Random
from typing import Generic

from msgspec.structs import replace

from spitnet.host.pairings import Pairings
from spitnet.host.recorder import Recorder
from spitnet.host.seating import Seating
from spitnet.netcode.arbiter import Arbiter
from spitnet.netcode.interface import Action, State
from spitnet.netcode.messages import Event
from spitnet.protocol.record import Record
from spitnet.rules import room as room_rules
from spitnet.rules.game import Game
from spitnet.rules.room import Fixed, HostRoomRules, Player, Room, RoomDecision, Stage


class Match(Generic[State, Action]):
    def __init__(
        self,
        game: Game[State, Action],
        opening: State,
        seating: Seating,
        *,
        now: int,
        rng: Random,
        secrets: Random,
        speed: float = 1,
        fixed: Fixed | None = None,
        resuming: Record | None = None,
    ) -> None:
        """`rng` shuffles, and may be seeded. `secrets` makes what must differ from one run to the next."""
        self.game, self.opening, self._rng, self._speed = game, opening, rng, speed
        self.pairings = Pairings(seating.table.pairings)
        self.recorder = Recorder(game, secrets, now, resuming)
        # A random first epoch, so that a guest never takes a restarted host's epoch for the old host's.
        room = Room(Stage.LOBBY, secrets.getrandbits(30), seating.players, opening, fixed=fixed)
        if resuming:
            room = replace(room, stage=Stage.PAUSED, state=resuming.state, fixed=resuming.start.fixed)
            if saved := seating.checkpoint:
                room = replace(room, paused_by=saved.paused_by, small_window=saved.small_window)
            if resuming.winner is not None:
                room = room_rules.finished(game, room)
        self.arbiter = Arbiter(
            HostRoomRules(game, self.opening_for), room, {*seating.own, *seating.bots}, rng, speed
        )

    @property
    def room(self) -> Room[State]:
        return self.arbiter.state

    def opening_for(self, players: Sequence[Player]) -> State:
        """An automatic handicap depends on who is to play."""
        handicapping, handicap = self.game.handicapping, self.game.handicap(self.opening)
        if handicapping and handicap and handicap.is_auto:
            return handicapping.given(self.opening, self.pairings.handicap(players))
        return self.opening

    @property
    def needs(self) -> tuple[str, ...]:
        return self.game.needs(self.opening)

    def open_lobby(
        self,
        now: int,
        game: Game[State, Action],
        opening: State,
        players: tuple[Player, ...],
        fixed: Fixed | None,
    ) -> RoomDecision[State, Action]:
        """Under a new arbiter, as the rules and the number of seats may have changed."""
        self.game = self.recorder.game = game
        self.opening = opening
        room = Room(Stage.LOBBY, self.room.epoch + 1, players, self.opening_for(players), fixed=fixed)
        local = {seat for seat, each in enumerate(players) if seat not in room.absent and not each.address}
        self.arbiter = Arbiter(HostRoomRules(game, self.opening_for), room, local, self._rng, self._speed)
        return self.arbiter.impose(now, room)

    def event(self, now: int, decision: RoomDecision[State, Action], seat: int) -> Event[Room[State]]:
        """A decision, as one seat may see it. A wait that its view doesn't show is a secret too."""
        view, due_at = room_rules.view(self.game, decision.after, seat), decision.due_at
        if due_at is None or (view.stage is Stage.PLAYING and self.game.due(view.state) is None):
            return Event(now, view, decision.verdict)
        return Event(now, view, decision.verdict, max(0, due_at - now))
