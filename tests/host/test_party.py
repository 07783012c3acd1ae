"""A party, from its gathering to its podium."""

import json

import pytest
from msgspec.structs import replace

from sim import faults, parties
from sim.links import LinkModel
from spitnet.games.mudpig.losers import placing
from spitnet.games.registry import GAMES
from spitnet.host.attendance import Attendance
from spitnet.player.keymap import ENTER, ESCAPE, SPACE
from spitnet.player.outcome import PATIENCE_US
from spitnet.player.table_keys import PLACE
from spitnet.protocol.menu import TOP, Pick
from spitnet.protocol.record import read_record
from spitnet.protocol.requests import Appoint
from spitnet.rules.room import Stage
from spitnet.terminal.standings import final_lines
from spitnet.text.problem import Problem
from tests.host.party import Party
from tests.host.room import Roomful
from tests.support import ENGLISH

FOUR = "Bo", "Cy", "Dee", "Eve"


def test_nobody_is_paired_until_the_start_and_then_everybody_is():
    party = Party(*FOUR, "Fay", start=False)
    party.wait(30)
    assert (party.pairs, party.left_s) == ([], 600)
    assert "The party starts soon" in party["Bo"].screen
    party.press("Ann", SPACE)
    assert party.pairs == [["Bo", "Cy"], ["Dee", "Eve"]]
    assert "Finding you an opponent" in party["Fay"].screen
    party.wait(2)
    assert "9:58" in party["Bo"].screen
    assert "Next up: Fay" in party["Ann"].screen


def test_a_result_stays_until_its_player_plays_on_and_that_is_the_only_tap():
    party = Party("Bo", "Cy")
    party.begin("Bo", "Cy")
    party.resign("Cy")
    party.arrive("Dee")
    party.wait(60)
    assert (party.pairs, party.score("Bo"), party.score("Cy")) == ([], (1, 0), (0, 1))
    assert "You are no. 1 of 3" in party["Bo"].screen
    party.press("Bo", SPACE)
    assert party.pairs == [["Bo", "Dee"]]
    party.begin("Dee")
    assert party.match_of("Bo").room.stage is Stage.PLAYING
    assert "press Space to play on" in party["Cy"].screen


def test_a_player_who_never_begins_voids_the_match_and_the_other_goes_first():
    party = Party("Bo", "Cy", "Dee", "Eve", "Fay")
    party.begin("Bo", "Dee", "Eve")
    party.wait(8)
    assert "Waiting for Cy" in party["Bo"].screen
    party.wait(9)
    assert ["Bo", "Fay"] in party.pairs
    assert (party.score("Bo"), party.score("Cy")) == ((0, 0), (0, 0))
    assert "Your last match was void" in party["Bo"].screen
    assert "are sitting out" in party["Cy"].screen


@pytest.mark.parametrize(("has_begun", "score"), [(True, (1, 0)), (False, (0, 0))])
def test_leaving_is_a_loss_at_once_but_only_after_the_first_spit(has_begun, score):
    party = Party("Bo", "Cy")
    party.begin("Bo", *["Cy"] * has_begun)
    party.world.quit(party.machines["Cy"])
    party.wait(0.5)
    assert party.score("Bo") == score


def test_somebody_who_is_away_or_sitting_out_is_not_paired_and_keeps_their_score():
    party = Party("Bo", "Cy")
    party.begin("Bo", "Cy")
    party.resign("Cy")
    party.press("Bo", "w")
    party.arrive("Dee")
    party.arrive("TV", role="watch")
    faults.cut(party.world, party.machines["Dee"], 60 * 10**6)
    party.wait(3)
    party.press("Cy", SPACE)
    party.wait(20)
    assert party.pairs == []
    party.press("Bo", "w")
    assert (party.pairs, party.score("Bo")) == ([["Bo", "Cy"]], (1, 0))


