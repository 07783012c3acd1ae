import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import spitnet
from spitnet.app.menu import ENTRIES
from spitnet.games.registry import GAMES, all_options, words_in
from spitnet.store.settings import CHOICES
from spitnet.terminal.canvas import Canvas
from spitnet.terminal.menus import Line, MenuPage
from spitnet.terminal.style import THEMES, Appearance
from spitnet.text import en
from spitnet.text.choices import LANGUAGES, THEME_NAMES
from spitnet.text.words import language_of
from tests.support import ENGLISH

ENGLISH_WORDS, CHINESE_WORDS = (words_in(language).catalogue for language in LANGUAGES)
SOURCES = {path: ast.parse(path.read_text("utf-8")) for path in Path(spitnet.__file__).parent.rglob("*.py")}


def facts_in(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def test_every_sentence_is_in_both_languages_with_the_same_facts():
    assert {key: facts_in(text) for key, text in ENGLISH_WORDS.items()} == {
        key: facts_in(text) for key, text in CHINESE_WORDS.items()
    }


def test_nothing_is_left_in_english_but_names():
    untranslated = {key for key, text in CHINESE_WORDS.items() if text.isascii()}
    assert untranslated == {
        "key.esc",
        "value.en",
        "value.as_is",
        "home.back.note",
        "web.playing_card",
        *(f"web.rank.{rank}" for rank in "AJQK"),
    }


def test_english_is_ascii_but_for_what_the_painter_replaces():
    assert set("".join(ENGLISH_WORDS.values())) - set(map(chr, range(128))) <= set("…✓×↑↓←→\xa0♠")


def test_every_key_in_the_source_is_in_the_catalogue():
    groups = "|".join({key.split(".")[0] for key in ENGLISH_WORDS if "." in key})
    texts = {
        node.value for tree in SOURCES.values() for node in ast.walk(tree) if isinstance(node, ast.Constant)
    }
    keys = {
        text for text in texts if isinstance(text, str) and re.fullmatch(rf"({groups})\.[\w.]*[a-z]", text)
    }
    assert len(keys) > 200
    assert keys - ENGLISH_WORDS.keys() == {"settings.toml"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_menu_note_and_failure_fits_its_page(language):
    words = words_in(language)
    look = Appearance(words, ENGLISH.keymap)
    options = [name for name, option in all_options().items() if option.menu]
    keys = [
        *(f"home.{name}" for name in ENTRIES),
        *(f"setting.{name}" for name in CHOICES),
        *(f"plan.{name}" for name in options),
    ]
    pages = [
        MenuPage(
            words("home.title"),
            [Line("", words(key), "x" * 20, words(f"{key}.note"))],
            is_home=key.startswith("home."),
        )
        for key in keys
    ]
    for key, sentence in [
        *en.errors.WORDS.items(),
        *(each for each in ENGLISH_WORDS.items() if each[0].startswith("deal.")),
    ]:
        pages.append(
            MenuPage(
                "", [Line("", "")], words(key, **dict.fromkeys(facts_in(sentence), "192.168.100.100:7749"))
            )
        )
    for page in pages:
        page.draw(canvas := Canvas(look, 0))
        assert canvas.overflows == []


def test_chinese_has_spaces_round_a_latin_name_but_not_round_a_chinese_one():
    zh, en = words_in("zh"), words_in("en")
    assert [zh("web.away", name=name) for name in ("小明", "Bo", "欧阳…")] == [
        "正在等小明回来",
        "正在等 Bo 回来",
        "正在等欧阳…回来",
    ]
    assert en("result.wins", name="小明") == "小明 wins"
    assert [each.listed("asd", "list.or") for each in (zh, en)] == ["a、s 或 d", "a, s or d"]


def test_the_language_follows_the_locale():
    assert language_of({"LANG": "zh_CN.UTF-8"}) == language_of({"LANG": "C", "LC_ALL": "zh_SG"}) == "zh"
    assert language_of({"LANG": "zh_CN.UTF-8", "LC_MESSAGES": "en_GB"}) == language_of({}) == "en"


def test_every_catalogue_of_games_and_themes_agrees():
    assert list(GAMES) == [game.name for game in GAMES.values()]
    assert tuple(THEMES) == THEME_NAMES


def test_the_engine_names_no_game_and_no_pure_layer_has_global_randomness():
    for path, tree in SOURCES.items():
        layer = path.relative_to(Path(spitnet.__file__).parent).parts[0]
        if layer in ("netcode", "rules", "protocol", "host", "player", "transport", "store", "app"):
            assert not re.search(r"(?i)\bspits?\b|mud ?pig", path.read_text("utf-8")), path
        for node in (
            ast.walk(tree) if layer in ("netcode", "rules", "protocol", "host", "player", "games") else ()
        ):
            if isinstance(node, ast.Import | ast.ImportFrom) and "random" in ast.unparse(node):
                assert ast.unparse(node) == "from random import Random", path
