"""Takes a table's keys and clicks, and carries out what they mean: for a seat, the endpoint or an overlay."""

from collections.abc import Callable
from typing import Final

from spitnet.player.held_keys import HeldKeys, Repeat
from spitnet.player.intents import Command, ForGame, GetReady, Intent, Resign
from spitnet.player.keymap import ESCAPE, ExactKey, Keymap, fold
from spitnet.player.local_players import AnySeat
from spitnet.player.peer import Peer
from spitnet.player.table_keys import QUIT, intents_of, is_for_game, is_in_play
from spitnet.player.view_model import GameView, Overlay, ViewModel
from spitnet.protocol import messages as m
from spitnet.protocol.requests import HandOver, NextLevel, OfferSeats, Reopen
from spitnet.rules.room import Pause, Ready, Resume, Stage, awaited
from spitnet.text.problem import Remark

# Some menu keys are pile keys too, and the other side can pause or end the match while this player is
# tapping. So those keys are ignored for this long after the last key in play.
STILL_TAPPING_US: Final = 700_000
_ALSO_PILE_KEYS: Final = (
    Command.ASK_TO_QUIT,
    Command.QUIT,
    Command.HAND_OVER,
    Command.OFFER_SEATS,
    Command.ASK_TO_RESIGN,
    Command.STANDINGS,
    Command.CHANGE_PLACE,
    Command.MANAGE,
    Command.EVEN_UP,
    Command.NEXT_LEVEL,
    Command.REPLAY,
    Command.PICTURE,
)


