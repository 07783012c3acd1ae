"""The room: a game's state, wrapped in the stages of one match, from its lobby to its result.

`RoomRules` is what the netcode runs. So ready, pause and resume are ordered, predicted and rolled back like
any move. The functions after it make the changes that only the host can, such as a player's link going down.
"""

from enum import StrEnum
from random import Random
from typing import Annotated, Final, Generic, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr, replace

from spitnet.netcode.arbiter import Decision
from spitnet.netcode.interface import Action, Count, Micros, Rejection, SeatNumber, State
from spitnet.netcode.messages import Event
from spitnet.netcode.replica import Replica
from spitnet.rules.game import Game
from spitnet.text.names import clean_name

RESUME_COUNTDOWN_US: Final = 3_000_000

Level = Annotated[int, Meta(ge=1, le=5)]
Fixed = Literal["seed", "deal"]  # what fixed the deal, if it isn't random
# A "lesson" is somebody's first practice. One that is "ending" is counting down to their real match.
Practice = Literal["lesson", "free", "ending"]


class Ready(Struct, frozen=True, tag="ready", tag_field="kind"):
    pass


class Pause(Struct, frozen=True, omit_defaults=True, tag="pause", tag_field="kind"):
    small_window: bool = False


class Resume(Struct, frozen=True, tag="resume", tag_field="kind"):
    pass


class Move(Struct, Generic[Action], frozen=True, tag="move", tag_field="kind"):
    move: Action


RoomAction = Ready | Pause | Resume | Move[Action]


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    RESUMING = "resuming"
    OVER = "over"


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"  # the link is down
    LEFT = "left"  # said goodbye
    VACANT = "vacant"


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    presence: Presence = Presence.HERE
    level: Level | None = None  # when the computer plays this seat
    ready: bool = False
    wins: Count = 0
    absent_since: Micros = 0

    def __post_init__(self) -> None:
        # Names come from peers and files, and all of them pass through here.
        force_setattr(self, "name", clean_name(self.name))


VACANT: Final = Player("", Presence.VACANT)


class Room(Struct, Generic[State], frozen=True, omit_defaults=True):
    stage: Stage
    epoch: Count  # changes at every break in play
    players: tuple[Player, ...]
    state: State = field(name="game")
    paused_by: SeatNumber | None = None
    fixed: Fixed | None = None
    small_window: bool = False  # `paused_by` paused because their window is too small
    is_held: bool = False  # the host has paused the whole table, and no player can undo that
    is_party: bool = False
    practice: Practice | None = None

    @property
    def is_in_match(self) -> bool:
        return self.stage not in (Stage.LOBBY, Stage.OVER)

    @property
    def can_pause(self) -> bool:
        """Even a match that has stopped for a cut can be paused, so that it stays stopped afterwards."""
        return self.is_in_match and self.paused_by is None and self.practice != "ending"

    @property
    def absent(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.presence is not Presence.HERE]

    @property
    def away(self) -> list[int]:
        """The absent who did not choose to go, and so still own their seats."""
        return [seat for seat, player in enumerate(self.players) if player.presence is Presence.AWAY]


RoomDecision = Decision[Room[State], RoomAction[Action]]


class RoomRules(Generic[State, Action]):
    """As much as a seat needs, to predict."""

    def __init__(self, game: Game[State, Action]) -> None:
        self.game = game

    def apply(self, room: Room[State], seat: int, action: RoomAction[Action]) -> Room[State] | Rejection:
        match action, room.stage:
            case Move(move), Stage.PLAYING:
                state = self.game.apply(room.state, seat, move)
                return state if isinstance(state, Rejection) else replace(room, state=state)
            case Move(), Stage.PAUSED | Stage.RESUMING:
                return Rejection.PAUSED
            case Ready(), Stage.LOBBY | Stage.OVER if not room.players[seat].ready:
                return _with_player(room, seat, replace(room.players[seat], ready=True))
            case Pause(small_window), _ if room.can_pause:
                return replace(room, stage=Stage.PAUSED, paused_by=seat, small_window=small_window)
            case Resume(), Stage.PAUSED if not (room.is_held or awaited(self.game, room)):
                return replace(room, stage=Stage.RESUMING, paused_by=None, epoch=room.epoch + 1)
        return Rejection.NOT_NOW

    def epoch(self, room: Room[State]) -> int:
        return room.epoch

    def outlives_epoch(self, predicted: Room[State], seat: int, action: RoomAction[Action]) -> bool:
        """Only a pause does, as a player who has been shown "Paused" may have walked away."""
        return isinstance(action, Pause) and predicted.paused_by == seat


