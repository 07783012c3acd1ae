from random import Random

import pyte
from msgspec.structs import replace

from spitnet.terminal.canvas import Canvas, fit, width_of
from spitnet.terminal.painter import Painter
from tests.support import ENGLISH, text_of


def painter_for(encoding="utf-8"):
    return Painter(lambda style: "", encoding, is_ascii=encoding == "ascii")


def frame(*texts, look=ENGLISH):
    canvas = Canvas(look, 0)
    for x, text in texts:
        canvas.text(x, 0, text)
    return canvas


def test_only_changed_parts_are_written():
    painter = painter_for()
    painter.changes(frame((0, "stock"), (6, "10")))
    assert painter.changes(frame((0, "stock"), (6, "9"))) == "\x1b[1;8H \x1b[1;7H9"
    assert painter.changes(frame((0, "stock"), (6, "9"))) == ""


def test_nothing_after_a_suit_depends_on_its_width():
    assert painter_for().changes(frame((0, "K♠──"))) == "\x1b[1;1HK♠\x1b[1;3H──"


def test_wide_characters_can_be_half_overwritten():
    painter, screen = painter_for(), pyte.Screen(80, 24)
    for canvas in frame((0, "泥巴猪")), frame((0, "泥巴猪"), (1, "ab")), frame((1, "泥巴")):
        pyte.Stream(screen).feed(painter.changes(canvas))
        assert "".join(screen.buffer[0][x].data for x in range(80)).rstrip() == text_of(canvas).rstrip()


def test_any_run_of_overlapping_frames_leaves_the_last_one_on_the_terminal():
    rng, painter, screen = Random(1), painter_for(), pyte.Screen(80, 24)
    texts = [(rng.randrange(12), rng.choice(["泥巴猪", "a猪", "xyz", "-"])) for _ in range(8)]
    for _ in range(500):
        texts.insert(rng.randrange(8), texts.pop(rng.randrange(8)))
        canvas = frame(*[text for text in texts if rng.random() < 0.8])
        pyte.Stream(screen).feed(painter.changes(canvas))
        assert [screen.buffer[0][x].data for x in range(80)] == [text for text, _ in canvas.rows[0]]


def test_text_cannot_steer_the_terminal_and_what_it_cannot_show_keeps_its_width():
    canvas = frame((0, "\x1b\x9b猪é♥"), look=replace(ENGLISH, is_ascii=True))
    assert painter_for("ascii").changes(canvas) == "\x1b[1;1H???H"


def test_names_are_fitted_by_display_width():
    assert [fit(name, 8) for name in ("Ann", "张三李四王五", "Computer 2")] == ["Ann", "张三李…", "Compu… 2"]
    assert width_of("e\u0301👩🏽") == 3
