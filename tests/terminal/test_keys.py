import pytest

from spitnet.terminal.keys import Click, KeyDecoder, Paste, Signal, Suspend


def keys_in(*reads, gap_ms=10, encoding="utf-8"):
    decoder, timed = KeyDecoder(encoding), []
    for number, read in enumerate([*reads, None]):
        now = number * gap_ms * 1000 if read else 10**9
        if (deadline := decoder.deadline()) is not None and deadline <= now:
            timed += decoder.expire()
        if read:
            timed += decoder.decode(now, read.encode() if isinstance(read, str) else read)
    return [key for _, key in timed]


def test_keys_that_arrive_together_all_count():
    assert keys_in("aj\r\x1b[C\x1bOA；\x7f\x1b") == [
        "a",
        "j",
        "enter",
        "right",
        "up",
        "；",
        "backspace",
        "esc",
    ]


def test_a_click_is_its_press_alone():
    assert keys_in("\x1b[<0;12;20M\x1b[<0;12;20m\x1b[<2;1;1M") == [Click(11, 19)]


@pytest.mark.parametrize(
    "noise",
    [
        "\x1b[99;5a",
        "\x1b[?1;2c",
        "\x1bP1+rasd\x1b\\",
        "\x1b]11;rgb:aa/dd/ff\x07",
        "\x1bOs",
        "\x1b[[A",
        "\x1b[M#sd",
        "\x1b\x1b[A",
        "\x1b\x1b",
        "\x1bO2P",
        "\x1b[23$",
        "\x1b ",
        "\x1b[1;5A",
        "\x1ba",
        "\x1b(B",
        "\0",
    ],
)
def test_what_is_not_a_key_is_dropped_whole(noise):
    assert keys_in(noise + "g") == ["g"]


@pytest.mark.parametrize(
    "noise",
    [
        "\x1b[99;5a",
        "\x1b[[A",
        "\x1ba",
        "\x1b[M#as",
        "\x1b]11;rgb:aa/dd/ff\x07",
        "\x1bPasd\x1b\\",
        "\x1b[200~a s\rd\x1b[201~",
    ],
)
def test_nor_does_it_count_when_it_comes_in_pieces(noise):
    for cut in range(1, len(noise)):
        assert [key for key in keys_in(noise[:cut], noise[cut:], "g", gap_ms=50) if isinstance(key, str)] == [
            "g"
        ]


def test_a_paste_is_text_even_if_the_terminal_does_not_mark_it():
    assert keys_in("\x1b[200~as\x1b[201~", "a fast dog") == [Paste("as"), Paste("a fast dog")]


def test_a_sequence_left_open_does_not_swallow_keys_for_ever():
    assert keys_in("\x1b[200~never closed", "a", gap_ms=300) == ["a"]


def test_an_arrow_in_pieces_is_an_arrow_and_even_a_very_late_rest_is_no_pile_key():
    assert keys_in("\x1b", "[A", gap_ms=50) == keys_in("\x1b", "O", "A", gap_ms=50) == ["up"]
    assert keys_in("\x1b", "[A", gap_ms=400) == ["esc", "up"]
    assert keys_in("\x1b", "[", "a", gap_ms=400) == ["esc", "[", "a"]


def test_each_press_of_a_held_esc_keeps_its_own_time():
    decoder = KeyDecoder()
    assert [decoder.decode(now, b"\x1b") for now in (1000, 34_000)] == [[], [(1000, "esc")]]


def test_a_click_in_the_old_encoding_even_far_to_the_right():
    assert keys_in(b"\x1b[M ,4\x1b[M#,4", b"\x1b[M \xc8", b"4\x1b[M`!!") == [
        Click(11, 19),
        Click(167, 19),
        "up",
    ]


def test_the_earlier_byte_of_one_read_has_the_earlier_time():
    assert KeyDecoder().decode(500, b"ja") == [(499, "j"), (500, "a")]


def test_text_is_decoded_across_reads_and_stray_bytes_are_dropped():
    assert keys_in(b"\xff\xe5\xb0", b"\x8f", "\u200d") == ["小", "\u200d"]
    assert keys_in("小".encode("gbk"), encoding="gbk") == ["小"]


@pytest.mark.parametrize(
    ("report", "keys"),
    [
        ("97;;97u", [("a", "a", False)]),
        ("97;1:2;97u", [("a", "a", True)]),
        ("97;1:3u", []),
        ("1092::97;;1092u", [("ф", "a", False)]),
        ("47:63;2;63u", [("?", "/", False)]),
        ("47:63;2u", [("?", "/", False)]),
        ("97;65;65u", [("A", "a", False)]),
        ("0;;23567:26126u", [("小", "", False), ("明", "", False)]),
        ("27u", [("esc", "esc", False)]),
        ("27;1:2u", []),
        ("13;129u", [("enter", "enter", False)]),
        ("1;129:2B", [("down", "down", True)]),
        ("1;1:3B", []),
        ("57441;2u", []),
        ("97;3u", []),
        ("115;5u", []),
        ("9999999;;55296u", []),
    ],
)
def test_the_kitty_protocol(report, keys):
    assert [(key, key.place, key.is_repeat) for key in keys_in(f"\x1b[{report}")] == keys


def test_under_it_ctrl_c_and_ctrl_z_still_work_on_any_layout():
    assert keys_in("\x1b[99;5u\x1b[1103::122;5u") == [Signal("interrupt"), Suspend()]