class InputRouter:
    def __init__(self, peer: Peer, stand_in_level: int, on_quit: Callable[[], None]) -> None:
        self.overlay = Overlay.NONE
        self.menu_line: str | None = None  # at which the host's menu is to open
        self.address_number = 0
        self.wants_picture = False
        self._peer, self._stand_in_level, self._on_quit = peer, stand_in_level, on_quit
        self._held = HeldKeys()
        self._has_guessed_place = False
        self._resume_after_help = False
        self._tapping_until = 0

    @property
    def _seats(self) -> list[AnySeat]:
        return self._peer.players.own

    def view_model(self) -> ViewModel | None:
        """None until a guest has been given a seat."""
        if not (seats := self._seats):
            return None
        view = GameView(tuple([seat.model() for seat in seats]))
        return ViewModel(seats[0].game, view, self._peer.endpoint.status(), self.overlay, self.address_number)

    def press(self, now: int, typed: str) -> None:
        repeat = self._held.judge(now, typed)
        for seat in self._seats:
            seat.settle_doubt(now, was_repeat=repeat is Repeat.YES)
        if repeat is Repeat.YES:
            return
        key = self._by_place(typed)
        self._peer.players.observe(now)
        if (model := self.view_model()) is None:
            if key in (ESCAPE, QUIT):
                self._on_quit()
            return
        is_stray = now < self._tapping_until and key != ESCAPE and self.overlay is Overlay.NONE
        if is_for_game(key, model):
            self._tapping_until = now + STILL_TAPPING_US
        for intent in intents_of(key, now, model, self._seats[0].input):
            if not (is_stray and intent in _ALSO_PILE_KEYS):
                self._carry_out(now, intent, model, may_be_repeat=repeat is Repeat.PERHAPS)

    def _by_place(self, typed: str) -> str:
        keymap = self._peer.players.keymap or Keymap()
        key = keymap.meant(typed)
        if not (key.isascii() or key in keymap.bindings):
            self._peer.warn(Remark("layout.unknown", key=typed))
        elif key != fold(typed) and not (isinstance(typed, ExactKey) or self._has_guessed_place):
            self._has_guessed_place = True
            self._peer.warn(Remark("layout.guessed", key=typed, meant=key))
        return key

    def handle(self, now: int, intent: Intent) -> None:
        """The frame that was clicked may be out of date, so each intent is checked against the present."""
        self._peer.players.observe(now)
        if model := self.view_model():
            self._carry_out(now, intent, model)

    def _carry_out(self, now: int, intent: Intent, model: ViewModel, may_be_repeat: bool = False) -> None:
        match intent:
            case ForGame(number, meant) if is_in_play(model) and number in model.own:
                self._seats[model.own.index(number)].handle(now, meant, may_be_repeat)
            case GetReady(player) if not model.is_onlooker:
                self._get_ready(now, player, model)
            case Resign(seat) if seat in model.may_resign:
                self.overlay = Overlay.NONE
                self._peer.endpoint.request(now, m.Resign(self._peer.endpoint.match or b"", seat))
            case Command():
                self._command(now, intent, model, may_be_repeat)
        self._peer.players.observe(now)

    def _get_ready(self, now: int, player: int, model: ViewModel) -> None:
        people = [seat for seat in self._seats if seat.bot is None]
        if len(people) > 1 and model.game.is_real_time:  # each racer has a key; those who take turns share
            people = people[player : player + 1]
        for seat in people:
            if not seat.replica.shown.players[seat.number].ready:
                seat.propose(now, Ready())

    def _command(self, now: int, command: Command, model: ViewModel, may_be_repeat: bool) -> None:
        room, endpoint = model.room, self._peer.endpoint
        seat = self._seats[model.own.index(model.view.freshest.number)]
        propose = seat.doubt if may_be_repeat else seat.propose
        was, self.overlay = self.overlay, Overlay.NONE
        match command:
            case Command.PAUSE if room.can_pause:
                self._tapping_until = 0
                propose(now, Pause())
            case Command.RESUME if not model.status.is_cut_off and not (model.awaited or room.is_held):
                propose(now, Resume())
            case Command.HELP:
                self._resume_after_help = model.game.is_real_time and room.stage is not Stage.PAUSED
                if self._resume_after_help and room.can_pause:
                    seat.propose(now, Pause())
                self.overlay = Overlay.HELP
            case Command.CLOSE if (
                was is Overlay.HELP and self._resume_after_help and room.paused_by in model.own
            ):
                seat.propose(now, Resume())
            case Command.ASK_TO_QUIT:
                self.overlay = Overlay.CONFIRM_QUIT
            case Command.QUIT if model.status.missing_result:
                self.overlay = Overlay.LEAVING
            case Command.QUIT | Command.QUIT_NOW:
                self._on_quit()
            case Command.HAND_OVER if model.can_hand_over:
                endpoint.request(now, HandOver(self._stand_in_level))
            case Command.OFFER_SEATS if model.can_hand_over:
                endpoint.request(now, OfferSeats(not model.status.offered))
            case Command.NEXT_ADDRESS:
                self.address_number += 1
                self.overlay = was
            case Command.PICTURE if (
                room.stage is Stage.LOBBY or model.status.offered or was is Overlay.INVITATION
            ):
                self.wants_picture, self.overlay = True, was
            case Command.REOPEN if model.can_reopen_at is not None:
                endpoint.request(now, Reopen())
            case Command.ASK_TO_RESIGN if model.may_resign:
                self.overlay = Overlay.CONFIRM_RESIGN
            case Command.STANDINGS if model.members:
                self.overlay = Overlay.STANDINGS
            case Command.MANAGE if model.status.is_host:
                self.overlay = Overlay.MANAGE
            case Command.HANDICAP if model.can_set_handicap:
                self.overlay, self.menu_line = Overlay.MANAGE, "handicap"
            case Command.REPLAY if room.stage is Stage.OVER:
                self.overlay = Overlay.REPLAY
            case Command.EVEN_UP if model.can_even_up:
                endpoint.request(now, m.Even(endpoint.match or b""))
            case Command.NEXT_LEVEL if model.next_level:
                endpoint.request(now, NextLevel())
            case Command.CHANGE_PLACE if model.can_change_place and (me := model.me):
                endpoint.request(now, m.Place(me.seat is None and me.place is None))

    def pause(self, now: int) -> None:
        """For Ctrl-Z. Unlike the pause key, it leaves any overlay as it is."""
        for seat in self._seats[:1]:
            if seat.replica.shown.can_pause:
                seat.propose(now, Pause())

    @property
    def is_pausing(self) -> bool:
        """Whether a pause from this keyboard has yet to be confirmed."""
        pending = (action for seat in self._seats for action in seat.replica.pending.values())
        return (
            any(isinstance(each, Pause) for each in pending) and not self._peer.endpoint.status().is_cut_off
        )

    def fit_window(self, now: int, *, is_too_small: bool) -> None:
        """Pauses while the window is too small to show the table, and resumes when it is large enough."""
        for seat in self._seats[:1]:
            room = seat.replica.shown
            if is_too_small and room.stage in (Stage.PLAYING, Stage.RESUMING):
                seat.propose(now, Pause(small_window=True))
            elif (
                not is_too_small
                and room.small_window
                and room.paused_by == seat.number
                and not (room.is_held or awaited(seat.game, room))
            ):
                seat.propose(now, Resume())

    def update_overlay(self) -> None:
        """Closes an overlay that events have overtaken. A game of turns can wait for somebody reading."""
        if self.overlay is Overlay.NONE or (model := self.view_model()) is None:
            return
        stage = model.room.stage
        is_racing = stage is Stage.PLAYING and model.game.is_real_time
        if self.overlay is Overlay.LEAVING and not model.status.missing_result:
            self._on_quit()
        elif (
            (self.overlay is Overlay.REPLAY and stage is not Stage.OVER)
            or (self.overlay is Overlay.CONFIRM_RESIGN and not model.may_resign)
            or ((is_racing or stage is Stage.RESUMING) and not (model.status.is_cut_off or model.is_onlooker))
        ):
            self.overlay = Overlay.NONE
