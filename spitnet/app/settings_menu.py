"""The settings pages. Each change is saved as it is made."""

from typing import Any

from spitnet.app.console import Console
from spitnet.app.prompts import edited, is_enter, pick
from spitnet.host.setups import cycled
from spitnet.player.keymap import ESCAPE, SLOTS, Keymap, fold, is_bindable
from spitnet.store import files, progress
from spitnet.store.files import settings_file
from spitnet.store.settings import CHOICES
from spitnet.terminal.canvas import fit
from spitnet.terminal.menus import Line, MenuPage
from spitnet.text.problem import Problem
from spitnet.text.words import Words


def _line(words: Words, key: str, value: Any) -> Line:
    if isinstance(value, bool):
        shown = words("value.on" if value else "value.off")
    else:
        shown = words(f"value.{value}") if key in ("lang", "theme") else str(value).upper()
    return Line(key, words(f"setting.{key}"), shown, words(f"setting.{key}.note"), is_setting=True)


def _change(console: Console, page: MenuPage, key: str, value: Any) -> None:
    if key == "level":  # or else Solo would go on offering the one that it remembers
        progress.update(files.data_folder(), solo_level=None)
    try:
        console.preferences.change(key, value)
    except Problem as problem:
        page.alert = console.preferences.look.words.explain(problem)
    console.adopt_settings()


async def settings_menu(console: Console) -> None:
    preferences, page = console.preferences, MenuPage("", [])
    while True:
        words, settings = preferences.look.words, preferences.settings
        page.title = words("home.settings")
        where = words("settings.where", file=fit(str(settings_file()), 100))
        page.lines = [
            Line("name", words("setting.name"), fit(preferences.name, 24), where),
            *(_line(words, key, getattr(settings, key)) for key in CHOICES),
            Line("rebind", words("setting.rebind"), note=words("setting.rebind.note")),
        ]
        if not (step := await pick(console, page)):
            return
        match key := page.line.name:
            case "name":
                await _rename(console, page)
            case "rebind":
                await _rebind(console)
            case _:
                _change(console, page, key, cycled(CHOICES[key], getattr(settings, key), step))


async def _rename(console: Console, page: MenuPage) -> None:
    words, name = console.preferences.look.words, console.preferences.name
    label = words("menu.field", label=words("setting.name"))
    while True:
        page.lines[page.selected] = Line("name", label, note=words("setting.name.note"), typed=name)
        what = await console.next_input(page.draw)
        name = edited(name, what)
        if is_enter(what):
            _change(console, page, "name", name.strip())
        if is_enter(what) or what == ESCAPE:
            return


async def _rebind(console: Console) -> None:
    preferences = console.preferences
    words = preferences.look.words
    page = MenuPage(words("setting.rebind"), [])
    while True:
        keys = preferences.look.keymap.keys
        page.lines = [Line(slot, _slot_label(words, slot), words.key_name(keys[slot])) for slot in SLOTS]
        page.lines.append(Line("reset", words("rebind.reset")))
        if not await pick(console, page):
            return
        if (slot := page.line.name) == "reset":
            _change(console, page, "rebind", {})
            continue
        page.alert = words("rebind.press")
        while not isinstance(typed := await console.next_input(page.draw), str):
            pass
        key = fold(typed)
        page.alert = ""
        if is_bindable(key):
            # A key that is in use swaps places, so that nothing is left without one.
            wanted = {other: keys[slot] if bound == key else bound for other, bound in keys.items()}
            wanted[slot] = key
            preset = Keymap(preferences.settings.keys).keys
            _change(
                console, page, "rebind", {slot: key for slot, key in wanted.items() if key != preset[slot]}
            )


def _slot_label(words: Words, slot: str) -> str:
    name = slot.removeprefix("p2_")
    label = words("slot.ready") if name == "ready" else words(f"slot.{name[:-1]}", pile=name[-1])
    return words("slot.second", slot=label) if name != slot else label
