from random import Random

from spitnet.games.spit import SPIT
from spitnet.games.spit.lessons import position
from spitnet.games.spit.table import Fumble
from spitnet.sync.arbiter import Arbiter
from spitnet.sync.messages import Proposal
from spitnet.sync.room import Move, Player, Room, Stage

EPOCH = 7


def stamps_decided(*proposals, now=1000):
    room = Room(Stage.PLAYING, EPOCH, (Player("Ann"), Player("Bo")), position("8S,,,,", "7H, KS"))
    arbiter, stamps = Arbiter(SPIT, room, None, {0}, Random(0), 1), []
    for epoch, number, stamp in proposals:
        arbiter.submit(now, 1, Proposal(epoch, number, stamp, Move(Fumble())))
        while decision := arbiter.decide(now):
            stamps.append(decision.verdict.stamp)
    return stamps


def test_a_stamp_is_clamped_between_the_last_one_and_now():
    assert stamps_decided((EPOCH, 1, 500), (EPOCH, 2, 100), (EPOCH, 3, 99_999)) == [500, 500, 1000]


def test_a_proposal_is_decided_at_most_once_and_only_in_its_epoch():
    assert stamps_decided((EPOCH, 1, 500), (EPOCH, 1, 600), (EPOCH - 1, 2, 700)) == [500]
