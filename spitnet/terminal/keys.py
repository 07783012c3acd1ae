"""Picks real key presses out of the bytes that a terminal sends. Pure.

Every letter may be a move, so whatever is not certainly a key press must be dropped whole:
unknown escape sequences, late answers to queries, stray bytes and pasted text. blessed's own
`inkey` hands the tail of an unknown sequence on as ordinary keys.
"""

import codecs
import re
from typing import Final

from msgspec import Struct

from spitnet.player.keymap import BACKSPACE, DOWN, ENTER, ESCAPE, UP
from spitnet.terminal import kitty
from spitnet.text.names import printable

# An arrow key can arrive in pieces, so a lone Esc waits this long for the rest.
ESCAPE_DELAY_US: Final = 80_000
# After this much quiet, any other sequence that was left open will not be closed.
GIVE_UP_US: Final = 200_000
# Even once the Esc has acted, the rest of its sequence must not be taken for keys.
LATE_REST_US: Final = 1_000_000
# More characters than this in one read are a paste: two players can't type so fast.
MOST_KEYS_AT_ONCE: Final = 6
MAX_PASTE_BYTES: Final = 1200

_ESC, _PASTE_START, _PASTE_END = b"\x1b", b"\x1b[200~", b"\x1b[201~"
_TOKEN: Final = re.compile(
    rb"""
      \x1b\[<(?P<button>\d{1,3});(?P<x>\d{1,4});(?P<y>\d{1,4})M
    | \x1b\[M(?P<old_mouse>[\s\S]{3})
    | \x1b\[\d{1,4};(?P<column>\d{1,4})R
    | \x1b\[(?P<resize>48);[\d;]*t
    | \x1b\[(?P<kitty>[\d:;]{0,99}[uABCD]) | \x1bO(?P<arrow>[ABCD])
    | \x1b\[\[. | \x1b\[\d+\$                       # function keys of the Linux console, and of rxvt
    | \x1b+\[[0-?]*[ -/]*[@-~]?                     # any other control sequence
    | \x1b[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)?      # a control string
    | \x1b+[NO][\d;]*.?                             # keypad keys
    | \x1b[()*+].? | \x1b[\s\S]                     # a character set; Alt and a key
    | (?P<text>[^\x1b]+)
    """,
    re.VERBOSE,
)
_UNFINISHED: Final = re.compile(
    rb"\x1b+(?:\[M[\s\S]{0,2}|\[\[|\[(?!\d+\$)[0-?]*[ -/]*|[NO][\d;]*|[\]PX^_][^\x07\x1b]*\x1b?)?\Z"
)
_REST: Final = re.compile(rb"[\[O][ABCD]|\[[\d<]")
_NAMES: Final = {"\r": ENTER, "\n": ENTER, "\x7f": BACKSPACE, "\b": BACKSPACE}
_WHEEL: Final = {64: UP, 65: DOWN}


class Click(Struct, frozen=True):
    x: int
    y: int


class Paste(Struct, frozen=True):
    text: str


class Suspend(Struct, frozen=True):
    is_typed: bool = True  # Ctrl-Z, as against a signal to this process alone


class Signal(Struct, frozen=True):
    name: str


class CursorAt(Struct, frozen=True):
    """The answer to a query."""

    x: int


Input = str | Click | Paste | Suspend | Signal | CursorAt

_CONTROLS: Final[dict[str, Input]] = {"\x1a": Suspend(), "\x03": Signal("interrupt")}


class KeyDecoder:
    """Each input comes with the time that its first byte was read."""

    def __init__(self, encoding: str = "utf-8") -> None:
        self.has_kitty_keys = False
        self._encoding = encoding
        self._text = codecs.getincrementaldecoder(encoding)("ignore")
        self._pasted: bytes | None = None
        self._open = b""  # the start of a sequence
        self._read_at = self._rest_until = 0

    def deadline(self) -> int | None:
        """When `expire` will have something to do."""
        if self._pasted is None and self._open == _ESC:
            return self._read_at + ESCAPE_DELAY_US
        return self._read_at + GIVE_UP_US if self._open or self._pasted is not None else None

    @property
    def _is_whole(self) -> bool:
        """In some encodings, a letter can be the second byte of a character."""
        return not self._text.getstate()[0]

    def expire(self) -> list[tuple[int, Input]]:
        is_escape = self._pasted is None and self._open == _ESC
        self._pasted, self._open = None, b""
        self._rest_until = self._read_at + LATE_REST_US * is_escape
        return [(self._read_at, ESCAPE)] if is_escape else []

    def decode(self, now: int, data: bytes) -> list[tuple[int, Input]]:
        if len(data) == 1 and data.isalnum() and not self._open and self._pasted is None and self._is_whole:
            self._rest_until = 0
            return [(now, data.decode())]  # most keys, and the ones that are in a hurry
        is_rest, deadline, earlier = _REST.match(data), self.deadline(), []
        if self._open == _ESC and self._pasted is None and deadline and not is_rest:
            earlier = self.expire() if now >= deadline or data.startswith(_ESC) else []
        elif is_rest and now < self._rest_until:
            self._open = self._open or _ESC
        data, self._open, self._read_at, self._rest_until = self._open + data, b"", now, 0
        if tail := _UNFINISHED.search(data):
            data, self._open = data[: tail.start()], tail[0][:MAX_PASTE_BYTES]
        inputs = self._inputs(data)
        # A microsecond apart, so that the earlier byte wins a race.
        return earlier + list(enumerate(inputs, start=now - len(inputs) + 1))

    def _inputs(self, data: bytes) -> list[Input]:
        inputs: list[Input] = []
        while data:
            if self._pasted is None:
                typed, started, data = data.partition(_PASTE_START)
                inputs += self._typed(typed)
                self._pasted = b"" if started else None
            else:
                pasted, ended, data = data.partition(_PASTE_END)
                self._pasted = (self._pasted + pasted)[:MAX_PASTE_BYTES]
                if ended:
                    inputs.append(Paste(self._pasted.decode(self._encoding, "ignore")))
                    self._pasted = None
        return inputs

    def _typed(self, data: bytes) -> list[Input]:
        inputs: list[Input] = []
        chars = ""
        for token in _TOKEN.finditer(data):
            if token["text"]:
                chars += (text := self._text.decode(token["text"]))
                inputs += filter(None, map(_key, text))
            else:
                inputs += _sequence(token)
                self.has_kitty_keys |= bool(token["kitty"]) and token[0].endswith(b"u")
        return [Paste(chars[:MAX_PASTE_BYTES])] if len(chars.strip("\x7f")) > MOST_KEYS_AT_ONCE else inputs


def _key(char: str) -> Input | None:
    return _CONTROLS.get(char) or _NAMES.get(char) or printable(char)


def _sequence(token: re.Match[bytes]) -> list[Input]:
    if token["kitty"] or token["arrow"]:
        return [_CONTROLS.get(key, key) for key in kitty.keys((token["kitty"] or token["arrow"]).decode())]
    if token["column"]:
        return [CursorAt(int(token["column"]) - 1)]
    if token["resize"]:
        return [Signal("resize")]
    if token["old_mouse"]:
        button, x, y = (byte - 32 for byte in token["old_mouse"])
    elif token["button"]:
        button, x, y = map(int, token.group("button", "x", "y"))
    else:
        return []
    return [Click(x - 1, y - 1)] if button == 0 else [_WHEEL[button]] if button in _WHEEL else []
