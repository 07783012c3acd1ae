import pytest

from spitnet.games.racing.cards import DECK
from spitnet.games.racing.deals import parse_deal
from spitnet.games.registry import words_in
from spitnet.store.files import read_text
from spitnet.text.problem import WrongInput

CLEAN = f"{' '.join(DECK[:20])}\n{' '.join(DECK[20:])}\n"


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.lower(),
        CLEAN.replace("T", "10"),
        CLEAN.translate(str.maketrans("SHDC", "♠♥♦♣")),
        CLEAN.replace("H", "♥\ufe0f"),
        *(CLEAN.replace(" ", gap) for gap in (", ", ";", "\t", "，", "\xa0")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "  # a note\n\n")),
        "\ufeff# title\n\n" + CLEAN.strip(),
    ],
)
def test_a_deal_as_people_type_it_is_the_clean_deal(typed, tmp_path):
    (path := tmp_path / "deal").write_bytes(typed.encode())
    assert parse_deal(read_text(path, 10_000)) == (DECK[:20], DECK[20:])


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("# note\n" + CLEAN.replace("KC", "1C"), "line 3 has '1C'"),
        (CLEAN.replace("KC", "AS"), "line 2 repeats AS, which first appears on line 1"),
        (CLEAN.replace(" KC", ""), "lack KC"),
        (CLEAN.replace(" KC", "\nKC"), "line 3 starts a third hand, at KC"),
        (CLEAN.replace("\n", " "), "two lines"),
        ("\x1b[2J", "line 1 has '[2J'"),
    ],
)
def test_an_error_names_the_line_and_the_card(typed, complaint):
    with pytest.raises(WrongInput) as error:
        parse_deal(typed)
    assert complaint in words_in("en").explain(error.value)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "gbk"])
def test_any_other_encoding_is_refused_by_saying_so(encoding, tmp_path):
    (path := tmp_path / "deal").write_bytes((CLEAN + "# 牌" * (encoding == "gbk")).encode(encoding))
    with pytest.raises(WrongInput, match="not_utf8"):
        read_text(path, 10_000)
