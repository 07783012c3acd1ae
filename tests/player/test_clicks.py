"""A click is an intent of its own, and needs no key."""

from spitnet.rules.room import Stage
from tests.games.test_mudpig_controls import match_of
from tests.support import Match, dealt


def test_a_match_of_spit_by_clicks_alone():
    match = Match(dealt("match-point"), start=False)
    for player in match.players:
        player.click("press Space")
    match.wait(3500)
    match.guest.click("menu")
    match.wait(500)
    assert match.world.room.paused_by == 1
    match.host.click("resume")
    match.wait(3500)
    match.host.click("   a   ")
    match.settle()
    assert match.world.room.stage is Stage.OVER
    match.guest.click("quit")
    assert match.guest.has_quit


def test_a_black_pig_and_a_green_one_by_clicks_alone():
    match = match_of("BP R", "GP Y", "G G")
    for player, clicks in (match.host, ("wild card", "■ green")), (match.players[1], ("takes one", "Cy")):
        for text in clicks:
            player.click(text)
        match.wait(200)
    assert [(step.action.colour, step.action.target) for step in match.steps] == [("G", None), (None, 2)]
