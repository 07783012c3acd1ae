"""Playing the computer while waiting."""

from spitnet.games.racing.state import Phase
from spitnet.games.speed.game import SPEED
from spitnet.player.keymap import ESCAPE, SPACE
from spitnet.rules.room import Stage
from spitnet.terminal.style import Colour
from tests.host.party import Party
from tests.host.room import Roomful
from tests.support import Match


def stands_out(player):
    return sum(style.bg is Colour.MINT for row in player.canvas().rows for _, style in row) // (9 * 6)


def playable(player):
    state, seat = player.table, player.replica.seat
    return sum(
        any(side.top in state.fits(seat)[card] for side in state.sides) for card in state.sides[seat].cards
    )


def test_the_first_practice_teaches_and_none_leaves_a_record_or_runs_out_of_time():
    party = Party("Bo", start=False)
    party.press("Bo", "t", "1")
    assert "Play a card that is one higher" in party["Bo"].screen
    party.press("Bo", SPACE)
    party.wait(3)
    while not playable(party["Bo"]):
        party.press("Bo", SPACE)
    assert ("Press [" in party["Bo"].screen, stands_out(party["Bo"])) == (True, playable(party["Bo"]))
    party.wait(300)
    party.play("Bo")
    assert "wins" in party["Bo"].screen
    party.press("Bo", SPACE)
    room = party["Bo"].replica.shown
    assert (room.practice, room.stage, room.players[1].level) == ("free", Stage.PLAYING, 1)
    party.press("Bo", ESCAPE, "t")
    assert "The party starts soon" in party["Bo"].screen
    assert (party.world.records, party.machines["Bo"].records, party.world.table.gathering.results) == (
        {},
        {},
        {},
    )


def test_practice_gives_way_after_a_notice_that_ignores_keys():
    party = Party("Bo")
    party.press("Bo", "t", "3", SPACE)
    party.arrive("Cy")
    party.press("Bo", SPACE, ESCAPE)
    assert "Your real match is ready" in party["Bo"].screen
    party.wait(1)
    room = party["Bo"].replica.shown
    assert (room.practice, room.stage, any(each.ready for each in room.players)) == (None, Stage.LOBBY, False)


def test_somebody_in_a_tables_line_can_practise_and_keeps_their_place():
    room = Roomful("Bo", "Cy")
    room.start()
    room.press("Cy", "t", "2", SPACE)
    assert (room["Cy"].replica.shown.practice, room.line) == ("lesson", ["Cy"])
    room.resign("Bo")
    room.press("Ann", SPACE)
    room.wait(3)
    assert (room.seated, room["Cy"].replica.shown.practice) == (["Ann", "Cy"], None)


def test_a_host_who_is_waiting_for_a_guest_can_practise_and_a_seated_player_cannot():
    room = Roomful(game=SPEED, opening=SPEED.opening({}))
    room.press("Ann", "t", "2", SPACE)
    room.wait(4)
    assert room["Ann"].table.phase in (Phase.RACE, Phase.STUCK)
    room.arrive("Bo")
    room.wait(3)
    room.press("Ann", "t", "2")
    assert [each.name for each in room["Ann"].replica.shown.players] == ["Ann", "Bo"]


def test_only_the_player_whom_a_handicap_helps_is_shown_what_can_be_played():
    match = Match(SPEED.opening({"handicap": "0:2"}), game=SPEED, seed=1)
    assert (stands_out(match.host), stands_out(match.guest)) == (0, playable(match.guest))
    assert min(playable(match.host), playable(match.guest)) > 0
