from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.games.spit.lessons import position
from spitnet.protocol.record import events, read_record
from tests.support import Match, dealt, finished_record


def record_of(match):
    return read_record(bytes(match.world.journal), GAMES, "")


def test_the_json_events_of_a_race():
    match = Match(dealt("race"))
    match.host.presses("a", after_ms=400)
    match.guest.presses("a", after_ms=423)
    match.guest.presses("z", after_ms=1000)
    match.settle()
    first, deal, spit, play, reject = list(events(record_of(match)))[:5]
    assert first == {"event": "match", "game": "spit", "players": ["Ann", "Bo"]}
    assert (deal["round"], [hand[:3] for hand in deal["hands"]]) == (
        1,
        [("8S", "AH", "2H"), ("6D", "8C", "2S")],
    )
    assert spit == {"event": "spit", "cards": ["7H", "KC"]}
    assert play == {"event": "play", "seat": 0, "card": "8S", "from": 0, "to": 0, "stamp": 3_400_000}
    assert (
        reject.items()
        >= {"event": "reject", "seat": 1, "card": "6D", "reason": "stale", "stamp": 3_423_000}.items()
    )


def test_a_whole_match_has_every_kind_of_event_and_ends_with_its_winner():
    record = read_record(finished_record(), GAMES, "")
    lines = list(events(record))
    assert {line["event"] for line in lines} == {
        "match",
        "deal",
        "spit",
        "play",
        "reject",
        "move",
        "choose",
        "end",
    }
    assert lines[-1] == {"event": "end", "winner": record.winner}
    assert all(sum(map(len, line["hands"])) == 52 for line in lines if line["event"] == "deal")


def test_figures_count_reactions_from_when_each_play_came_up():
    match = Match(position("8S, 9D, TD, 2D, 4D", "7H, KS", "6D, QD,,,"), one_way_ms=0)
    match.host.presses("a", after_ms=400)
    match.guest.presses("a", after_ms=450)
    match.host.presses("s", after_ms=1000)
    match.host.presses("d", after_ms=1800)
    match.host.presses("g", after_ms=2000)
    match.wait(2100)
    steps = record_of(match).steps
    assert SPIT.tally(steps, 0) == {"moves_per_minute": 90, "reaction_ms": 600, "races_won": 1, "fumbles": 1}
    assert SPIT.tally(steps, 1) == {"moves_per_minute": 0, "reaction_ms": None, "races_won": 0, "fumbles": 0}