def test_at_zero_matches_have_two_minutes_and_then_the_least_to_go_wins_or_it_is_void(monkeypatch):
    monkeypatch.setattr("spitnet.rules.patience.WAIT_US", 10**9)
    party = Party(*FOUR, minutes=0.2)
    party.begin(*FOUR)
    while len(set(party.status("Ann").board.matches[0].to_go)) == 1:
        party.play("Bo", seconds=0.3)
        party.press("Cy", SPACE)
    party.wait(party.left_s + 119)
    party.arrive("Fay")
    assert (len(party.pairs), party.status("Fay").party.stage) == (2, "finishing")
    party.wait(2)
    assert "Time was up" in party["Cy"].screen
    assert read_record(bytes(party.world.records[party.match_of("Bo").id]), GAMES, "").is_time_up
    party.wait(5)
    results = json.loads(party.world.ranking)
    assert [(each["place"], each["name"]) for each in results["standings"]] == [
        (1, "Bo"),
        (2, "Cy"),
        (3, "Dee"),
        (3, "Eve"),
        (3, "Fay"),
    ]
    assert {each["winner"]: sorted(each["players"]) for each in results["matches"]} == {
        "Bo": ["Bo", "Cy"],
        None: ["Dee", "Eve"],
    }
    assert all("Bo is champion" in party[name].screen for name in party.machines)


def test_at_mud_pig_the_best_placed_person_wins_and_the_last_one_left_needs_no_computer():
    party = Party(*FOUR, game="mudpig")
    party.begin(*FOUR)
    match = party.match_of("Bo")
    party.resign("Eve")
    party.resign("Dee")
    party.press("Eve", "w")
    party.press("Dee", "w")
    assert match.room.is_in_match
    party.resign("Cy")
    assert [party.score(name) for name in FOUR] == [(1, 0), (0, 1), (0, 1), (0, 1)]


@pytest.mark.parametrize("is_second_match", [False, True])
def test_at_mud_pig_a_match_is_begun_by_a_card_and_not_by_getting_ready(is_second_match):
    party = Party("Bo", "Cy", game="mudpig")
    party.begin("Bo", "Cy")
    if is_second_match:
        party.play("Bo", "Cy", seconds=300)
        party.begin("Bo", "Cy")
    before = party.score("Bo")
    assert (party.match_of("Bo").room.is_in_match, sum(before)) == (True, is_second_match)
    party.world.quit(party.machines["Cy"])
    party.wait(0.5)
    assert (party.pairs, party.score("Bo")) == ([], before)


def test_the_computer_never_wins_at_a_party():
    winners = []
    for seed in range(6):
        world = parties.party_of(seed, [1] * 6, 0.1, "mudpig", links=[LinkModel(0)])
        world.run(3 * 10**6)
        for match in (matches := list(world.table.matches.values())):
            match.resign(world.host.now(), 0, world.table.computer(match.room.players, 5))
        world.table.has_changed = True
        world.step(world.host)
        winners += [each["winner"] for each in parties.results_of(world)["matches"]]
        for state in (match.room.state for match in matches):
            assert placing(state, state.winner) == max(placing(state, seat) for seat in (1, 2))
    assert len(winners) == 12
    assert all(name.startswith("Guest") for name in winners)


def test_the_organiser_changes_the_clock_and_a_pause_a_sleep_or_a_kill_costs_none_of_it():
    party = Party(*FOUR, minutes=5)
    party.begin(*FOUR)
    for label, change_s in ("Add a minute", 60), ("Take a minute", -60):
        before = party.left_s
        party.manage(label)
        assert party.left_s == pytest.approx(before + change_s - 1.5)
    party.manage("Pause everybody")
    before = party.left_s
    party.wait(100)
    assert (party.left_s, party.match_of("Bo").room.stage) == (before, Stage.PAUSED)
    party.manage("Let everybody go on")
    matches = set(party.world.table.matches)
    for fault in faults.sleep, faults.kill:
        before = party.left_s
        fault(party.world, party.world.host, 100 * 10**6)
        party.wait(102)
        assert party.left_s == pytest.approx(before - 1, abs=2)
        assert party.status("Bo").party.left_us / 1e6 == pytest.approx(party.left_s, abs=2.5)
    assert set(party.world.table.matches) == matches


