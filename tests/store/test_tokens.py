import os

import pytest

from spitnet.protocol.messages import HeldSeat
from spitnet.store import files, tokens
from spitnet.store.tokens import SeatTokens, SeveralSeats

FIRST, SECOND, STALE = b"one-token", b"two-token", b"old-token"
TABLE = [HeldSeat(b"one-"), HeldSeat(b"two-")]


@pytest.fixture
def guest(tmp_path):
    def guest(token=None, name="pi"):
        saved = SeatTokens(tmp_path, name)
        if token:
            saved.save(token, "pi 12" if token == SECOND else "pi")
        return saved

    return guest


def test_a_token_is_found_by_its_table_and_under_its_own_name_only(guest):
    guest(FIRST).release()
    assert guest(name="Mallory").recognised(TABLE) is None
    assert guest().recognised([HeldSeat(b"else")]) is None
    assert guest().recognised(TABLE) == FIRST


def test_neither_a_stale_token_nor_one_in_use_stands_in_for_ones_own(guest):
    guest(SECOND).release()
    guest(STALE).release()
    still_playing = guest(FIRST)
    assert guest().recognised(TABLE) == SECOND
    still_playing.release()


def test_of_two_empty_seats_under_one_name_the_player_is_asked_which(guest):
    guest(FIRST).release()
    guest(SECOND).release()
    returning = guest()
    with pytest.raises(SeveralSeats) as several:
        returning.recognised(TABLE)
    assert several.value.names == ["pi", "pi 12"]
    returning.chosen = 1
    assert returning.recognised(TABLE) == SECOND
    assert guest().recognised(TABLE) == FIRST


def test_an_account_keeps_one_device_id(tmp_path):
    assert tokens.device_id(tmp_path) == tokens.device_id(tmp_path) != tokens.device_id(tmp_path / "other")


@pytest.mark.parametrize("date", [1, 2**32], ids=["past", "future"])
def test_only_the_newest_tokens_are_kept(guest, monkeypatch, tmp_path, date):
    monkeypatch.setattr(tokens, "MOST_KEPT", 1)
    guest(FIRST).release()
    os.utime(files.newest_first(tmp_path / "seats", "*.token")[0], (date, date))
    guest(SECOND).release()
    assert guest().recognised(TABLE) == SECOND
