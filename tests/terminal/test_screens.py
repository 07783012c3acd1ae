"""Set UPDATE_SNAPSHOTS=1 to accept changed screens, and read the diff."""

import os
import re
from itertools import cycle
from pathlib import Path

import pytest
from msgspec.structs import replace

from sim import parties
from spitnet.games.registry import words_in
from spitnet.player.view_model import Invitation
from spitnet.terminal.painter import Painter
from spitnet.terminal.style import THEMES
from tests.support import ENGLISH, Player, text_of
from tests.terminal.screens import all_screens

SNAPSHOTS = Path(__file__).parent / "snapshots"
MONO = replace(ENGLISH, theme=THEMES["mono"])
LOOKS = {"en": MONO, "zh": replace(MONO, words=words_in("zh")), "ascii": replace(MONO, is_ascii=True)}
LONG_NAMES = (
    "Maximiliana Wolfeschlegel",
    "欧阳慕容上官司马诸葛东方",
    "W" * 24,
    "张三李四王五赵六",
    "Bartholomew the Third",
    "小猪佩奇和她的朋友们",
)


def as_written(canvas):
    """With each character as the painter would write it."""
    glyph = Painter(lambda style: "", "utf-8", is_ascii=canvas.look.is_ascii)._glyph
    rows = ("".join(glyph(text)[0] for text, _ in row if text) for row in canvas.rows)
    return "\n".join(row.rstrip() for row in rows)


@pytest.mark.parametrize("look", LOOKS)
def test_snapshots(look):
    text = "".join(f"=== {name}\n{as_written(canvas)}\n" for name, canvas in all_screens(LOOKS[look]).items())
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (SNAPSHOTS / f"{look}.txt").write_text(text, "utf-8")
    assert text == (SNAPSHOTS / f"{look}.txt").read_text("utf-8")
    assert text.isascii() == (look == "ascii")


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("theme", THEMES)
def test_nothing_overflows_even_with_long_names(look, theme, monkeypatch):
    monkeypatch.setattr("sim.world.NAMES", LONG_NAMES)
    for name, canvas in all_screens(replace(LOOKS[look], theme=THEMES[theme])).items():
        assert canvas.overflows == [], name
        assert {len(row) for row in canvas.rows} == {80}, name


def test_less_motion_means_no_trail():
    assert "╭──────────" in text_of(all_screens(MONO)["predicted"]).split("\n")[16]
    assert text_of(all_screens(replace(MONO, has_motion=False))["predicted"]).split("\n")[16] == ""


def test_the_contrast_theme_has_four_inks():
    assert len(set(THEMES["contrast"].inks.values())) == len(set(THEMES["contrast"].bare_inks.values())) == 4


@pytest.mark.parametrize("game", ["speed", "mudpig"])
def test_the_board_fits_any_window_and_everybody_gets_a_turn_on_it(game):
    world = parties.party_of(0, [5] * 30, 0.2, game)
    host, seen = Player(world, world.host), set()
    inviting = [Invitation("192.168.1.5", "http://192.168.1.5:7748/#ABCDEF", ("." * 37,) * 37)]
    while world.ranking is None:
        world.run(world.now + 4 * 10**6)
        for size, look in zip(
            [(80, 24), (81, 60), (200, 24), (120, 36), (200, 55)], cycle([ENGLISH, *LOOKS.values()])
        ):
            canvas = host.canvas(look, size=size, invitations=inviting)
            assert (canvas.overflows, {len(row) for row in canvas.rows}) == ([], {size[0]})
            seen |= set(re.findall(r"Guest \d+", text_of(canvas))) if size == (80, 24) else set()
    assert len(seen) == 30


def test_a_narrow_board_points_to_the_winner_of_a_race_where_their_name_would_not_fit():
    world = parties.party_of(0, [5] * 8, 1)
    host = Player(world, world.host)
    inviting = [Invitation("192.168.1.5", "http://192.168.1.5:7748", ("." * 33,) * 33)]
    world.run(10**8, lambda: any(each.race for each in world.endpoint.status().board.matches))
    [(seat, margin_ms)] = [each.race for each in world.endpoint.status().board.matches if each.race]
    narrow, wide = (text_of(host.canvas(size=size, invitations=inviting)) for size in ((80, 24), (160, 48)))
    assert [f"← {margin_ms} ms quicker", f"{margin_ms} ms quicker →"][seat] in narrow
    assert re.search(rf"Guest \d was\s{margin_ms}\sms\squicker", wide)
