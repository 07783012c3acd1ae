"""Text from peers and files stays text: nothing in it may steer a terminal."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from typing import Final

MAX_NAME_CHARS: Final = 24
# For a guest who gives no name.
NAMELESS: Final = "Guest"

# Controls, direction overrides, lone surrogates and line breaks.
_UNSAFE_CATEGORIES: Final = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# Persian, Indic scripts and emoji are spelt with joiners, and the flags of Wales and Scotland with tags.
_SPELLING: Final = frozenset(["\u200c", "\u200d", "\u180e", *map(chr, range(0xE0020, 0xE0080))])
# After plain ASCII they spell nothing, and would only let two names look alike.
_IDLE: Final = re.compile(r"(?<![^\0-\x7f])[\u200c\u200d\u180e\U000e0020-\U000e007f]+")
# Spaces, joiners and marks show nothing by themselves, and nor do these few letters and symbols.
_UNSEEN_CATEGORIES: Final = frozenset({"Zs", "Cf", "Mn", "Me"})
_BLANKS: Final = "\u115f\u1160\u3164\uffa0\u2800\U0001d159\U00013441\U00013442"


def printable(text: str) -> str:
    return "".join(
        char for char in text if char in _SPELLING or unicodedata.category(char) not in _UNSAFE_CATEGORIES
    )


@lru_cache(maxsize=512)
def clean_name(name: str) -> str:
    """A printable name of bounded length, which is empty if nothing in it would show."""
    spaced = " ".join(name[: 4 * MAX_NAME_CHARS].split())
    cleaned = unicodedata.normalize("NFC", _IDLE.sub("", printable(spaced)))[:MAX_NAME_CHARS].strip()
    is_visible = any(
        unicodedata.category(char) not in _UNSEEN_CATEGORIES and char not in _BLANKS for char in cleaned
    )
    return cleaned if is_visible else ""


def is_same_name(seated: str, asked: str) -> bool:
    """Whether somebody who asked for one name could have been seated under the other."""
    asked = clean_name(asked)
    number = seated.rpartition(" ")[2]
    return seated == asked or (number.isdecimal() and seated == _numbered(asked, int(number)))


def _numbered(name: str, number: int) -> str:
    return f"{name[: MAX_NAME_CHARS - 1 - len(str(number))].rstrip()} {number}"


def unique_name(name: str, taken: Collection[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = _numbered(name, number)
    return candidate


def clean_code(typed: str) -> str:
    """A private table's code, however it was typed: in any case, spaced out, or full-width."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()[:MAX_NAME_CHARS]
