from random import Random

import pytest
from msgspec.structs import replace

from spitnet.netcode.interface import Rejection
from spitnet.rules import room
from spitnet.rules.room import VACANT, Pause, Player, Presence, Ready, Resume, RoomRules, Stage
from tests.netcode.toy import EPOCH, PILE, RULES, put, room_of

LOBBY, PLAYING, PAUSED, RESUMING, OVER = Stage
ANN, BO = Player("Ann", wins=2), Player("Bo", wins=1)
READY_ANN, READY_BO = replace(ANN, ready=True), replace(BO, ready=True)
AWAY, LEFT = replace(BO, presence=Presence.AWAY), replace(BO, presence=Presence.LEFT)


def at(stage, *players, pile=("start",), **more):
    return room_of(*pile, stage=stage, players=players or (ANN, BO), **more)


@pytest.mark.parametrize(
    ("before", "action", "after"),
    [
        (at(PLAYING), put("a"), at(PLAYING, pile=("start", "a"))),
        (at(PLAYING), put("a", "gone"), Rejection.STALE),
        (at(PAUSED), put("a"), Rejection.PAUSED),
        (at(RESUMING), put("a"), Rejection.PAUSED),
        (at(LOBBY), put("a"), Rejection.NOT_NOW),
        (at(LOBBY), Ready(), at(LOBBY, ANN, READY_BO)),
        (at(OVER), Ready(), at(OVER, ANN, READY_BO)),
        (at(LOBBY, ANN, READY_BO), Ready(), Rejection.NOT_NOW),
        (at(PLAYING), Ready(), Rejection.NOT_NOW),
        (at(PLAYING), Pause(), at(PAUSED, paused_by=1)),
        (at(RESUMING), Pause(True), at(PAUSED, paused_by=1, small_window=True)),
        (at(PAUSED), Pause(True), at(PAUSED, paused_by=1, small_window=True)),
        (at(PAUSED, paused_by=0), Pause(), Rejection.NOT_NOW),
        (at(OVER), Pause(), Rejection.NOT_NOW),
        (at(PAUSED, paused_by=0), Resume(), at(RESUMING, epoch=EPOCH + 1)),
        (at(PAUSED, AWAY, BO), Resume(), Rejection.NOT_NOW),
        (at(PAUSED, LEFT, BO), Resume(), Rejection.NOT_NOW),
        (at(PAUSED, is_held=True), Resume(), Rejection.NOT_NOW),
        (at(PLAYING), Resume(), Rejection.NOT_NOW),
    ],
)
def test_what_seat_1_may_do(before, action, after):
    assert RULES.apply(before, 1, action) == after


def test_a_move_is_judged_and_a_view_is_made_for_the_right_seat():
    game = replace(PILE, apply=lambda pile, seat, move: (seat,), view=lambda pile, seat: (*pile, seat))
    assert RoomRules(game).apply(at(PLAYING), 1, put("a")).state == (1,)
    assert room.view(game, at(PLAYING), 1) == at(PLAYING, pile=("start", 1))


@pytest.mark.parametrize(
    ("before", "due_us", "after"),
    [
        (at(LOBBY, READY_ANN, BO), None, None),
        (at(LOBBY, READY_ANN, VACANT), None, None),
        (at(LOBBY, READY_ANN, READY_BO), 0, at(PLAYING, epoch=EPOCH + 1)),
        (at(LOBBY, READY_ANN, READY_BO, is_held=True), None, None),
        (at(LOBBY, READY_ANN, replace(AWAY, ready=True)), None, None),
        (at(PLAYING), None, None),
        (at(PLAYING, pile=("fuse",)), 3000, at(PLAYING, pile=("fuse", "bang"))),
        (at(PLAYING, pile=("won",)), 0, at(OVER, ANN, replace(BO, wins=2), pile=("won",))),
        (at(PAUSED, READY_ANN, READY_BO), None, None),
        (at(RESUMING), 3_000_000, at(PLAYING)),
        (at(OVER, READY_ANN, READY_BO), None, None),
    ],
)
def test_what_happens_by_itself_and_when(before, due_us, after):
    assert RULES.due(before) == due_us
    assert due_us is None or RULES.advance(before, Random(0)) == after


def test_a_finished_match_has_no_pause():
    assert room.finished(PILE, at(PAUSED, pile=("won",), paused_by=0)).paused_by is None


