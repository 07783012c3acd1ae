"""A party of simulated people, each at a keyboard."""

from random import Random

from sim.invariants import Inspector
from sim.world import World
from spitnet.games.registry import GAMES
from spitnet.host.gathering import new_party
from spitnet.player.keymap import SPACE
from spitnet.rules.room import Move, Stage
from tests.host.room import Roomful


class Party(Roomful):
    """Ann organises."""

    def __init__(self, *names, game="speed", minutes=10, start=True, **more):
        party = new_party(Random(0), round(minutes * 60e6))
        world = World(GAMES[game], None, seed=0, own=[None], party=party, **more)
        Inspector(world)
        super().__init__(*names, world=world)
        if start:
            self.press("Ann", SPACE)

    def match_of(self, name):
        table = self.world.table
        return next(
            (match for each, (match, _) in table.seats.items() if table.gathering.people[each].name == name),
            None,
        )

    @property
    def pairs(self):
        matches = (each for each in self.world.table.matches.values() if each.room.stage is not Stage.OVER)
        return sorted(sorted(player.name for player in match.room.players) for match in matches)

    def status(self, name):
        return self.machines[name].peer.endpoint.status()

    def score(self, name):
        me = self.status(name).party.me
        return me.standing.wins, me.standing.losses

    @property
    def left_s(self):
        return self.world.table.clock.left_us(self.world.host.now()) / 1e6

    def begin(self, *names):
        for name in names:
            self[name].press(SPACE)
        self.wait(4)

    def play(self, *names, seconds=600):
        """They make the computer's moves until the first one's match is over."""
        match = self.match_of(names[0]) or self.world.table.practice.matches[self.status(names[0]).you]
        for _ in range(round(seconds / 0.3)):
            if not match.room.is_in_match:
                break
            for machine in (self.machines[name] for name in names):
                for seat in machine.peer.players.own:
                    if move := seat.game.strategy(seat.replica.shown.state, seat.number, 3, self.world.rng):
                        seat.propose(machine.now(), Move(move))
                self.world.step(machine)
            self.wait(0.3)
        self.wait(0.5)
