"""Takes a table's keys and clicks, and carries out what they mean: for a seat, the endpoint or an overlay."""

from collections.abc import Callable
from typing import Any, Final

from spitnet.host.setups import cycled
from spitnet.player.held_keys import HeldKeys, Repeat
from spitnet.player.intents import Command, ForGame, GetReady, Intent, Practise, Resign
from spitnet.player.keymap import ESCAPE, ExactKey, Keymap, fold
from spitnet.player.local_players import AnySeat
from spitnet.player.peer import Peer
from spitnet.player.table_keys import QUIT, hall_intent, is_for_game, is_in_play, table_intent
from spitnet.player.view_model import GameView, HallModel, Overlay, ViewModel
from spitnet.protocol import messages as m
from spitnet.protocol.requests import HandOver, NextLevel, OfferSeats, Reopen, ShowBoard, Start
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
    Command.REVIEW,
    Command.PICTURE,
    Command.PRACTISE,
    Command.WATCH_NEXT,
    Command.BOARD,
)


class InputRouter:
    def __init__(self, peer: Peer, stand_in_level: int, on_quit: Callable[[], None]) -> None:
        self.overlay = Overlay.NONE
        self.menu_line: str | None = None  # at which the host's menu is to open
        self.address_number = 0
        self.wants_review = False  # in the replay
        self.wants_page: str | None = None  # in the host's browser: "code" or "board"
        self._peer, self._stand_in_level, self._on_quit = peer, stand_in_level, on_quit
        self._held = HeldKeys()
        self._has_guessed_place = False
        self._resume_after_help = False
        self._tapping_until = 0

    @property
    def _seats(self) -> list[AnySeat]:
        return self._peer.players.own

    def _view(self) -> GameView[Any, Any, Any]:
        return GameView(tuple([seat.model() for seat in self._seats]))

    def view_model(self) -> ViewModel | None:
        """None with no match on the screen."""
        if not (seats := self._seats):
            return None
        return ViewModel(
            game=seats[0].game,
            view=self._view(),
            status=self._peer.endpoint.status(),
            overlay=self.overlay,
            address_number=self.address_number,
        )

    def model(self) -> HallModel | None:
        """None until a guest has been let in."""
        if model := self.view_model():
            return model
        status = self._peer.endpoint.status()
        return (
            HallModel(status=status, overlay=self.overlay, address_number=self.address_number)
            if status.party
            else None
        )

    def _judge(self, now: int, typed: str) -> Repeat:
        repeat = self._held.judge(now, typed)
        for seat in self._seats:
            seat.settle_doubt(now, was_repeat=repeat is Repeat.YES)
        return repeat

    def play(self, now: int, key: str, model: ViewModel) -> GameView[Any, Any, Any] | None:
        """The short way for a key of the game's own, given an up-to-date model. None for any other key."""
        if not (is_for_game(key, model) and key.isascii()):
            return None
        if (repeat := self._judge(now, key)) is not Repeat.YES:
            self._play(now, fold(key), model, repeat)
        return self._view()

    def _play(self, now: int, key: str, model: ViewModel, repeat: Repeat) -> None:
        """At a shared keyboard, one key can mean something to more than one seat."""
        self._tapping_until = now + STILL_TAPPING_US
        for seat, shown in zip(self._seats, model.view.seats, strict=True):
            if shown.is_person and (meant := seat.input.intent_of(key, shown)) is not None:
                seat.handle(now, meant, repeat is Repeat.PERHAPS)
            seat.observe(now)

    def press(self, now: int, typed: str) -> None:
        if (repeat := self._judge(now, typed)) is Repeat.YES:
            return
        key = self._by_place(typed)
        self._peer.players.observe(now)
        if (model := self.model()) is None:
            if key in (ESCAPE, QUIT):
                self._on_quit()
            return
        is_stray = now < self._tapping_until and key != ESCAPE and self.overlay is Overlay.NONE
        if not isinstance(model, ViewModel):
            intent = hall_intent(key, model)
        elif is_for_game(key, model):
            self._play(now, key, model, repeat)
            return
        elif is_stray and model.room.is_party and model.room.stage is Stage.OVER:
            return  # the ready key that was spitting must not skip the result
        else:
            intent = table_intent(key, now, model)
        if intent and not (is_stray and intent in _ALSO_PILE_KEYS):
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
        if model := self.model():
            self._carry_out(now, intent, model)

    def _carry_out(self, now: int, intent: Intent, model: HallModel, may_be_repeat: bool = False) -> None:
        was = self.overlay
        if not isinstance(intent, ForGame | GetReady):
            self.overlay = Overlay.NONE
        if isinstance(model, ViewModel):
            self._in_match(now, intent, model, was, may_be_repeat)
        if not isinstance(intent, ForGame):
            self._anywhere(now, intent, model, was)
        self._peer.players.observe(now)

    def _get_ready(self, now: int, player: int, model: ViewModel) -> None:
        if model.room.practice and model.room.stage is Stage.OVER:
            self._peer.endpoint.request(now, m.Practise(model.room.players[-1].level))
            return
        people = [seat for seat in self._seats if seat.bot is None]
        if len(people) > 1 and model.game.is_real_time:  # each racer has a key; those who take turns share
            people = people[player : player + 1]
        for seat in people:
            if not seat.replica.shown.players[seat.number].ready:
                seat.propose(now, Ready())

    def _in_match(
        self, now: int, intent: Intent, model: ViewModel, was: Overlay, may_be_repeat: bool
    ) -> None:
        room, endpoint = model.room, self._peer.endpoint
        seat = self._seats[model.own.index(model.view.freshest.number)]
        propose = seat.doubt if may_be_repeat else seat.propose
        match intent:
            case ForGame(number, meant) if is_in_play(model) and number in model.own:
                self._seats[model.own.index(number)].handle(now, meant)
            case GetReady(player) if not model.is_onlooker:
                self._get_ready(now, player, model)
            case Resign(number) if number in model.may_resign:
                endpoint.request(now, m.Resign(endpoint.match or b"", number))
            case Command.PAUSE if room.can_pause:
                self._tapping_until = 0
                propose(now, Pause())
            case Command.RESUME if not model.status.is_cut_off and not (model.awaited or room.is_held):
                propose(now, Resume())
            case Command.HELP:
                self._resume_after_help = model.game.is_real_time and room.stage is not Stage.PAUSED
                if self._resume_after_help and room.can_pause:
                    seat.propose(now, Pause())
            case Command.CLOSE if (
                was is Overlay.HELP and self._resume_after_help and room.paused_by in model.own
            ):
                seat.propose(now, Resume())
            case Command.HAND_OVER if model.can_hand_over:
                endpoint.request(now, HandOver(self._stand_in_level))
            case Command.OFFER_SEATS if model.can_hand_over:
                endpoint.request(now, OfferSeats(not model.status.offered))
            case Command.REOPEN if model.can_reopen_at is not None:
                endpoint.request(now, Reopen())
            case Command.ASK_TO_RESIGN if model.may_resign:
                self.overlay = Overlay.CONFIRM_RESIGN
            case Command.HANDICAP if model.can_set_handicap:
                self.overlay, self.menu_line = Overlay.MANAGE, "handicap"
            case Command.REPLAY | Command.REVIEW if room.stage is Stage.OVER:
                self.overlay, self.wants_review = Overlay.REPLAY, intent is Command.REVIEW
            case Command.EVEN_UP if model.can_even_up:
                endpoint.request(now, m.Even(endpoint.match or b""))
            case Command.NEXT_LEVEL if level := model.next_level:
                endpoint.request(now, m.Practise(level) if room.practice else NextLevel())
            case Command.PRACTISE if room.practice:
                endpoint.request(now, m.Practise())

    def _anywhere(self, now: int, intent: Intent, model: HallModel, was: Overlay) -> None:
        endpoint, status = self._peer.endpoint, model.status
        match intent:
            case Command.HELP:
                self.overlay = Overlay.HELP
            case Command.ASK_TO_QUIT:
                self.overlay = Overlay.CONFIRM_QUIT
            case Command.QUIT if status.missing_result:
                self.overlay = Overlay.LEAVING
            case Command.QUIT | Command.QUIT_NOW:
                self._on_quit()
            case Command.NEXT_ADDRESS:
                self.address_number, self.overlay = self.address_number + 1, was
            case Command.PICTURE:
                self.wants_page, self.overlay = "code", was
            case Command.BOARD if status.is_host and (status.party or was is Overlay.BOARD):
                self.wants_page, self.overlay = "board", was
            case Command.BOARD if status.is_host:
                endpoint.request(now, ShowBoard())
                self.overlay = Overlay.BOARD
            case Command.STANDINGS if model.members:
                self.overlay = Overlay.STANDINGS
            case Command.MANAGE if status.is_host:
                self.overlay = Overlay.MANAGE
            case Command.CHANGE_PLACE if model.can_change_place and (me := model.me):
                endpoint.request(now, m.Place(me.seat is None and me.place is None))
            case Command.PRACTISE if model.can_practise:
                self.overlay = Overlay.LEVELS
            case Practise(level):
                endpoint.request(now, m.Practise(level))
            case Command.WATCH_NEXT if model.can_watch and status.board:
                matches = [each.match for each in status.board.matches]
                endpoint.request(now, m.Watch(cycled(matches, endpoint.match, 1)))
            case Command.STOP_WATCHING:
                endpoint.request(now, m.Watch())
            case Command.START if status.is_host:
                endpoint.request(now, Start())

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
            if is_too_small and room.stage in (Stage.PLAYING, Stage.RESUMING) and room.can_pause:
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
        if self.overlay is Overlay.NONE or (model := self.model()) is None:
            return
        if self.overlay is Overlay.LEAVING and not model.status.missing_result:
            self._on_quit()
        if not isinstance(model, ViewModel):
            if self.overlay in (Overlay.REPLAY, Overlay.CONFIRM_RESIGN):
                self.overlay = Overlay.NONE
            return
        stage = model.room.stage
        is_called = model.room.is_party and stage is Stage.LOBBY and not model.is_onlooker
        is_racing = stage is Stage.PLAYING and model.game.is_real_time
        if (
            (self.overlay is Overlay.LEVELS and not model.can_practise)
            or (self.overlay in (Overlay.STANDINGS, Overlay.BOARD) and is_called)
            or (self.overlay is Overlay.REPLAY and stage is not Stage.OVER)
            or (self.overlay is Overlay.CONFIRM_RESIGN and not model.may_resign)
            or ((is_racing or stage is Stage.RESUMING) and not (model.status.is_cut_off or model.is_onlooker))
        ):
            self.overlay = Overlay.NONE
