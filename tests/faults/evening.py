"""Two people play a short evening through, and notice whatever they would not expect."""

from random import Random

from sim.links import LinkModel
from spitnet.games.registry import GAMES
from spitnet.player.keymap import ESCAPE, SPACE
from spitnet.player.view_model import Overlay
from spitnet.rules.room import Move, Presence, Stage
from spitnet.store import records, statistics, unfinished
from tests.faults.machines import DiskWorld
from tests.support import Player, dealt

HOST, GUEST = 0, 1
ONE_WAY_MS = 50
OPENINGS = {"spit": dealt("short"), "mudpig": GAMES["mudpig"].opening({"hands": 1})}


class Evening:
    def __init__(self, folder, game, seed=0):
        self.game = GAMES[game]
        self.world = DiskWorld(
            folder, self.game, OPENINGS[game], seed=seed, link_model=LinkModel(2 * ONE_WAY_MS)
        )
        self._players = {}
        self.score, self.has_quit = [0, 0], [False, False]
        self.troubled_until = 0

    def __getitem__(self, side):
        machine = self.world.machines[side]
        if machine.peer not in self._players:
            self._players[machine.peer] = Player(self.world, machine)
        return self._players[machine.peer]

    def wait(self, ms):
        self.world.run(self.world.now + 1000 * ms)

    def stage(self, side):
        return self[side].replica.confirmed.stage if self[side].replica else None

    def can_act(self, side):
        return (
            self.world.machines[side].is_running
            and self[side].replica
            and not self[side].machine.peer.endpoint.status().is_cut_off
        )

    def until(self, is_done, act=lambda: None):
        """Somebody whose key seems to have been lost presses it again."""
        for _ in range(200):
            if is_done():
                return
            act()
            self.world.run(self.world.now + 300_000, is_done)
            self._glance()
        raise AssertionError(f"stuck at\n{self[HOST].screen}\n{self[GUEST].screen}")

    def _glance(self):
        for side in HOST, GUEST:
            if self.world.machines[side].is_running and not any(self.has_quit) and self[side].replica:
                assert Presence.LEFT not in [player.presence for player in self[side].replica.shown.players]
                assert not self[side].machine.peer.endpoint.status().host_has_left
                assert self[side].replica.seat == side

    def recover(self):
        def is_together():
            sides = (HOST, GUEST)
            return all(self.can_act(side) and not self[side].replica.confirmed.absent for side in sides)

        self.world.run(self.troubled_until)
        self.until(lambda: is_together() and self[GUEST].replica.confirmed.epoch == self.world.room.epoch)

    # Each step starts something and yields, which is when a fault may strike, and then sees it through.

    def steps(self):
        yield "joining"
        for match in 1, 2:
            yield from self._get_ready(match)
            yield from self._move(GUEST)
            if match == 1:
                yield from self._pause(GUEST)
                yield from self._move(HOST)
                yield from self._pause(HOST)
            yield from self._finish()
        for side in GUEST, HOST:
            yield from self._quit(side)

    def _get_ready(self, match):
        waiting = Stage.LOBBY if match == 1 else Stage.OVER

        def press(side):
            me = self[side]
            if self.can_act(side) and me.replica.shown.stage is waiting and not me.replica.shown.absent:
                me.press(SPACE)

        self.recover()
        for side in HOST, GUEST:
            press(side)
            yield f"ready {side} in {waiting}"
        self.until(lambda: self.world.room.stage is not waiting, lambda: [press(HOST), press(GUEST)])
        self.wait(200)
        yield "countdown"
        self.recover()
        assert [player.wins for player in self.world.room.players] == self.score

    def _next_move(self, side):
        replica = self[side].replica
        if not self.can_act(side) or replica.shown.stage is not Stage.PLAYING or replica.pending:
            return None
        return self.game.strategy(replica.shown.state, side, 3, Random(0))

    def _play(self, side):
        if move := self._next_move(side):
            self[side].machine.peer.players.shown(side).propose(self[side].machine.now(), Move(move))
            self[side].press()

    def _move(self, side):
        self.until(
            lambda: self._next_move(side),
            lambda: self._play(1 - side) if not self.game.is_real_time else None,
        )
        self._play(side)
        yield f"move {side}"
        self.recover()

    def _pause(self, side):
        self.until(lambda: all(self.stage(each) is Stage.PLAYING for each in (HOST, GUEST)))
        pauser = self[side]
        pauser.press(ESCAPE)
        yield f"pause {side}"
        self.recover()
        if self[side] is not pauser and self.world.room.paused_by is None:  # killed with the key unsent
            self[side].press(ESCAPE)
        self.wait(4000)
        yield f"paused {side}"
        self.recover()
        self.wait(4000)
        for each in HOST, GUEST:
            assert f"{('Ann', 'Bo')[side]} paused the match" in self[each].screen

        def resume():
            if self.can_act(side) and self[side].replica.shown.paused_by == side:
                self[side].press(ESCAPE)

        resume()
        yield f"resume {side}"
        self.recover()
        self.until(lambda: self.world.room.paused_by is None, resume)

    def _would_win(self):
        state = self.world.room.state
        for side in HOST, GUEST:
            if move := self._next_move(side):
                after = self.game.apply(state, side, move)
                while isinstance(after, type(state)) and self.game.due(after) is not None:
                    after = self.game.advance(after, Random(0))
                if isinstance(after, type(state)) and self.game.winner(after) is not None:
                    return True
        return False

    def _finish(self):
        def play():
            self._play(HOST)
            self._play(GUEST)

        def is_over():
            return self.world.room.stage is Stage.OVER

        self.until(lambda: self._would_win() or is_over(), play)
        play()
        yield "winning card"
        self.until(is_over, play)
        self.score[self.game.winner(self.world.room.state)] += 1
        yield "result"
        self.until(lambda: self.stage(GUEST) is Stage.OVER)
        self.wait(ONE_WAY_MS + 10)
        yield "record"
        self.recover()
        self.until(
            lambda: all(
                self.world.match.id in machine.records and not machine.peer.endpoint.status().missing_result
                for machine in self.world.machines
            )
        )
        yield "looking at the result"
        self.recover()
        for side in HOST, GUEST:
            assert [player.wins for player in self[side].replica.shown.players] == self.score
            assert self.stage(side) is Stage.OVER

    def _quit(self, side):
        machine = self.world.machines[side]
        yield f"quit {side}"

        def press():
            if machine.is_running and self[side].replica and self[side].router.overlay is Overlay.NONE:
                self[side].press("q")

        def has_quit():
            self[side].router.update_overlay()
            return machine.is_running and self[side].has_quit

        self.world.run(max(self.world.full_until))
        self.until(has_quit, press)
        self.has_quit[side] = True
        self.world.quit(machine)

    def check_what_is_kept(self):
        kept = [sorted(path.read_bytes() for path in records.kept(home)) for home in self.world.homes]
        assert len(kept[HOST]) == 2
        assert kept[HOST] == kept[GUEST]
        for side, home in enumerate(self.world.homes):
            (player,) = statistics.summary(home, GAMES)["players"]
            assert (player["wins"], player["losses"]) == (self.score[side], self.score[1 - side])
            assert list(home.glob("owed/*")) == []
        (table,) = unfinished.claim_each(self.world.homes[HOST], GAMES)
        gathering = table.read(GAMES).gathering
        table.release()
        assert [gathering.standing(each).wins for each in gathering.people.values()] == self.score
