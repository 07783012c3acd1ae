"""The lobby, the pause and the rematch: rules that wrap a game's rules.

Being rules, they are ordered, predicted and rolled back like any move.
"""

from enum import StrEnum
from random import Random
from typing import Annotated, Any, Final, Generic, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr, replace

from spitnet.rules.game import Action, AnyGame, Count, Rejection, SeatNumber, State
from spitnet.text.names import clean_name

RESUME_COUNTDOWN_US: Final = 3_000_000

Micros = Annotated[int, Meta(ge=0, lt=2**53)]
Level = Annotated[int, Meta(ge=1, le=5)]
Fixed = Literal["seed", "deal"]  # why the cards are not left to chance


class Ready(Struct, frozen=True, tag="ready", tag_field="kind"):
    pass


class Pause(Struct, frozen=True, omit_defaults=True, tag="pause", tag_field="kind"):
    small_window: bool = False


class Resume(Struct, frozen=True, tag="resume", tag_field="kind"):
    pass


class Move(Struct, Generic[Action], frozen=True, tag="move", tag_field="kind"):
    move: Action


RoomAction = Ready | Pause | Resume | Move[Any]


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
    address: str | None = None  # a guest's
    ready: bool = False
    wins: Count = 0
    absent_since: Micros = 0

    def __post_init__(self) -> None:
        # Names come from peers and files, and all of them pass through here.
        force_setattr(self, "name", clean_name(self.name))


VACANT: Final = Player("", Presence.VACANT)


class Room(Struct, Generic[State], frozen=True, omit_defaults=True):
    stage: Stage
    # Changes at every break in play. Whatever was proposed in another epoch is void.
    epoch: Count
    players: tuple[Player, ...]
    state: State = field(name="game")
    paused_by: SeatNumber | None = None
    fixed: Fixed | None = None
    small_window: bool = False  # why `paused_by` did so

    @property
    def absent(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.presence is not Presence.HERE]

    @property
    def away(self) -> list[int]:
        """The absent who did not choose to go, and so still own their seats."""
        return [seat for seat, player in enumerate(self.players) if player.presence is Presence.AWAY]


AnyRoom = Room[Any]


def apply(game: AnyGame, room: AnyRoom, seat: int, action: RoomAction) -> AnyRoom | Rejection:
    match action, room.stage:
        case Move(move), Stage.PLAYING:
            state = game.apply(room.state, seat, move)
            return state if isinstance(state, Rejection) else replace(room, state=state)
        case Move(), Stage.PAUSED | Stage.RESUMING:
            return Rejection.PAUSED
        case Ready(), Stage.LOBBY | Stage.OVER if not room.players[seat].ready:
            return _with_player(room, seat, replace(room.players[seat], ready=True))
        case Pause(small_window), Stage.PLAYING | Stage.RESUMING:
            return replace(room, stage=Stage.PAUSED, paused_by=seat, small_window=small_window)
        case Pause(small_window), Stage.PAUSED if room.paused_by is None:  # it will outlast the cut
            return replace(room, paused_by=seat, small_window=small_window)
        case Resume(), Stage.PAUSED if not room.absent:
            return replace(room, stage=Stage.RESUMING, paused_by=None, epoch=room.epoch + 1)
    return Rejection.NOT_NOW


def due(game: AnyGame, room: AnyRoom) -> int | None:
    match room.stage:
        case Stage.PLAYING:
            return game.due(room.state) if game.winner(room.state) is None else 0
        case Stage.RESUMING:
            return RESUME_COUNTDOWN_US
        case Stage.LOBBY if all(player.ready for player in room.players):
            return 0
        case Stage.OVER if not room.away:
            present = (player for player in room.players if player.presence is Presence.HERE)
            return 0 if all(player.ready for player in present) else None
    return None


def advance(game: AnyGame, room: AnyRoom, opening: object, rng: Random) -> AnyRoom:
    match room.stage:
        case Stage.PLAYING if game.winner(room.state) is None:
            return replace(room, state=game.advance(room.state, rng))
        case Stage.PLAYING:
            return finished(game, room)
        case Stage.RESUMING:
            return replace(room, stage=Stage.PLAYING)
        case Stage.OVER if room.absent:
            return reopened(room, opening)
    players = tuple(replace(player, ready=False) for player in room.players)
    return replace(room, stage=Stage.PLAYING, players=players, state=opening, epoch=room.epoch + 1)


def reopened(room: AnyRoom, opening: object) -> AnyRoom:
    """Back to the lobby, with the absent players' seats free. New company means a new score."""
    players = tuple(
        VACANT if seat in room.absent else replace(player, ready=False, wins=0)
        for seat, player in enumerate(room.players)
    )
    return replace(room, stage=Stage.LOBBY, players=players, state=opening, epoch=room.epoch + 1)


def finished(game: AnyGame, room: AnyRoom) -> AnyRoom:
    winner = game.winner(room.state)
    players = (
        replace(player, wins=player.wins + (seat == winner)) for seat, player in enumerate(room.players)
    )
    return replace(room, stage=Stage.OVER, players=tuple(players), paused_by=None)


def interrupted(room: AnyRoom) -> AnyRoom:
    """A new epoch. A match waits for whoever is absent, and then goes on after a countdown."""
    stage = room.stage
    if stage not in (Stage.LOBBY, Stage.OVER):
        stage = Stage.PAUSED if room.absent or room.paused_by is not None else Stage.RESUMING
    return replace(room, stage=stage, epoch=room.epoch + 1)


def reseated(room: AnyRoom, seat: int, player: Player) -> AnyRoom:
    """Somebody has come to a seat, or gone from it."""
    is_handed_to_computer = player.level is not None and room.players[seat].level is None
    if room.paused_by == seat and (player.presence is Presence.LEFT or is_handed_to_computer):
        room = replace(room, paused_by=None)
    return interrupted(_with_player(room, seat, player))


def unseated(room: AnyRoom, seat: int, presence: Presence, now: int) -> AnyRoom:
    player = room.players[seat]
    is_ready = player.ready and presence is Presence.AWAY
    absentee = replace(player, presence=presence, ready=is_ready, absent_since=now)
    return reseated(room, seat, VACANT if room.stage is Stage.LOBBY else absentee)


def contenders(game: AnyGame, room: AnyRoom) -> tuple[int, ...]:
    return game.contenders(room.state) if room.stage is Stage.PLAYING else ()


def view(game: AnyGame, room: AnyRoom, seat: int) -> AnyRoom:
    return replace(room, state=game.view(room.state, seat))


def is_possible(game: AnyGame, room: AnyRoom) -> bool:
    return (
        game.is_possible(room.state)
        and len(room.players) == game.seats(room.state)
        and (room.paused_by is None or room.paused_by < len(room.players))
        and (room.stage is not Stage.OVER or game.winner(room.state) is not None)
    )


def _with_player(room: AnyRoom, seat: int, player: Player) -> AnyRoom:
    return replace(room, players=(*room.players[:seat], player, *room.players[seat + 1 :]))
