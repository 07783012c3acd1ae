"""Typing as an input method does: whole words at once, with its window at the cursor."""

import pytest

from tests.support import DOWN

UP = "\x1b[A"


def has_kitty_keys(window):
    return window.output.count(b"\x1b[>31u") - window.output.count(b"\x1b[<u")


def is_typing(window):
    screen = window.screen
    is_at_caret = screen.buffer[screen.cursor.y][screen.cursor.x].data == "_"
    return is_at_caret and not screen.cursor.hidden and has_kitty_keys(window) == 0


def is_playing(window):
    return window.screen.cursor.hidden and has_kitty_keys(window) == 1


def renaming(programs):
    window = programs.window("hotseat", "--names", "Ann,Bo", size=(100, 30))
    window.wait_for("press Space")
    window.type("m", UP, "\r")
    window.wait_for("Rename Bo: _")
    return window


@pytest.mark.parametrize(
    ("sent", "name"),
    [("小明", "小明"), ("小猪佩奇和她的朋友", "小猪佩奇和她的朋友"), ("\x1b[200~Zoë\x1b[201~", "Zoë")],
    ids=["a word", "a phrase", "a paste"],
)
def test_the_table_menu_takes_a_name_at_the_cursor_without_the_kitty_protocol(programs, sent, name):
    window = renaming(programs)
    window.send(sent)
    window.wait_for(f"Rename Bo: {name}_")
    window.wait_until(lambda: is_typing(window))
    window.type("\r")
    window.wait_for(f"Rename {name}")
    window.wait_until(lambda: is_playing(window))


def test_the_caret_of_a_long_name_in_the_settings_stays_in_sight(programs):
    window = programs.window()
    window.wait_for("Settings")
    while "▸ Settings" not in window.text:
        window.type(DOWN)
    window.type("\r", "\r", "欧阳" * 20 + "明")
    window.wait_for("Name: [欧阳]+明_")
    window.wait_until(lambda: is_typing(window))
    window.type("\x1b")
    window.wait_until(lambda: is_playing(window))


def test_a_field_is_open_again_after_ctrl_z_and_quitting_from_it_pops_nothing_of_the_shells(programs):
    window = renaming(programs)
    window.type("\x1a")
    window.wait_until(lambda: window.output.count(b"\x1b[?1049h") == 2 and is_typing(window))
    window.send("\x03")
    assert window.wait_for_exit() == 130
    window.wait_until(lambda: window.output.count(b"\x1b[?1049l") == 2)
    assert (has_kitty_keys(window), window.screen.cursor.hidden) == (0, False)
