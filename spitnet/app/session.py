"""The loop at a table, for every mode and game. It gives the pure `Peer` its clock, disk and sockets."""

import logging
import time
from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Final

import trio
from msgspec.structs import replace

from spitnet.app.console import Console, clock
from spitnet.app.rehearsal import Rehearsal
from spitnet.app.storage import Filed, Storage
from spitnet.app.table_menu import TableMenu
from spitnet.games.registry import input_of, plugin
from spitnet.host.news import BOARD_EVERY_US
from spitnet.netcode.arbiter import MAX_HOLD_US
from spitnet.netcode.clock import earliest
from spitnet.player import outcome
from spitnet.player.controls import AnyInput
from spitnet.player.intents import Command, ForGame, GetReady, Practise, Resign
from spitnet.player.local_players import LocalPlayers
from spitnet.player.peer import Peer
from spitnet.player.router import InputRouter
from spitnet.player.view_model import HallModel, Invitation, Overlay, ViewModel
from spitnet.protocol.board import Invite
from spitnet.protocol.endpoint import Endpoint
from spitnet.protocol.requests import Wake
from spitnet.protocol.writes import Write
from spitnet.terminal import screens, standings
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.keys import Paste, Suspend
from spitnet.terminal.menus import PickLine
from spitnet.text.problem import Interrupted, Note, Problem, Remark
from spitnet.transport.links import Closed, Links, Opened, Received

if TYPE_CHECKING:
    from spitnet.app.replay import Viewer

# The loop steps at least this often. So a gap of SLEPT_S by the wall clock, which never stops, is a sleep.
LONGEST_WAIT_US: Final = 1_000_000
SLEPT_S: Final = 3
# How long Ctrl-Z waits for its pause to be decided, and then for the news of it to be sent.
PAUSE_PATIENCE_US: Final = MAX_HOLD_US + 200_000
BEFORE_SUSPEND_S: Final = 0.05
HOST_HAS_GONE: Final = "join.host_left", "join.host_closed"

log = logging.getLogger("spitnet")


