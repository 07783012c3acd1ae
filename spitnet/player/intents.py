"""What a player wants at a table, whether they asked by a key or by a click."""

from enum import Enum, auto

from msgspec import Struct


class Command(Enum):
    PAUSE = auto()
    RESUME = auto()
    HELP = auto()
    CLOSE = auto()  # the help, or a question
    ASK_TO_QUIT = auto()
    QUIT = auto()  # once any result in transit has arrived
    QUIT_NOW = auto()
    HAND_OVER = auto()
    OFFER_SEATS = auto()  # or withdraw the offer
    NEXT_ADDRESS = auto()
    PICTURE = auto()  # the QR code, in the host's browser
    REOPEN = auto()
    ASK_TO_RESIGN = auto()
    STANDINGS = auto()
    CHANGE_PLACE = auto()  # between watching and wanting a seat
    MANAGE = auto()  # the host's menu
    HANDICAP = auto()  # the same, at that line
    EVEN_UP = auto()
    NEXT_LEVEL = auto()
    REPLAY = auto()
    REVIEW = auto()  # the same, at the moves that the result mentions
    PRACTISE = auto()  # asks for a level, or stops
    WATCH_NEXT = auto()
    STOP_WATCHING = auto()
    BOARD = auto()  # in the terminal, and from there in the host's browser
    START = auto()  # a party


class GetReady(Struct, frozen=True):
    """For a match: in the lobby, or for a rematch."""

    player: int  # at this keyboard


class Resign(Struct, frozen=True):
    seat: int


class Practise(Struct, frozen=True):
    level: int


class ForGame(Struct, frozen=True):
    seat: int
    intent: object  # one of the game's own


Intent = Command | GetReady | Resign | Practise | ForGame
