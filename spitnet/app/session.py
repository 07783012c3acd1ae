"""The loop at a table, for every mode and both games."""

import logging
import time
from random import Random
from typing import Final

import trio

from spitnet.app.console import Console, Interrupted, clock
from spitnet.app.storage import Filed, Storage
from spitnet.host.table import Table
from spitnet.netcode.arbiter import MAX_HOLD_US
from spitnet.netcode.clock import earliest
from spitnet.player import outcome
from spitnet.player.guest import Guest
from spitnet.player.peer import Peer
from spitnet.player.router import InputRouter
from spitnet.protocol.endpoint import Endpoint, Outgoing
from spitnet.rules.room import Stage
from spitnet.terminal import screens
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.keys import Suspend
from spitnet.terminal.scene import Result, Scene
from spitnet.text.problem import Problem, Remark
from spitnet.transport.links import Closed, Links, Opened, Received

# The monotonic clock stops while a laptop sleeps, and the wall clock doesn't.
SLEPT_S: Final = 2
# How long Ctrl-Z waits for its pause to be decided, and then for the news of it to be sent.
PAUSE_PATIENCE_US: Final = MAX_HOLD_US + 200_000
BEFORE_SUSPEND_S: Final = 0.05

log = logging.getLogger("spitnet")


class Session:
    def __init__(self, console: Console, endpoint: Endpoint, storage: Storage, speed: float = 1) -> None:
        preferences = console.preferences
        keymap = preferences.look.keymap
        self.console, self.endpoint, self.storage = console, endpoint, storage
        self.links = Links(console.post)
        self.peer = Peer(endpoint, None if console.is_headless else keymap, Random(), speed)
        self.router = InputRouter(self.peer, keymap, preferences.settings.level)
        self.scene = Scene(self.router)
        self._filed: Filed | None = None
        loop = trio.lowlevel.current_trio_token()
        storage.on_late_news = lambda: loop.run_sync_soon(console.post, None)
        self._is_suspending = False
        self._logged: object = None
        self._warned_of: set[str] = set()
        self._wall_clock_lead = time.time() - time.monotonic()

    @property
    def winner(self) -> str | None:
        return outcome.winner_name(self.endpoint) or (self._filed.winner if self._filed else None)

    def draw(self, canvas: Canvas) -> None:
        screens.draw(canvas, self.scene)

    async def run(self) -> None:
        """Until a chosen quit, or the end of a headless match. Any other end is a `Problem`."""
        says_goodbye = True
        try:
            await self._play()
        except Exception as error:
            # After anything but Ctrl-C or a settled endpoint, the others wait for this player to come back.
            says_goodbye = isinstance(error, Interrupted | outcome.Abandoned)
            raise
        finally:
            writes, outgoing = self.endpoint.leave() if says_goodbye else ([], [])
            self.storage.write(writes)
            self.storage.close()
            self._read_news()
            for name in self.endpoint.missing_result if isinstance(self.endpoint, Table) else ():
                self.console.say(self.console.preferences.look.words("resume.owed", name=name))
            if says_goodbye:
                self._send(outgoing)
                await self.links.drain()

    async def _play(self) -> None:
        while True:
            self.step()
            if self.router.has_quit:
                outcome.check_quit(self.endpoint)
                return
            if self.console.is_headless and outcome.is_done_unattended(self.endpoint, clock()):
                return
            patience = outcome.gives_up_at(self.endpoint) if self.console.is_headless else None
            await self.listen(earliest(self.peer.deadline(), self.console.redraw_at, patience))

    async def listen(self, deadline: int | None) -> None:
        has_keys = False
        suspend = None
        for at, what in await self.console.wait(deadline):
            match what:
                case str(key) if not self.console.is_too_small:
                    self.router.press(at, key)
                    has_keys = True
                case Received(link, data):
                    self.endpoint.received(at, link, data)
                case Opened(link, address):
                    log.info("link %d opened with %s", link, address)
                    self.endpoint.opened(at, link, address)
                case Closed(link):
                    log.info("link %d closed", link)
                    self.endpoint.closed(at, link)
                case Suspend():
                    suspend = what
        if has_keys:
            self.console.draw(self.draw)  # the prediction, before anything is decided, written or sent
        if suspend and not self._is_suspending:
            self._is_suspending = True
            await self._suspend(suspend)
            self._is_suspending = False

    def step(self) -> None:
        self._notice_sleep()
        self.router.cover(clock(), self.console.is_too_small)
        self.storage.write(self.peer.decide(clock()))
        self._send(self.peer.publish(clock()))
        self._keep_books()
        self.router.notice()
        was_too_small = self.console.is_too_small
        self.console.draw(self.draw)
        if self.console.is_too_small != was_too_small:
            self.step()

    def _send(self, outgoing: Outgoing) -> None:
        for link, data in outgoing:
            self.links.send(link, data)

    def _keep_books(self) -> None:
        self.storage.retry(clock())
        self._read_news()
        if not self._is_over() or (isinstance(self.endpoint, Guest) and not self.endpoint.is_settled):
            self.scene.result = None
        if self.endpoint.notice:
            self._warn(self.endpoint.notice)
            self.endpoint.notice = None
        if (replica := self.router.replica) and log.isEnabledFor(logging.INFO):
            news = replica.confirmed.stage.value, replica.confirmed.epoch, replica.race
            if news != self._logged:
                self._logged = news
                log.info("stage %s, epoch %d, last race %s", *news)

    def _read_news(self) -> None:
        while self.storage.news:
            news = self.storage.news.popleft()
            if isinstance(news, Problem):
                self._warn(news)
            elif not news.bests or (self._filed and self._filed.match_id == news.match_id):
                self._filed, self.scene.result = news, Result(news.figures, news.bests)

    def _warn(self, problem: Problem) -> None:
        warning = self.console.preferences.look.words.explain(problem)
        self.scene.warning = clock(), warning
        # Once each, as callers at the door must not fill a log.
        if problem.key not in self._warned_of and not isinstance(problem, Remark):
            self._warned_of.add(problem.key)
            log.info(warning)
            self.console.say(warning)

    def _is_over(self) -> bool:
        return self.router.replica is not None and self.router.replica.confirmed.stage is Stage.OVER

    def _notice_sleep(self) -> None:
        before, self._wall_clock_lead = self._wall_clock_lead, time.time() - time.monotonic()
        if self._wall_clock_lead - before > SLEPT_S:
            self.endpoint.wake(clock())

    async def _suspend(self, request: Suspend) -> None:
        self.router.pause(clock())
        self.step()
        # A stopped host decides nothing, so its pause must be through the arbiter first.
        give_up_at = clock() + PAUSE_PATIENCE_US
        while self.router.is_pausing and clock() < give_up_at:
            await self.listen(earliest(self.peer.deadline(), give_up_at))
            self.step()
        await trio.sleep(BEFORE_SUSPEND_S)
        self.console.suspend(request)
        self.endpoint.wake(clock())
