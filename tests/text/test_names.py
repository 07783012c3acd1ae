import pytest

from spitnet.terminal.canvas import width_of
from spitnet.text.names import clean_name

WALES = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbwls\x7f")


@pytest.mark.parametrize("name", ["👩\u200d💻", "علی\u200cرضا", "ශ්\u200dරී", WALES, "❤\ufe0f", "Zoë"])
def test_a_name_keeps_what_its_spelling_needs(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "name", ["A\u200dnn", "\u200cAnn", "Ann\U000e0041", "A\u202enn", "An\u200bn\x1b", "\u2066Ann"]
)
def test_it_loses_controls_and_whatever_only_hides(name):
    assert clean_name(name) == "Ann"


def test_a_joined_emoji_is_one_wide_character():
    assert width_of("👩\u200d💻") == 2
