from random import Random

import pytest

from sim.world import KEYMAP
from spitnet.games.racing.review import KINDS, review
from spitnet.games.racing.state import CardMove, Phase, Ready
from spitnet.games.registry import input_of
from spitnet.games.spit.game import SPIT
from spitnet.games.spit.moves import good_moves
from spitnet.games.spit.state import Choose
from spitnet.player.playback import Playback
from spitnet.protocol.record import Record, Start
from spitnet.rules.game import Step
from spitnet.rules.room import Player


def steps_of(seed, seconds_for):
    """Three rounds, in which seat 1 moves only when seat 0 can't, and takes no time."""
    rng, state, now, steps = Random(seed), SPIT.opening({"rounds": 3}), 0, []
    while state.winner is None:
        seat, move = -1, None
        if (due := SPIT.due(state)) is not None:
            now, after = now + due, SPIT.advance(state, rng)
        else:
            if state.phase is Phase.CHOOSE:
                seat, move = state.first, Choose(0)
            elif state.phase is Phase.RACE:
                seat = 0 if good_moves(state, 0) else 1
                move = rng.choice(good_moves(state, seat))
                now += 0 if seat else round(1e6 * seconds_for(move) * rng.lognormvariate(0, 0.35))
            else:
                seat, move = int(state.sides[0].ready), Ready()
            after = SPIT.apply(state, seat, move)
        steps.append(Step(state, after, now, seat, move, now))
        state = after
    return steps


@pytest.mark.parametrize("kind", KINDS)
def test_the_kind_of_move_that_a_player_is_slow_at_is_named(kind):
    found = [review(steps_of(seed, lambda move: 2.4 if KINDS[kind](move) else 0.8), 0) for seed in range(20)]
    named = [each for each in found if each and each.kind == kind]
    assert len(named) >= 15
    assert all(1.5e6 < each.took_us < 3.6e6 and 0.6e6 < each.usual_us < 1e6 for each in named)


def test_an_even_player_is_seldom_told_anything():
    assert sum(bool(review(steps_of(seed, lambda move: 0.8), 0)) for seed in range(100)) <= 3


def test_one_long_stare_proves_nothing():
    stares = iter([60])
    steps = steps_of(1, lambda move: next(stares, 0.8) if KINDS["ace"](move) else 0.8)
    assert (next(stares, None), review(steps, 0)) == (None, None)


def test_the_replay_goes_round_just_those_moves():
    steps = steps_of(2, lambda move: 2.4 if KINDS["ace"](move) else 0.8)
    record = Record.at_start(SPIT, Start(b"", (Player("Ann"), Player("Bo")), (0,), steps[0].before), b"")
    record.steps += steps
    playback, shown = Playback(record, input_of("spit"), KEYMAP, 0, own=[0]), []
    aces = [
        step.action
        for step in steps
        if step.seat == 0 and isinstance(step.action, CardMove) and KINDS["ace"](step.action)
    ]
    playback.go_round(0, review(steps, 0).lapses)
    for _ in range(len(aces) + 1):
        assert steps[playback.shown].action == playback.lapse.move
        shown.append(playback.lapse.move)
        playback.press(0, "s")
    assert shown == [*aces, aces[0]]
