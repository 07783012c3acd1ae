import pytest

from spitnet.terminal.keys import Click, KeyDecoder, Paste


def keys_in(*reads):
    decoder = KeyDecoder()
    return [key for read in reads for key in decoder.decode(read)]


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
        "\x1b[1;1R",
        "\x1bP1+rasd\x1b\\",
        "\x1b]11;rgb:aa/dd/ff\x07",
        "\x1bOs",
        "\x1b[[A",
        "\x1b[Masd",
        "\x1ba",
        "\x1b(B",
        "\ufffd\0",
    ],
)
def test_what_is_not_a_key_is_dropped_whole(noise):
    assert keys_in(noise + "g") == ["g"]


@pytest.mark.parametrize(
    "noise", ["\x1b[99;5a", "\x1b]11;rgb:aa/dd/ff\x07", "\x1bPasd\x1b\\", "\x1b[200~a s\rd\x1b[201~"]
)
def test_nor_does_it_count_when_it_comes_in_pieces(noise):
    for cut in range(2, len(noise)):
        assert [key for key in keys_in(noise[:cut], noise[cut:], "g") if isinstance(key, str)] == ["g"]


def test_a_paste_is_text_even_if_the_terminal_does_not_mark_it():
    assert keys_in("\x1b[200~as\x1b[201~", "a fast dog") == [Paste("as"), Paste("a fast dog")]


def test_a_sequence_left_open_does_not_swallow_keys_for_ever():
    decoder = KeyDecoder()
    decoder.decode("\x1b[200~never closed")
    decoder.give_up()
    assert decoder.decode("a") == ["a"]
