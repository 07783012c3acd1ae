"""Onlookers, the line and the standings."""

import pytest

from sim import faults
from spitnet.games.mudpig.game import MUD_PIG
from spitnet.player.keymap import SPACE
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.rules.room import Stage
from spitnet.text.problem import Problem
from tests.host.room import Roomful
from tests.support import dealt


def test_the_winner_stays_on_and_the_loser_goes_to_the_back():
    room = Roomful("Bo", "Cy", "Dee")
    assert "You are no. 2 in line" in room["Dee"].screen
    room.start()
    room.press("Ann", "a")
    room.wait(2)
    assert "Ann wins" in room["Dee"].screen
    assert "Winner stays on. Cy is up in" in room["Bo"].screen
    room.wait(8)
    assert (room.seated, room.line) == (["Ann", "Cy"], ["Dee", "Bo"])
    assert room.machines["Bo"].record == room.machines["Ann"].record
    assert room.machines["Cy"].record is room.machines["Dee"].record is None
    room.start()
    room.resign("Ann")
    room.press("Cy", SPACE)
    assert (room.seated, room.line) == (["Dee", "Cy"], ["Bo", "Ann"])
    assert room.standings("Bo") == {"Ann": (1, 1, 0), "Bo": (0, 1, 0), "Cy": (1, 0, 1), "Dee": (0, 0, 0)}
    assert room["Ann"].router.view_model().me.standing.best_reaction_ms > 0


def test_whoever_is_not_ready_in_time_is_passed_over():
    room = Roomful("Bo", "Cy")
    room.start()
    room.resign("Bo")
    room.press("Ann", SPACE)
    assert "Get ready within 20 s, or Bo takes the seat" in room["Cy"].screen
    room.wait(19)
    assert room.seated == ["Ann", "Cy"]
    room.wait(1)
    assert (room.seated, room.line) == (["Ann", "Bo"], ["Cy"])
    assert room.world.room.players[0].ready


def test_with_only_onlookers_it_is_a_rematch():
    room = Roomful("Bo")
    room.arrive("Cy", "watch")
    room.start()
    room.resign("Bo")
    room.wait(60)
    assert "Bo resigned" in room["Cy"].screen
    assert len(room["Cy"].router.view_model().status.figures) == 2
    room.start()
    assert [player.wins for player in room.world.room.players] == [1, 0]
    room.press("Cy", "w")
    assert room.line == ["Cy"]


@pytest.mark.parametrize(("asleep_s", "line"), [(590, ["Cy", "Dee"]), (610, ["Dee", "Cy"])])
def test_a_sleeping_phone_keeps_its_place_for_ten_minutes(asleep_s, line):
    room = Roomful("Bo", "Cy", "Dee")
    faults.cut(room.world, room.machines["Cy"], asleep_s * 10**6)
    room.wait(asleep_s + 12)
    assert room.line == line


def test_the_line_passes_by_somebody_who_is_asleep():
    room = Roomful("Bo", "Cy", "Dee")
    faults.cut(room.world, room.machines["Cy"], 60 * 10**6)
    room.start()
    room.resign("Bo")
    room.wait(9)
    assert (room.seated, room.line) == (["Ann", "Dee"], ["Cy", "Bo"])


def test_onlookers_see_the_margin_and_never_disturb_the_match():
    room = Roomful("Bo", "Cy", opening=dealt("race"))
    room.start()
    epoch = room.world.room.epoch
    room.arrive("Dee", "watch")
    faults.cut(room.world, room.machines["Cy"], 10**7)
    room.press("Dee", "a", SPACE)
    room.wait(3)
    room["Bo"].press("a")
    room.wait(0.03)
    room["Ann"].press("a")
    room.wait(0.3)
    assert "Bo was 50 ms quicker" in room["Dee"].screen
    room.world.quit(room.machines["Dee"])
    room.wait(1)
    assert (room.world.room.epoch, room.world.room.stage) == (epoch, Stage.PLAYING)
    assert "link 40 ms" in room["Ann"].screen


def test_no_hidden_card_or_record_is_sent_to_an_onlooker_or_shown_to_a_watching_host():
    room = Roomful("Bo", "Cy", game=MUD_PIG, opening=MUD_PIG.opening({"hands": 1}), is_watching=True)
    room.arrive("Dee", "watch")
    frames, heard = wire.FrameReader(2**20), []
    room.world.tap = lambda to, data: heard.extend(frames.feed(data) if to is room.machines["Dee"] else ())
    room.start()
    assert room["Ann"].screen.split("\n")[1:23] == room["Dee"].screen.split("\n")[1:23]
    room.play_out()
    messages = [wire.unpack(body, wire.host_kinds(MUD_PIG)) for body in heard]
    holdings = [held for each in messages if hasattr(each, "view") for held in each.view.state.holdings]
    assert {card for held in holdings for card in (*held.hand, *held.deck, *held.gone)} == {"?", None}
    assert not any(isinstance(each, m.Offer | m.Part) for each in messages)


def test_in_mud_pig_the_last_placed_make_room():
    room = Roomful(
        "Bo", "Cy", "Dee", "Eve", game=MUD_PIG, opening=MUD_PIG.opening({"players": 4, "hands": 3})
    )
    room.start()
    room.play_out()
    holdings, before = room.world.room.state.holdings, room.seated
    last = min(range(4), key=lambda seat: (holdings[seat].won, -holdings[seat].to_go, seat))
    room.wait(9)
    assert (room.seated[last], room.line) == ("Eve", [before[last]])


@pytest.mark.parametrize(("role", "people", "key"), [("play", 2, "join.full"), ("watch", 32, "join.crowded")])
def test_who_is_refused(role, people, key):
    room = Roomful(*(f"Guest {number}" for number in range(people - 1)))
    with pytest.raises(Problem) as refusal:
        room.arrive("Zed", role)
    assert refusal.value.key == key