def test_the_organiser_voids_renames_removes_ends_and_starts_again():
    party = Party(*FOUR)
    party.begin(*FOUR)
    party.manage("Rename", [ENTER, *"Cy", ENTER], of="Guest: Bo")
    assert "Cy 2" in party["Cy"].screen
    assert ["Cy", "Cy 2"] in party.pairs
    first = party.match_of("Dee")
    party.manage(", ".join(each.name for each in first.room.players), [ENTER] * 2, of="Void a match")
    assert party.match_of("Dee") is not first
    with pytest.raises(Problem, match=r"join\.removed"):
        party.manage("Remove Cy", [ENTER] * 2, of="Guest: Cy")
    party.world.stop(party.machines.pop("Cy"))
    party.manage("End early", [ENTER] * 2)
    party.wait(5)
    results = json.loads(party.world.ranking)
    assert [each["name"] for each in results["standings"]] == ["Cy 2", "Dee", "Eve"]
    assert [each["winner"] for each in results["matches"]] == [None, "Cy 2"]
    party.manage("Start again")
    assert (party.score("Bo"), party.left_s, party.status("Bo").party.stage) == ((0, 0), 600, "gathering")


def test_only_the_guest_who_has_the_controls_can_use_them():
    party = Party("Bo", "Cy", start=False)

    def pick(name, page, line):
        party.machines[name].peer.endpoint.request(0, Pick(page, line))
        party.press(name, "x")

    pick("Bo", TOP, "start")
    party.world.endpoint.request(party.world.host.now(), Appoint(1))
    pick("Cy", TOP, "start")
    for page, line in (TOP, "close"), ("person:2", "appoint"), ("person:0", "remove"):
        pick("Bo", page, line)
    access = party.world.table.gathering.access
    assert (party.pairs, access.is_closed, access.organiser) == ([], False, 1)
    pick("Bo", TOP, "start")
    party.world.endpoint.request(party.world.host.now(), Appoint(None))
    pick("Bo", TOP, "add")
    assert (party.pairs, party.left_s < 600) == ([["Bo", "Cy"]], True)


def test_a_table_becomes_a_party_with_nobody_joining_again():
    room = Roomful("Bo", "Cy")
    links = set(room.world.connections)
    room.manage("Make it a party", [ENTER] * 2)
    room.press("Ann", SPACE)
    assert (sorted(room.seated), room.world.room.state.rounds, set(room.world.connections)) == (
        ["Bo", "Cy"],
        1,
        links,
    )


def test_somebody_who_is_free_can_watch_each_match_in_turn():
    party = Party(*FOUR, "Fay")
    party.begin(*FOUR)
    for name in "Cy", "Dee":
        party.press("Fay", "v")
        assert name in party["Fay"].screen
        assert party["Fay"].replica.seat == -1
    party.press("Fay", ESCAPE)
    assert "Finding you an opponent" in party["Fay"].screen


def test_a_hundred_get_in_besides_a_board_and_the_next_is_refused():
    party = Party(start=False)
    party.world.after_step = lambda machine: None
    for number in range(101):
        party.world.add_guest(f"{number}" + "欧阳锋" * 8, None, LinkModel(0), "play" if number else "board")
    party.wait(3)
    assert party.status("Ann").party.players == 100
    with pytest.raises(Problem, match=r"join\.crowded"):
        party.arrive("Zed", role="play")


def test_a_player_is_sent_nothing_of_other_matches_or_people():
    party, heard = Party(*FOUR), []
    party.begin(*FOUR)
    party.world.tap = lambda receiver, data: heard.extend([data] * (receiver is party.machines["Bo"]))
    party.arrive("Fay")
    party.play("Dee", "Eve", seconds=10)
    assert len(heard) > 20
    assert not any(word in b"".join(heard) for word in (b"Dee", b"Fay", b"roster", b"board"))


