"""Text from peers and files stays text: nothing in it may steer a terminal."""

import unicodedata
from collections.abc import Collection
from functools import lru_cache
from typing import Final

MAX_NAME_CHARS: Final = 24

# Controls, direction overrides, lone surrogates and line breaks.
_UNSAFE_CATEGORIES: Final = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def printable(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char) not in _UNSAFE_CATEGORIES)


@lru_cache(maxsize=64)
def clean_name(name: str) -> str:
    """A printable name of bounded length, which may be empty."""
    spaced = " ".join(name[: 4 * MAX_NAME_CHARS].split())
    return unicodedata.normalize("NFC", printable(spaced))[:MAX_NAME_CHARS].strip()


def unique_name(name: str, taken: Collection[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name[: MAX_NAME_CHARS - 2].rstrip()} {number}"
    return candidate