@pytest.mark.parametrize(
    ("before", "stage"),
    [
        (at(LOBBY), LOBBY),
        (at(OVER, ANN, AWAY), OVER),
        (at(PLAYING), RESUMING),
        (at(PLAYING, ANN, AWAY), PAUSED),
        (at(PAUSED), RESUMING),
        (at(PAUSED, paused_by=0), PAUSED),
        (at(PLAYING, is_held=True), PAUSED),
    ],
)
def test_play_goes_on_after_a_break_only_if_everybody_is_here_and_nobody_paused(before, stage):
    assert room.interrupted(PILE, before) == replace(before, stage=stage, epoch=EPOCH + 1)


@pytest.mark.parametrize(
    ("was", "comes", "paused_by", "is_still_paused"),
    [
        (BO, AWAY, 1, True),
        (AWAY, BO, 1, True),
        (BO, LEFT, 1, False),
        (BO, LEFT, 0, True),
        (AWAY, replace(BO, level=3), 1, False),
        (replace(AWAY, level=3), replace(BO, level=3), 1, True),
    ],
)
def test_a_pause_goes_only_with_an_owner_who_leaves_or_is_replaced(was, comes, paused_by, is_still_paused):
    after = room.reseated(PILE, at(PAUSED, ANN, was, paused_by=paused_by), 1, comes)
    assert (after.players, after.paused_by) == ((ANN, comes), paused_by if is_still_paused else None)


@pytest.mark.parametrize(
    ("stage", "presence", "player"),
    [
        (LOBBY, Presence.AWAY, replace(AWAY, ready=True, absent_since=99)),
        (OVER, Presence.AWAY, replace(AWAY, ready=True, absent_since=99)),
        (OVER, Presence.LEFT, replace(LEFT, absent_since=99)),
    ],
)
def test_somebody_who_is_cut_off_stays_ready_but_not_somebody_who_leaves(stage, presence, player):
    assert room.unseated(PILE, at(stage, READY_BO, ANN, ANN), 0, presence, 99).players == (player, ANN, ANN)


def test_nobody_races_except_in_play():
    assert [RULES.contenders(at(stage)) for stage in Stage] == [(), (0, 1), (), (), ()]


def test_a_room_from_a_peer_must_hang_together():
    possible = at(PLAYING), at(PAUSED, paused_by=1), at(OVER, pile=("won",))
    impossible = replace(at(PLAYING), state=()), at(PLAYING, ANN), at(PAUSED, paused_by=2), at(OVER)
    assert [room.is_possible(PILE, each) for each in possible + impossible] == [True] * 3 + [False] * 4


def test_a_players_name_is_only_text():
    assert Player("\x1bAnn\n").name == "Ann"


def turn_of(seat):
    """The same game, played in turns."""
    return replace(PILE, is_real_time=False, contenders=lambda state: (seat,) * len(state))


@pytest.mark.parametrize(
    ("game", "absent", "awaited"),
    [(PILE, AWAY, [1]), (turn_of(0), AWAY, []), (turn_of(1), AWAY, [1]), (turn_of(0), LEFT, [1])],
)
def test_a_game_of_turns_waits_for_somebody_away_only_at_their_turn(game, absent, awaited):
    playing = at(PLAYING, ANN, absent)
    assert room.awaited(game, playing) == awaited
    assert room.interrupted(game, playing).stage is (PAUSED if awaited else PLAYING)


def test_it_stops_when_their_turn_comes():
    playing, rules = at(PLAYING, ANN, AWAY), room.HostRoomRules(turn_of(1))
    assert rules.due(playing) == 0
    assert rules.advance(playing, Random(0)) == at(PAUSED, ANN, AWAY, epoch=EPOCH + 1)


@pytest.mark.parametrize("game", [PILE, turn_of(0)])
def test_the_computer_stands_in_after_a_countdown_and_ends_that_seats_pause(game):
    paused = at(PAUSED, ANN, AWAY, paused_by=1)
    assert room.reseated(game, paused, 1, replace(BO, level=3)) == at(
        RESUMING, ANN, replace(BO, level=3), epoch=EPOCH + 1
    )


@pytest.mark.parametrize(("level", "stage"), [(None, PLAYING), (3, RESUMING)])
def test_in_a_game_of_turns_only_a_change_of_player_needs_a_countdown(level, stage):
    assert room.reseated(turn_of(0), at(PLAYING, ANN, AWAY), 1, replace(BO, level=level)).stage is stage
