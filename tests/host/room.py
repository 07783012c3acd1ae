"""A roomful of simulated people, each at a keyboard."""

from sim import faults
from sim.invariants import Inspector
from sim.links import LinkModel
from sim.world import KEYMAP, World
from spitnet.app.table_menu import TableMenu
from spitnet.games.spit.game import SPIT
from spitnet.player.keymap import DOWN, ENTER, ESCAPE, SPACE
from spitnet.rules.room import Move, Stage
from spitnet.terminal.canvas import Canvas
from tests.support import ENGLISH, Player, dealt, text_of


class Roomful:
    """Ann hosts. The rest arrive in order, and would wait for a seat."""

    def __init__(self, *names, game=SPIT, opening=None, world=None, **options):
        opening = opening or dealt("match-point")
        self.world = world or World(game, opening, seed=0, own=[None], guests=[], **options)
        self.machines, self._players = {"Ann": self.world.host}, {}
        if world is None:
            Inspector(self.world)
        for name in names:
            self.arrive(name)

    def __getitem__(self, name):
        machine = self.machines[name]
        if machine.peer not in self._players:
            self._players[machine.peer] = Player(self.world, machine)
        return self._players[machine.peer]

    def arrive(self, name, role="queue", code=None, device=None):
        self.machines[name] = self.world.add_guest(name, None, LinkModel(40), role, code, device)
        self.wait(0.3)

    def wait(self, seconds):
        self.world.run(self.world.now + round(seconds * 1e6))

    def press(self, name, *keys):
        for key in keys:
            self.wait(0.8)
            self[name].press(key)
        self.wait(0.3)

    @property
    def seated(self):
        return [player.name for player in self.world.room.players]

    @property
    def line(self):
        return [person.name for person in self.world.table.line()]

    def standings(self, name="Ann"):
        members = self[name].router.view_model().members
        return {
            each.name: (each.standing.wins, each.standing.losses, each.standing.streak) for each in members
        }

    def start(self):
        for name in self.machines:
            self[name].press(SPACE)
        self.wait(4)
        assert self.world.room.stage is Stage.PLAYING

    def kill_host(self, down_s=1, then_s=3):
        faults.kill(self.world, self.world.host, round(down_s * 10**6))
        self.wait(down_s + then_s)

    def resign(self, name):
        self.press(name, ESCAPE, "r", "y")

    def play_out(self):
        """Everybody makes the computer's move."""
        for _ in range(1000):
            if not self.world.room.is_in_match:
                return self.wait(0.5)
            for name, machine in self.machines.items():
                for seat in machine.peer.players.own:
                    if seat.number >= 0 and (
                        move := seat.game.strategy(seat.replica.shown.state, seat.number, 3, self.world.rng)
                    ):
                        seat.propose(machine.now(), Move(move))
                        self[name].press()
            self.wait(0.3)
        raise AssertionError("the match never ended")

    def manage(self, label, key=ENTER, of=None):
        """Picks a line of the host's menu, or of the page that `of` opens. Returns what is then shown."""
        menu, now = TableMenu(self.world.endpoint, ENGLISH.words), self.world.host.now()
        for wanted, keys in [(of, ENTER)] * bool(of) + [(label, key)]:
            for _ in range(200):
                menu.draw(canvas := Canvas(ENGLISH, now))
                if f"▸ {wanted}" in text_of(canvas):
                    break
                menu.press(now, DOWN, KEYMAP)
            else:
                raise AssertionError(text_of(canvas))
            for each in [keys] if isinstance(keys, str) else keys:
                menu.press(now, each, KEYMAP)
                self.world.step(self.world.host)
        self["Ann"].press()
        self.wait(1.5)
        menu.draw(canvas := Canvas(ENGLISH, now))
        return text_of(canvas)
