from spitnet.netcode.clock import Clock, earliest


def test_it_reads_the_commit_time_plus_the_time_since_the_event_came():
    clock = Clock()
    assert (clock.read(5), clock.stamp(0)) == (5, 1)
    clock.rebase(now=300, commit_time=1000)
    assert (clock.read(340), clock.when(1040)) == (1040, 340)


def test_the_clock_may_go_back_but_stamps_always_rise():
    clock = Clock()
    clock.rebase(now=0, commit_time=1000)
    assert clock.stamp(500) == 1500
    clock.rebase(now=600, commit_time=1100)
    assert (clock.read(700), clock.stamp(700), clock.stamp(1200)) == (1200, 1501, 1700)


def test_no_stamp_is_as_early_as_a_promise():
    clock = Clock()
    clock.promise(900)
    clock.promise(500)
    assert clock.stamp(400) == 901


def test_the_earliest_deadline():
    assert (earliest(None, 5, 0, 3), earliest(None), earliest()) == (0, None, None)
