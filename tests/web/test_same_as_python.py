"""The page's clock, replica, choice of move and prediction, held to the Python's on simulated matches."""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from sim import faults
from sim.links import LINKS
from sim.world import World
from spitnet.games.mudpig.controls import NameColour, Other, PickCard, PickTarget
from spitnet.games.mudpig.losers import pigs_of_match
from spitnet.games.racing.controls import TapCentre, TapPile, TapStock
from spitnet.games.registry import GAMES, options_of, plugin, words_in
from spitnet.netcode.messages import Event, Passed, Proposal
from spitnet.rules.room import Pause, Ready, Resume, Room, RoomAction, Stage

DENO = Path(sys.executable).with_name("deno")
ROWS = (0, 1), (0, 1), (1, 0), ()


def on_the_page(name, sessions=(), endings=()):
    script = {"name": name, "sessions": sessions, "endings": endings, "words": words_in("en").catalogue}
    printed = subprocess.check_output(
        [DENO, "run", "--no-check", "--allow-read", Path(__file__).with_name("replay.js")],
        input=msgspec.json.encode(script),
        env={**os.environ, "DENO_NO_UPDATE_CHECK": "1"},
    )
    return json.loads(printed)


def racing_intent(rng, seat):
    move = seat.game.strategy(seat.replica.shown.state, seat.number, 3, rng)
    if rng.random() < 0.2 or type(move).__name__ in ("Ready", "Choose", "Slap"):
        pile, may_take = rng.randrange(2), rng.random() < 0.5
        centre = TapCentre(pile, may_take), {"kind": "centre", "pile": pile, "mayTake": may_take}
        return rng.choice([(TapStock(), {"kind": "stock"}), centre])
    pile, centres = move.pile if move and rng.random() < 0.8 else rng.randrange(5), rng.choice(ROWS)
    is_key = rng.random() < 0.5
    return TapPile(pile, centres, is_key), {"kind": "pile", "pile": pile, "centres": centres, "isKey": is_key}


def pig_intent(rng, seat):
    slot, colour, target = rng.randrange(4), rng.choice("RYG"), rng.randrange(6)
    return rng.choice(
        [
            *[(PickCard(slot), {"kind": "card", "slot": slot})] * 3,
            (NameColour(colour), {"kind": "colour", "colour": colour}),
            *[(PickTarget(target), {"kind": "target", "seat": target})] * 2,
            (Other.TAKE_BACK, {"kind": "back"}),
        ]
    )


class Session:
    """A guest who taps half at random, on a bad link. It notes all that its seat is told, shows and sends."""

    def __init__(self, name, seed):
        self.rng, self.steps, self.answers, game = Random(seed), [], [], GAMES[name]
        menus = {each: option.menu for each, option in options_of(name).items() if option.menu}
        opening = game.opening({each: self.rng.choice(menu) for each, menu in menus.items()})
        self.intent_of = racing_intent if game.is_real_time else pig_intent
        bots = [3] * (game.seats(opening) - 2)
        self.world = World(
            game, opening, seed=seed, own=[4], guests=[None], bots=bots, link_model=LINKS[seed % 4]
        )
        self.machine, self.seat = self.world.guests[0], None
        players = self.machine.peer.players
        self._deliver, players.deliver = players.deliver, self.deliver
        self.world.at(10**6, self.tap)
        self.world.at(self.rng.randrange(10**7, 10**8), lambda: faults.reset(self.world, None, 0))
        self.world.run(90 * 10**6)

    def note(self, now, sent=(), **step):
        self.seat.observe(now)
        replica = self.seat.replica
        self.steps.append({"now": now, **step})
        self.answers.append((replica.shown, replica.race and replica.race.at, replica.due_at, list(sent)))

    def deliver(self, now, delivery):
        self._deliver(now, delivery)
        if self.machine.peer.players.own != [self.seat]:
            (self.seat,) = self.machine.peer.players.own
            self.steps.append(None)
            self._outgoing, self.seat.replica.outgoing = self.seat.replica.outgoing, self.outgoing
        self.note(now, **{"event" if isinstance(delivery.message, Event) else "probe": delivery.message})

    def outgoing(self, now):
        if sent := self._outgoing(now):
            self.note(now, sent, send=True)
        return sent

    def tap(self):
        self.world.at(self.world.now + self.rng.randrange(20_000, 500_000), self.tap)
        now, seat = self.machine.now(), self.seat
        if seat is None:
            return
        if seat.replica.shown.stage is not Stage.PLAYING or self.rng.random() < 0.01:
            action = (
                Pause() if self.rng.random() < 0.05 or seat.replica.shown.stage is Stage.PLAYING else None
            )
            seat.propose(now, action := action or self.rng.choice([Ready(), Resume()]))
            self.note(now, action=action)
        else:
            intent, for_page = self.intent_of(self.rng, seat)
            seat.handle(now, intent)
            self.note(now, intent=for_page)
        self.world.step(self.machine)


@pytest.mark.parametrize(
    ("name", "count", "kinds"),
    [
        ("spit", 20, "Play Shift Fumble Ready Choose Slap"),
        ("speed", 24, "Play Fumble Ready"),
        ("mudpig", 24, "Play Discard"),
    ],
)
def test_the_page_makes_the_same_moves_and_predictions(name, count, kinds):
    sessions, game = [Session(name, seed) for seed in range(count)], GAMES[name]
    sessions_for_page = [{"number": 1, "steps": session.steps} for session in sessions]
    replays = on_the_page(name, sessions=sessions_for_page)["sessions"]
    sent_type, moves = list[Proposal[RoomAction[game.action_type]] | Passed], Counter()
    for session, replayed in zip(sessions, replays, strict=True):
        for step, expected, got in zip(filter(None, session.steps), session.answers, replayed, strict=True):
            shown, sent = (
                msgspec.convert(got["shown"], Room[game.state_type]),
                msgspec.convert(got["sent"], sent_type),
            )
            assert (shown, got["raceAt"], got["dueAt"], sent) == expected, step
            moves.update(
                type(each.action.move).__name__
                for each in sent
                if hasattr(getattr(each, "action", 0), "move")
            )
    assert sum("intent" in step for session in sessions for step in session.steps if step) > 2000
    assert set(kinds.split()) <= moves.keys()


@pytest.mark.parametrize(
    ("name", "options"),
    [("spit", {"rounds": 1}), ("speed", {}), *(("mudpig", {"players": 4, "hands": n}) for n in (1, 2))],
)
def test_the_page_gives_the_same_reasons(name, options):
    game, words, rooms = GAMES[name], words_in("en"), []
    opening = game.opening(options)
    for seed in range(12):
        world = World(game, opening, seed=seed, own=[5], bots=[5] * (game.seats(opening) - 1))
        world.run(10**10, lambda: world.room.stage is Stage.OVER)  # noqa: B023
        rooms.append(world.room)
    for room, (reason, ending) in zip(rooms, on_the_page(name, endings=rooms)["endings"], strict=True):
        assert reason == plugin(name).screens.reason(words, room.state)
        if name == "mudpig":
            pigs, ground = pigs_of_match(room.state)
            assert ending.startswith(
                words.listed([room.players[seat].name for seat in pigs], "list.and") + " "
            )
            assert ending.endswith(words(f"pig.ground_{ground}"))