class RoomReplica(Replica[Room[State], RoomAction[Action]]):
    def __init__(self, game: Game[State, Action], seat: int, now: int, first: Event[Room[State]]) -> None:
        self.rules = RoomRules(game)
        super().__init__(self.rules, seat, now, first)


class HostRoomRules(RoomRules[State, Action]):
    """All that the arbiter needs."""

    def seats(self, room: Room[State]) -> int:
        return len(room.players)

    def contenders(self, room: Room[State]) -> tuple[int, ...]:
        return self.game.contenders(room.state) if room.stage is Stage.PLAYING else ()

    def due(self, room: Room[State]) -> int | None:
        match room.stage:
            case Stage.PLAYING if not self.game.is_real_time and awaited(self.game, room):
                return 0
            case Stage.PLAYING:
                return self.game.due(room.state) if self.game.winner(room.state) is None else 0
            case Stage.RESUMING:
                return RESUME_COUNTDOWN_US
            case Stage.LOBBY if not (room.is_held or room.absent) and all(
                each.ready for each in room.players
            ):
                return 0
        return None

    def advance(self, room: Room[State], rng: Random) -> Room[State]:
        match room.stage:
            case Stage.PLAYING if awaited(self.game, room):  # the turn has come to somebody who is away
                return interrupted(self.game, room)
            case Stage.PLAYING if self.game.winner(room.state) is None:
                return replace(room, state=self.game.advance(room.state, rng))
            case Stage.PLAYING:
                return finished(self.game, room)
            case Stage.RESUMING:
                return replace(room, stage=Stage.PLAYING)
        players = tuple(replace(player, ready=False) for player in room.players)
        return replace(room, stage=Stage.PLAYING, players=players, epoch=room.epoch + 1)


def finished(game: Game[State, Action], room: Room[State]) -> Room[State]:
    winner = game.winner(room.state)
    players = (
        replace(player, wins=player.wins + (seat == winner)) for seat, player in enumerate(room.players)
    )
    return replace(room, stage=Stage.OVER, players=tuple(players), paused_by=None)


def awaited(game: Game[State, Action], room: Room[State]) -> list[int]:
    """The absent seats that a match must wait for. In a game of turns, one may be away until its turn."""
    return [
        seat
        for seat in room.absent
        if game.is_real_time or seat not in room.away or seat in game.contenders(room.state)
    ]


def interrupted(game: Game[State, Action], room: Room[State], *, counts_down: bool = False) -> Room[State]:
    """A new epoch. A match stops for whoever it needs, and then goes on after a countdown."""
    stage = room.stage
    if room.is_in_match and (awaited(game, room) or room.paused_by is not None or room.is_held):
        stage = Stage.PAUSED
    elif room.is_in_match and (counts_down or game.is_real_time or stage is not Stage.PLAYING):
        stage = Stage.RESUMING
    return replace(room, stage=stage, epoch=room.epoch + 1)


def reseated(game: Game[State, Action], room: Room[State], seat: int, player: Player) -> Room[State]:
    """Somebody has come to a seat, or gone from it."""
    was = room.players[seat]
    is_handed_to_computer = player.level is not None and was.level is None
    if room.paused_by == seat and (player.presence is Presence.LEFT or is_handed_to_computer):
        room = replace(room, paused_by=None)
    # The record notes who plays each seat when a countdown ends, so a change of player needs one.
    return interrupted(game, _with_player(room, seat, player), counts_down=player.level != was.level)


def unseated(
    game: Game[State, Action], room: Room[State], seat: int, presence: Presence, since: int
) -> Room[State]:
    player = room.players[seat]
    is_ready = player.ready and presence is Presence.AWAY
    return reseated(game, room, seat, replace(player, presence=presence, ready=is_ready, absent_since=since))


def view(game: Game[State, Action], room: Room[State], seat: int) -> Room[State]:
    return replace(room, state=game.view(room.state, seat))


def is_possible(game: Game[State, Action], room: Room[State]) -> bool:
    return (
        game.is_possible(room.state)
        and len(room.players) == game.seats(room.state)
        and (room.paused_by is None or room.paused_by < len(room.players))
        and (room.stage is not Stage.OVER or game.winner(room.state) is not None)
    )


def _with_player(room: Room[State], seat: int, player: Player) -> Room[State]:
    return replace(room, players=(*room.players[:seat], player, *room.players[seat + 1 :]))
