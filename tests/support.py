"""Ways to stage a match in memory, on a fake clock."""

from functools import cache
from pathlib import Path
from random import Random

from msgspec.structs import replace

from sim.invariants import Inspector
from sim.links import LinkModel
from sim.people import Person
from sim.trials import play_out
from sim.world import KEYMAP, World
from spitnet.games.racing.deals import parse_deal
from spitnet.games.racing.state import Phase
from spitnet.games.registry import GAMES, plugin, words_in
from spitnet.games.spit.game import SPIT
from spitnet.host.gathering import new_log
from spitnet.host.host import Host
from spitnet.host.policies import policy_of
from spitnet.host.table import Table
from spitnet.player.guest import Guest
from spitnet.player.handshake import Handshake
from spitnet.player.keymap import ENTER, SPACE
from spitnet.protocol import wire
from spitnet.protocol.endpoint import Send
from spitnet.protocol.log import Setup
from spitnet.protocol.messages import MAGIC, VERSIONS, Hello
from spitnet.protocol.record import read_record
from spitnet.rules.room import Stage
from spitnet.terminal import screens as match_screen
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.style import Appearance

DEALS = Path(__file__).parent / "deals"
FIXTURES = Path(__file__).parent / "fixtures"
ENGLISH = Appearance(words_in("en"), KEYMAP)
UP, DOWN, RIGHT, LEFT, ESC = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b"


def dealt(name):
    return SPIT.opening({"deal": parse_deal((DEALS / f"{name}.txt").read_text())})


def text_of(canvas):
    return "\n".join("".join(text for text, _ in row).rstrip() for row in canvas.rows).replace("\xa0", " ")


def frame_of(router, now, look=ENGLISH, size=(80, 24), **more):
    router.update_overlay()
    canvas = Canvas(look, now, *size)
    if model := router.model():
        model = replace(model, **{"status": model.status.as_shown(now), **more})
        game = model.game.name if hasattr(model, "game") else model.status.party.game
        match_screen.draw(canvas, model, plugin(game).screens)
    return canvas


def host_for(opening, names=("Ann",), game=SPIT, seed=0, code=None, **more):
    """By default, Ann waits for one guest."""
    log = new_log(Setup(game.name, opening=opening), names, code=code)
    host = Host(Table(0, GAMES, log, policy_of, rng=Random(seed), secrets=Random(seed)), **more)
    host.decide(0)
    return host


def guest_for(name, token=None, saved=None):
    return Guest(GAMES, "there", Handshake(Hello(MAGIC, VERSIONS, name), token, saved))


def room_of(host):
    (match,) = host.table.matches.values()
    return match.room


def sent(output, link=None):
    """Each piece of data for a link, with None for its closing."""
    return [each.data for each in output if isinstance(each, Send) and link in (None, each.link)]


def decoded(data, kinds):
    return [wire.unpack(body, kinds) for body in wire.FrameReader(2**20).feed(data)]


@cache
def finished_record(game="spit", seed=1, level=4):
    if level is None:  # between people
        match = Match(dealt("match-point"))
        match.host.presses("a", after_ms=500)
        match.settle()
        return bytes(match.world.journal)
    world = World(
        GAMES[game], GAMES[game].opening({}), seed=seed, own=[4], guests=[4], link_model=LinkModel(20, 10)
    )
    assert play_out(world).failure is None
    return bytes(world.journal)


class Player(Person):
    began = None  # when this player's screen first showed the table in play

    def presses(self, *keys, after_ms):
        self.world.at(self.began + round(after_ms * 1000), lambda: self.press(*keys))

    @property
    def table(self):
        return self.replica.shown.state

    @property
    def tops(self):
        return [side.top for side in self.table.sides]

    def canvas(self, look=ENGLISH, **more):
        return frame_of(self.router, self.machine.now(), look, **more)

    def click(self, text):
        rows = enumerate(text_of(canvas := self.canvas()).split("\n"))
        x, y = next((row.index(text), y) for y, row in rows if text in row)
        self.press(canvas.meaning_at(x, y))

    @property
    def screen(self):
        return text_of(self.canvas())


class Match:
    """People at a table, with every invariant checked. Times count from each one's first sight of play."""

    def __init__(
        self, opening, one_way_ms=50, *, game=SPIT, own=1, guests=1, bots=(), start=True, seed=0, **more
    ):
        link_model = LinkModel(2 * one_way_ms)
        self.world = world = World(
            game,
            opening,
            seed=seed,
            own=[None] * own,
            guests=[None] * guests,
            bots=bots,
            link_model=link_model,
            **more,
        )
        self.players = [Player(world, machine) for machine in world.machines]
        self.host, self.guest = self.players[0], self.players[-1]
        Inspector(world)
        inspect = world.after_step

        def after_step(machine):
            inspect(machine)
            player = self.players[world.machines.index(machine)]
            is_on = player.replica and player.replica.confirmed.stage is Stage.PLAYING
            if player.began is None and is_on and player.table.phase not in (Phase.NEW, Phase.READY):
                player.began = world.now

        world.after_step = after_step
        self.wait(max(1000, 5 * one_way_ms))
        if start:
            for player in self.players:
                player.press(SPACE, ENTER)
            world.run(world.now + 10**7, lambda: all(player.began for player in self.players))

    def wait(self, ms):
        self.world.run(self.world.now + round(ms * 1000))

    def settle(self):
        self.wait(1900)

    @property
    def steps(self):
        """Each proposal that the record holds."""
        steps = read_record(bytes(self.world.journal), GAMES, "").steps
        return [step for step in steps if step.action is not None]

    @property
    def verdicts(self):
        return [
            (step.seat, getattr(step.action, "card", type(step.action).__name__), step.rejection)
            for step in self.steps
        ]