class Session:
    def __init__(
        self,
        console: Console,
        endpoint: Endpoint,
        storage: Storage,
        speed: float = 1,
        inputs: Callable[[str], AnyInput] = input_of,
    ) -> None:
        preferences = console.preferences
        self.console, self.storage = console, storage
        self.links = Links(console.post)
        keymap = None if console.is_headless else preferences.look.keymap
        self.peer = Peer(endpoint, LocalPlayers(endpoint, inputs, keymap, Random(), speed), self)
        self.router = InputRouter(self.peer, preferences.settings.level, self._quit)
        self.invitations: tuple[Invitation, ...] | None = None  # a host's
        self.lost_address = ""
        self.likely_causes: tuple[str, ...] = ()
        self.show_page: Callable[[str], None] | None = None  # in the host's browser
        self.menu: TableMenu | None = None  # a host's
        self.has_drawn = trio.Event()
        self.joining = ""  # a guest's: the host's address
        self.name_deal: Callable[[bytes | None], str] = lambda match: ""  # a daily round's has a name
        self.has_quit = False
        self._filed: Filed | None = None
        self._invited: Invitation | None = None  # as the boards have it
        self._viewer: Viewer | None = None  # of the last match, from its result
        self._warning: tuple[int, str] | None = None
        self._warned_of: set[str] = set()
        self._quiet_at: int | None = None  # when the screen must mention silence, unless something is heard
        self._board_due_at = 0
        self._shown: HallModel | None = None
        self._rehearsal = Rehearsal(console)
        self._is_suspending = False
        self._logged: object = None
        self._stepped_at = time.time()
        self._loop = trio.lowlevel.current_trio_token()
        storage.report_to(self._hear_from_storage)

    @property
    def invitation(self) -> Invitation | None:
        """The one on show."""
        invitations = self.invitations
        return invitations[self.router.address_number % len(invitations)] if invitations else None

    # The peer's `Io`.

    def now(self) -> int:
        return clock()

    def write(self, writes: Sequence[Write]) -> None:
        self.storage.write(writes)

    def send(self, link: int, data: bytes | None) -> None:
        self.links.send(link, data)

    def warn(self, problem: Problem) -> None:
        warning = self.console.preferences.look.words.explain(problem)
        if isinstance(problem, Note):
            log.info(warning)
            return
        self._warning = clock(), warning
        # Only once for each kind, or strangers could fill the log.
        if problem.key not in self._warned_of and not isinstance(problem, Remark):
            self._warned_of.add(problem.key)
            log.info(warning)
            self.console.say(warning)

    # The loop.

    async def run(self) -> str | None:
        """Plays until the player quits, or a headless match ends. Returns the last winner's name."""
        says_goodbye, has_table_closed = True, False
        try:
            await self._play()
        except Exception as error:
            # After a crash or a kill there is no goodbye, so the others wait for this player to come back.
            says_goodbye = isinstance(error, Interrupted | outcome.Abandoned)
            has_table_closed = isinstance(error, Problem) and error.key in HOST_HAS_GONE
            raise
        finally:
            if says_goodbye:
                self.peer.leave()
            self.storage.close()
            status = self.peer.endpoint.status()
            for name in status.missing_result if status.is_host else ():
                self.console.say(self.console.preferences.look.words("resume.owed", name=name))
            # Unattended, only a host that listens prints more than the winner.
            is_wanted = not self.console.is_headless or self.invitations is not None
            is_party = status.party is not None and status.party.stage != "gathering"
            if is_wanted and status.roster and (status.is_host or status.host_has_left or has_table_closed):
                self.console.standings = standings.final_lines(
                    self.console.preferences.look.words, status.roster, is_party=is_party
                )
            await self.links.drain()
        return outcome.winner_name(self.peer)

    async def _play(self) -> None:
        while True:
            self.step()
            if self.has_quit:
                outcome.check_quit(self.peer)
                return
            if self.console.is_headless and outcome.is_done_unattended(self.peer, clock()):
                return
            patience = outcome.gives_up_at(self.peer) if self.console.is_headless else None
            await self.listen(earliest(self.deadline(), patience))

    def deadline(self) -> int | None:
        return earliest(self.peer.deadline(), self.console.redraw_at, self._quiet_at, self._rehearsal.due_at)

    def _quit(self) -> None:
        self.has_quit = True

    async def listen(self, deadline: int | None) -> None:
        """Waits for something to happen, and hands on all that has, each with the time that it was read."""
        has_input, suspend = False, None
        for at, what in await self.console.wait(
            earliest(deadline, clock() + LONGEST_WAIT_US), self._press_at_once
        ):
            match what:
                case str() | PickLine() | Paste() if self.menu and self.router.overlay is Overlay.MANAGE:
                    self.router.overlay = self.menu.press(at, what, self.console.preferences.look.keymap)
                    self.peer.step()  # so that the next key meets what this one did
                case str(key) if self._viewer:
                    if not self._viewer.press(at, key):
                        self.router.overlay = Overlay.NONE
                case str(key) if not self.console.is_too_small:
                    self.router.press(at, key)
                    has_input = True
                case Command() | GetReady() | Resign() | Practise() | ForGame():
                    self.router.handle(at, what)
                    has_input = True
                case Received(link, data):
                    self.peer.received(at, link, data)
                case Opened(link, address, encoding):
                    log.info("link %d opened with %s", link, address)
                    self.peer.endpoint.opened(at, link, address, encoding)
                case Closed(link):
                    log.info("link %d closed", link)
                    self.peer.endpoint.closed(at, link)
                case Suspend():
                    suspend = what
            self._follow_overlay()
        if has_input:
            self.redraw(is_asked=True)  # the prediction, before anything is decided, written or sent
        if suspend and not self._is_suspending:
            await self._suspend(suspend)

    def _follow_overlay(self) -> None:
        """The host's menu, the picture and the replay need more than the router has, so they open here."""
        router = self.router
        if self.menu and router.menu_line:
            self.menu.go_to(clock(), router.menu_line)
            router.menu_line = None
        if router.wants_page and self.show_page and self.invitation:
            self.show_page(router.wants_page)
        router.wants_page = None
        if (invitation := self.invitation) is not self._invited and invitation:
            self._invited = invitation
            self.peer.endpoint.request(clock(), Invite(invitation.link or "", invitation.qr or ()))
        if router.overlay is not Overlay.REPLAY:
            self._viewer = None
        elif self._viewer is None and (filed := self._result):
            from spitnet.app.replay import Viewer  # not needed for the first screen

            review = filed.review if router.wants_review else None
            self._viewer = Viewer(self.console, filed.record, self.peer.endpoint.own, review=review)
        elif self._viewer is None:
            router.overlay = Overlay.NONE

    @property
    def _result(self) -> Filed | None:
        """Until a guest has the record, what it last filed is an earlier match."""
        filed = self._filed
        return filed if filed and filed.record.start.match_id == self.peer.endpoint.match else None

    def step(self) -> None:
        self._detect_sleep()
        was_too_small = self.console.is_too_small
        self.router.fit_window(clock(), is_too_small=was_too_small)
        self.peer.step()
        self.router.update_overlay()
        self._follow_overlay()
        self._log_changes()
        self.redraw()
        self._rehearsal.follow(self._shown)
        self.has_drawn.set()
        self.storage.keep_time(clock())
        if self.console.is_too_small != was_too_small:
            self.step()

    def redraw(self, *, is_asked: bool = False) -> None:
        if self.console.is_headless:
            return
        self._quiet_at = self._shown = None
        if (model := self._view_model()) is None:
            self.console.draw(lambda canvas: screens.joining(canvas, self.joining))
        elif self.menu and model.overlay is Overlay.MANAGE:
            self.console.draw(self.menu.draw)
        elif self._viewer:
            self.console.draw(self._viewer.draw, fills_window=True)
        elif not screens.is_board(model):
            self._show(model)
        elif is_asked or clock() >= self._board_due_at:
            self._board_due_at = clock() + BOARD_EVERY_US
            self._show(model)
        else:  # the board is large, and a crowd changes it all the time
            self.console.redraw_at = self._board_due_at

    def _show(self, model: HallModel) -> None:
        self.console.draw(
            lambda canvas: self.draw(canvas, model), model, fills_window=screens.fills_window(model)
        )
        self._shown = model

    def _press_at_once(self, at: int, key: str) -> bool:
        """Plays a key and draws it, from the task that read it. Returns whether it was one for the game.

        It is called only while the loop is waiting with nothing to do, so the last frame's model still holds.
        """
        if not isinstance(shown := self._shown, ViewModel) or self.console.is_too_small:
            return False
        if view := self.router.play(at, key, shown):
            self._show(replace(shown, view=view))
        return view is not None

    def draw(self, canvas: Canvas, model: HallModel) -> None:
        party = model.status.party
        game = model.game.name if isinstance(model, ViewModel) else party.game if party else ""
        screens.draw(canvas, model, plugin(game).screens)

    def _view_model(self) -> HallModel | None:
        if (model := self.router.model()) is None:
            return None
        status = model.status
        if isinstance(model, ViewModel) and (filed := self._result):
            model = replace(model, bests=filed.bests, review=filed.review, has_replay=True)
        now = clock()
        if status.health and now < status.health.quiet_at:
            self._quiet_at = status.health.quiet_at
        status = status.as_shown(now)
        return replace(
            model,
            status=status,
            invitations=self.invitations,
            lost_address=self.lost_address,
            likely_causes=self.likely_causes,
            deal_name=self.name_deal(self.peer.endpoint.match),
            warning=self._warning,
        )

    def _hear_from_storage(self, news: Problem | Filed) -> None:
        """Personal bests come later, from the storage's own thread."""
        if isinstance(news, Problem):
            self.warn(news)
        elif not news.bests or (self._filed and self._filed.record is news.record):
            self._filed = news
        self._loop.run_sync_soon(self.console.post, None)  # so that it is drawn

    def _log_changes(self) -> None:
        for seat in self.peer.players.own[:1] if log.isEnabledFor(logging.INFO) else ():
            latest = seat.replica.confirmed.stage.value, seat.replica.confirmed.epoch, seat.replica.race
            if latest != self._logged:
                self._logged = latest
                log.info("stage %s, epoch %d, last race %s", *latest)

    def _detect_sleep(self) -> None:
        before, self._stepped_at = self._stepped_at, time.time()
        if self._stepped_at - before > SLEPT_S:
            self.peer.endpoint.request(clock(), Wake())

    async def _suspend(self, request: Suspend) -> None:
        self._is_suspending = True
        self.router.pause(clock())
        self.step()
        # A stopped host decides nothing, so its pause must be through the arbiter first.
        give_up_at = clock() + PAUSE_PATIENCE_US
        while self.router.is_pausing and clock() < give_up_at:
            await self.listen(earliest(self.peer.deadline(), give_up_at))
            self.step()
        await trio.sleep(BEFORE_SUSPEND_S)
        self.console.suspend(request)
        self.peer.endpoint.request(clock(), Wake())
        self._is_suspending, self._stepped_at = False, time.time()