def test_people_spend_most_of_a_party_in_a_match():
    share, longest_wait_s = parties.busyness(0, 8, minutes=4)
    assert (share >= 70, longest_wait_s <= 20) == (True, True)


def test_a_bot_that_was_cut_off_for_too_long_plays_on_when_it_is_back():
    world = parties.party_of(0, [3] * 4, 3)
    world.run(10**7)
    faults.cut(world, world.guests[0], 30 * 10**6)
    assert sum("Guest 0" in each["players"] for each in parties.results_of(world)["matches"]) > 1


def test_playing_on_is_ones_first_spit_so_nobody_sees_a_deal_and_leaves_for_free():
    party = Party("Bo", "Cy")
    party.begin("Bo", "Cy")
    party.resign("Bo")
    party.wait(2)
    party.begin("Bo", "Cy")
    party.world.quit(party.machines["Cy"])
    party.wait(0.5)
    assert party.score("Bo") == (1, 1)


@pytest.mark.parametrize(("device", "name", "wins"), [("Bo", "Bo", 1), ("a stranger's", "Bo 2", 0)])
def test_the_score_and_the_controls_of_somebody_who_left_need_their_device(device, name, wins):
    party = Party("Bo", "Cy")
    party.world.endpoint.request(party.world.host.now(), Appoint(1))
    party.begin("Bo", "Cy")
    party.resign("Cy")
    party.world.quit(party.machines["Bo"])
    party.wait(1)
    party.arrive("Bo", device=device)
    me = party.status("Bo").party.me
    assert (me.name, me.standing.wins, me.id == 1) == (name, wins, wins == 1)


def test_removal_takes_every_name_of_one_browser_and_letting_back_does_too():
    party = Party("Bo", "Cy", start=False)
    party.arrive("Bo again", device="Bo")
    for name in "Bo", "Bo again":
        party.world.stop(party.machines.pop(name))
    party.manage("Remove Bo", [ENTER] * 2, of="Guest: Bo again")
    people = party.world.table.gathering.people
    assert [each.name for each in people.values() if each.is_removed] == ["Bo", "Bo again"]
    party.manage("Let Bo", of="Guest: Bo again")
    assert not any(each.is_removed for each in people.values())


def test_a_name_that_was_left_on_the_board_can_be_removed():
    party = Party("Rude", "Cy", start=False)
    party.world.quit(party.machines.pop("Rude"))
    party.wait(1)
    assert "Rude" in party["Ann"].screen
    party.manage("Remove Rude", [ENTER] * 2, of="Guest: Rude")
    assert "Rude" not in party["Ann"].screen


def test_whoever_has_joined_counts_for_the_start_and_is_ranked_but_nobody_after_the_podium():
    party = Party(minutes=0.1, start=False)
    gathering = party.world.table.gathering
    party.world.table.apply(0, [replace(gathering.party, starts_with=2)])
    party.arrive("Bo")
    party.press("Bo", PLACE)
    party.arrive("Cy")
    assert (gathering.party.stage, party.line) == ("playing", ["Cy"])
    party.wait(10)
    party.arrive("Late")
    assert [each["name"] for each in json.loads(party.world.ranking)["standings"]] == ["Bo", "Cy"]
    assert len(final_lines(ENGLISH.words, party.status("Ann").roster, is_party=True)) == 3


@pytest.mark.parametrize("game", ["speed", "mudpig"])
def test_the_board_counts_down_to_a_time_out(game):
    party = Party("Bo", "Cy", "Dee", game=game)
    party.wait(13)
    assert "Time-out in 7 s" in party["Ann"].screen


def test_an_outage_stops_the_clock_no_longer_than_the_table_allows():
    party = Party(*FOUR)
    party.world.table.attendance = Attendance(party.world.host.now(), [], PATIENCE_US)
    for name in FOUR[1:]:
        party.world.stop(party.machines.pop(name))
    party.wait(115)
    assert party.left_s > 595
    party.wait(25)
    assert 575 < party.left_s < 585
