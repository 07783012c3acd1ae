"""The smallest game with a race in it: one pile, and a move that names the card that it expects on top."""

from msgspec.structs import replace

from spitnet.games.spit.game import SPIT
from spitnet.netcode.interface import Rejection
from spitnet.netcode.messages import Event
from spitnet.rules.room import HostRoomRules, Move, Player, Room, Stage

EPOCH = 7
PLAYERS = Player("Ann"), Player("Bo")


def _apply(pile, seat, move):
    card, onto = move
    if card == "joker":
        return Rejection.ILLEGAL
    if pile[-1] == "out":
        return Rejection.FINISHED
    return (*pile, card) if onto in (pile[-1], None) else Rejection.STALE


PILE = replace(
    SPIT,
    apply=_apply,
    due=lambda pile: 3000 if "fuse" in pile and "bang" not in pile else None,
    advance=lambda pile, rng: (*pile, "bang"),
    view=lambda pile, seat: pile,
    contenders=lambda pile: (0, 1) if pile else (),
    winner=lambda pile: 1 if "won" in pile else None,
    seats=lambda pile: 2 if pile else 0,
    is_possible=lambda pile: bool(pile),
)


RULES = HostRoomRules(PILE)


def room_of(*pile, stage=Stage.PLAYING, epoch=EPOCH, players=PLAYERS, **more):
    return Room(stage, epoch, players, pile or ("start",), **more)


def event(at, *pile, verdict=None, due_in_us=None, **room):
    return Event(at, room_of(*pile, **room), verdict, due_in_us)


def put(card, onto=None):
    """With no `onto`, it goes on anything."""
    return Move((card, onto))
