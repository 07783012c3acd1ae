"""Tables in windows of any size, as a terminal shows them after any run of frames."""

from random import Random

import pyte
import pytest
from msgspec.structs import replace

from sim.world import KEYMAP, World
from spitnet.games.racing.controls import TapPile
from spitnet.games.racing.rules import plays
from spitnet.games.registry import GAMES, plugin, words_in
from spitnet.player.intents import ForGame
from spitnet.player.router import InputRouter
from spitnet.protocol.requests import Wake
from spitnet.terminal import screens
from spitnet.terminal.painter import Painter
from tests.games.test_mudpig_controls import match_of
from tests.support import ENGLISH, Match, dealt, frame_of, text_of
from tests.terminal.test_screens import LONG_NAMES

SIZES = (80, 24), (120, 36), (160, 48), (200, 55), (80, 70), (250, 24), (115, 36), (119, 35), (154, 48)
GAMES_WITH = [
    ("spit", {"slap": True, "rounds": 2}),
    ("speed", {"handicap": "2.5:0"}),
    ("mudpig", {"players": 6, "mode": "full"}),
    ("mudpig", {"players": 5}),
    ("mudpig", {"players": 4, "mode": "full"}),
    ("spit", {}),
]


class Glass:
    """A terminal that remembers each cell's style, as a number that the painter sends as a colour."""

    def __init__(self, size):
        self.size, self.screen, self.styles, self.checked = size, pyte.Screen(*size), {}, {}
        self.painter = Painter(lambda style: f"\x1b[38;2;0;0;{self.number(style)}m", "utf-8")

    def number(self, style):
        return self.styles.setdefault(style, len(self.styles))

    def assert_shows(self, canvas):
        pyte.Stream(self.screen).feed(self.painter.changes(canvas))
        for y, row in enumerate(canvas.rows):
            if y not in self.screen.dirty and row == self.checked.get(y):
                continue
            self.checked[y] = row
            for x, (text, style) in enumerate(row):
                cell = self.screen.buffer[y][x]
                assert cell.data == text.replace("\xa0", " "), (x, y, text_of(canvas))
                assert cell.fg == f"{self.number(style):06x}" or (text, cell.fg) == (" ", "default"), (x, y)
        self.screen.dirty.clear()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("name", "options"), GAMES_WITH)
def test_every_frame_of_a_match_fits_and_is_what_the_terminal_shows(name, options, language, monkeypatch):
    monkeypatch.setattr("sim.world.NAMES", LONG_NAMES)
    game, look, rng = GAMES[name], replace(ENGLISH, words=words_in(language)), Random(name + language)
    opening = game.opening(options)
    world = World(game, opening, seed=2, own=[5], guests=[5] * (game.seats(opening) - 1))
    players = world.host.peer.players
    players.keymap, players.seats = KEYMAP, {}  # so that its seat is made again, with a screen
    world.endpoint.request(world.host.now(), Wake())
    router, seen, glass, window = InputRouter(world.host.peer, 1, None), set(), Glass((80, 24)), SIZES[0]

    def draw(machine):
        nonlocal glass, window
        if (model := router.view_model()) and model.room not in seen:
            seen.add(model.room)
            window = rng.choice(SIZES) if len(seen) % 8 == 0 else window
            size = window if screens.fills_window(model) else (80, 24)
            canvas = frame_of(router, world.host.now(), look, size)
            assert canvas.overflows == [], text_of(canvas)
            glass = glass if glass.size == size else Glass(size)
            if len(seen) < 120:  # pyte is slow
                glass.assert_shows(canvas)

    world.after_step = draw
    world.run(10**10, lambda: world.host.record)
    assert router.view_model().status.figures
    assert len(seen) > 50


@pytest.mark.parametrize("name", ["spit", "speed"])
def test_every_part_of_a_plays_frame_has_been_drawn_ahead(name):
    match = Match(GAMES[name].opening({}), game=GAMES[name], seed=1)
    match.wait(100)
    me, game = match.guest, plugin(name).screens
    ready, model = set(me.canvas().parts), me.router.view_model()
    for view in game.after_each_play(model.view, me.machine.now()):
        ready |= set(me.canvas(view=view).parts)
    play = plays(me.table, 1)[0]
    me.press(KEYMAP.row("left", 0)[play.pile])
    assert me.tops[play.to] == play.card
    assert set(me.canvas().parts) <= ready


@pytest.mark.parametrize("size", SIZES)
def test_a_click_on_a_card_means_that_card(size):
    canvas = Match(dealt("race")).host.canvas(size=size)
    rows = text_of(canvas).split("\n")
    y = max(y for y, row in enumerate(rows) if "Space" in row)
    for pile, key in enumerate("asdfg"):
        x = rows[y].index(f" {key} ") + 1
        assert canvas.meaning_at(x, y - 3) == ForGame(0, TapPile(pile, is_key=False))


@pytest.mark.parametrize("size", [(120, 36), (160, 48), (200, 55)])
def test_a_table_uses_most_of_a_larger_window(size):
    for match in Match(dealt("race")), match_of("R G Y R G", "Y Y", "G G"):
        rows = text_of(match.host.canvas(size=size)).split("\n")[1:-1]
        used = [y for y, row in enumerate(rows) if row]
        left = min(len(row) - len(row.lstrip()) for row in rows if row)
        assert max(map(len, rows)) - left > 0.7 * size[0]
        assert used[-1] - used[0] > 0.8 * size[1]
