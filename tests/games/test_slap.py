import pytest
from msgspec.structs import replace

from spitnet.games.racing.state import Phase
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.games.spit.lessons import position
from spitnet.player.keymap import ESCAPE, SPACE
from spitnet.protocol import wire
from spitnet.protocol.record import events, read_record
from tests.support import Match, decoded

LAST_CARD = replace(position("8S,,,,", "? " * 19 + "7H, ? KS", "2D, 4D,,,", stock=6), slap=True)


def until(match, phase, *players):
    players = players or match.players
    match.world.run(match.world.now + 10**7, lambda: all(each.table.phase is phase for each in players))


def ended(seed=0):
    match = Match(LAST_CARD, seed=seed)
    match.host.press("a")
    return match


def lines(match, kind):
    return [
        line for line in events(read_record(bytes(match.world.journal), GAMES, "")) if line["event"] == kind
    ]


@pytest.mark.parametrize("quicker", [0, 1])
def test_the_quicker_slap_takes_its_pile_whoever_hosts_and_the_margin_shows(quicker):
    match = ended()
    for seat, player in enumerate(match.players):
        until(match, Phase.SLAP, player)
        assert "SLAP!" in player.screen
        player.press_after(300_000 + 20_000 * (seat != quicker), "g")
    match.wait(700)
    assert all("was 20 ms quicker" in player.screen for player in match.players)
    until(match, Phase.READY)
    assert lines(match, "choose") == [{"event": "choose", "seat": quicker, "pile": 1}]
    assert [(line["seat"], line["margin"]) for line in lines(match, "slap")] == [
        (quicker, None),
        (1 - quicker, 20_000),
    ]
    assert match.host.table.sides[quicker].dealt < match.host.table.sides[1 - quicker].dealt


def test_an_early_slap_that_arrives_after_the_signal_is_still_early():
    match = ended()
    until(match, Phase.SLAP, match.host)
    assert match.guest.table.phase is Phase.WAIT
    match.guest.press("g")
    match.host.press_after(30_000, "g")
    until(match, Phase.CHOOSE)
    assert "Bo was too early" in match.guest.screen
    match.host.press_after(100_000, "a", SPACE)
    until(match, Phase.READY)
    assert lines(match, "choose") == [{"event": "choose", "seat": 0, "pile": 0}]


def test_keys_are_dropped_for_a_second_and_then_the_first_to_be_early_loses_the_choice_at_once():
    match = ended()
    match.wait(900)
    match.guest.press("g")
    until(match, Phase.WAIT, match.host)
    assert match.world.room.state.signal_in_us > 400_000
    match.host.press_after(10_000, "a")
    match.guest.press_after(70_000, "a")
    match.wait(300)
    assert (match.guest.table.phase, match.guest.table.first) == (Phase.CHOOSE, 1)


def test_the_signal_comes_at_random_and_no_event_says_when():
    waits = set()
    for seed in range(8):
        match, heard = ended(seed), bytearray()
        match.world.tap = lambda receiver, data: heard.extend(data * (receiver is match.guest.machine))  # noqa: B023
        until(match, Phase.WAIT, match.host)
        waits.add(match.world.room.state.signal_in_us)
        assert match.host.replica.due_at is None
        until(match, Phase.SLAP)
        told = [each for each in decoded(heard, wire.from_host(SPIT)) if hasattr(each, "view")]
        assert [each.due_in_us for each in told if each.view.state.phase is Phase.WAIT] == [None]
        assert b"signal" not in heard
    assert (len(waits), max(waits) < 1_500_000) == (8, True)


def test_a_slap_that_a_pause_voided_can_be_made_again():
    match = ended()
    until(match, Phase.SLAP)
    match.host.press(ESCAPE)
    match.guest.press_after(10_000, "g")
    match.wait(1000)
    match.host.press(ESCAPE)
    match.wait(3500)
    match.guest.press("g")
    match.wait(300)
    assert lines(match, "choose") == [{"event": "choose", "seat": 1, "pile": 1}]
