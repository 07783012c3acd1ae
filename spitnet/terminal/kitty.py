"""The kitty keyboard protocol, which reports exactly a key's repeats, its place, and Esc.

A report is `CSI code:shifted:base ; modifiers:event ; text u`, where all but the code may be missing.
An arrow has its letter in place of the `u`, as it does without the protocol.
"""

from typing import Final

from spitnet.player.keymap import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP, ExactKey
from spitnet.text.names import printable

# All five enhancements: letter keys report their repeats only if every key is a sequence.
PUSH: Final = "\x1b[>31u"
POP: Final = "\x1b[<u"

_SHIFT, _CTRL, _LOCKS = 1, 4, 64 | 128
_REPEAT, _RELEASE = 2, 3
_ARROWS: Final = {"A": UP, "B": DOWN, "C": RIGHT, "D": LEFT}
_KEYPAD: Final = {57414: ENTER, 57417: LEFT, 57418: RIGHT, 57419: UP, 57420: DOWN}
_NAMES: Final = {27: ESCAPE, 13: ENTER, 127: BACKSPACE, **_KEYPAD}
_WITH_CTRL: Final = {"c": "\x03", "z": "\x1a"}  # the terminal no longer makes these into signals


def keys(report: str) -> list[str]:
    """For what follows the CSI. An input method can send several characters in one report."""
    fields = [
        [int(number or 0) for number in field.split(":")] + [0, 0] for field in f"{report[:-1]};;".split(";")
    ]
    (code, shifted, base, *_), (modifiers, event, *_), text, *_ = fields
    held, place = max(0, modifiers - 1) & ~_LOCKS, _char(base or code)
    if event == _RELEASE:
        return []
    if name := _NAMES.get(code) if report[-1] == "u" else _ARROWS[report[-1]]:
        is_idle_repeat = event == _REPEAT and name in (ESCAPE, ENTER)  # it would run through the menus
        return [] if held or is_idle_repeat else [ExactKey(name, name, event == _REPEAT)]
    if held == _CTRL:
        control = _WITH_CTRL.get(_char(code) if code < 128 else place)
        return [control] if control else []
    typed = "".join(map(_char, text))
    if not typed and held in (0, _SHIFT):
        typed = _char(shifted if held and shifted else code)
    return [ExactKey(char, place, event == _REPEAT) for char in typed]


def _char(code: int) -> str:
    """Nothing for Shift and the like, whose codes are in the private use area."""
    return "" if code > 0x10FFFF or 0xE000 <= code <= 0xF8FF else printable(chr(code))
