"""Picks real key presses out of what a terminal sends. Pure.

Every letter may be a move, so whatever is not certainly a key press must be dropped whole:
unknown escape sequences, late answers to queries, stray bytes and pasted text. blessed's own
`inkey` hands the tail of an unknown sequence on as ordinary keys.
"""

import re
from typing import Final

from msgspec import Struct

from spitnet.player.keymap import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP

# More characters than this in one read are a paste: two players can't type so fast.
MOST_KEYS_AT_ONCE: Final = 6
MAX_PASTE_CHARS: Final = 300

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_TOKEN: Final = re.compile(
    r"""
      \x1b\[<(?P<button>\d{1,3});(?P<x>\d{1,4});(?P<y>\d{1,4})M
    | \x1b[\[O](?P<arrow>[ABCD])
    | \x1b\[M[\s\S]{0,3}                            # an old-style mouse report
    | \x1b\[\[.                                     # a function key of the Linux console
    | (?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]?             # any other control sequence
    | \x1b[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)?      # a control string
    | \x1b[NO].? | \x1b[ -/]*[^\x1b]                # keypad keys; Alt and a key
    | (?P<char>[\s\S])
    """,
    re.VERBOSE,
)
_UNFINISHED: Final = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|[NO]|[\]PX^_][^\x07\x1b]*\x1b?)?\Z")
_NAMES: Final = {"\x1b": ESCAPE, "\r": ENTER, "\n": ENTER, "\x7f": BACKSPACE, "\b": BACKSPACE}
_ARROWS: Final = {"A": UP, "B": DOWN, "C": RIGHT, "D": LEFT}
_WHEEL: Final = {"64": UP, "65": DOWN}


class Click(Struct, frozen=True):
    x: int
    y: int


class Paste(Struct, frozen=True):
    text: str


class Suspend(Struct, frozen=True):
    is_typed: bool = True  # Ctrl-Z, as against a signal to this process alone


Input = str | Click | Paste | Suspend


def is_unfinished(text: str) -> bool:
    """Whether it ends in what may be the first part of a sequence, and is worth a moment's wait."""
    return bool(_UNFINISHED.search(text))


class KeyDecoder:
    def __init__(self) -> None:
        self._pasted: str | None = None
        self._cut_short = ""

    def give_up(self) -> None:
        """The terminal has been quiet for a while, so whatever was left open will not be closed."""
        self._pasted, self._cut_short = None, ""

    def decode(self, text: str) -> list[Input]:
        text, self._cut_short = self._cut_short + text, ""
        in_paste = self._pasted is not None or _PASTE_START in text
        if (tail := _UNFINISHED.search(text)) and (in_paste or tail[0] != "\x1b"):  # a lone Esc is a key
            text, self._cut_short = text[: tail.start()], tail[0][:MAX_PASTE_CHARS]
        inputs: list[Input] = []
        while text:
            if self._pasted is None:
                typed, started, text = text.partition(_PASTE_START)
                inputs += _typed(typed)
                self._pasted = "" if started else None
            else:
                pasted, ended, text = text.partition(_PASTE_END)
                self._pasted = (self._pasted + pasted)[:MAX_PASTE_CHARS]
                if ended:
                    inputs.append(Paste(self._pasted))
                    self._pasted = None
        return inputs


def _typed(text: str) -> list[Input]:
    inputs: list[Input] = []
    chars = ""
    for token in _TOKEN.finditer(text):
        if char := token["char"]:
            chars += char
            if char == "\x1a":
                inputs.append(Suspend())
            elif char in _NAMES or (char != "\ufffd" and (char.isprintable() or char == "\u3000")):
                inputs.append(_NAMES.get(char, char))
        elif token["arrow"]:
            inputs.append(_ARROWS[token["arrow"]])
        elif token["button"] == "0":
            inputs.append(Click(int(token["x"]) - 1, int(token["y"]) - 1))
        elif token["button"] in _WHEEL:
            inputs.append(_WHEEL[token["button"]])
    return [Paste(chars[:MAX_PASTE_CHARS])] if len(chars.strip("\x7f")) > MOST_KEYS_AT_ONCE else inputs
