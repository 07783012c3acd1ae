"""Which key does what: the presets, and a player's own changes to them."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Final, NamedTuple, Self

from spitnet.text.problem import WrongInput

# Any other key is the character that it types.
ESCAPE, ENTER, SPACE, BACKSPACE = "esc", "enter", "space", "backspace"
LEFT, RIGHT, UP, DOWN = "left", "right", "up", "down"
HELP: Final = "?"

# Pile keys in rows of five. "left" and "right" name the centre pile that a key tries first.
ROWS: Final = ("left", "right", "merge", "p2_left", "p2_right")
SLOTS: Final = (*(f"{row}{pile}" for row in ROWS for pile in range(1, 6)), "ready", "p2_ready")

# The same places on each keyboard. AZERTY's player 2 sits one key to the left, as ^ is a dead key.
PRESETS: Final = {
    "qwerty": "asdfg qwert zxcvb jkl;' uiop[",
    "azerty": "qsdfg azert wxcvb hjklm yuiop",
    "qwertz": "asdfg qwert yxcvb jklöä uiopü",
    "dvorak": "aoeui ',.py ;qjkx htns- gcrl/",
}

# What a Chinese input method types for the punctuation keys, beyond the full-width forms.
_PUNCTUATION: Final = str.maketrans("‘’【「。、", "''[[./")


# The letters of a Russian or Ukrainian keyboard, each with the one in its place on an American keyboard.
_CYRILLIC: Final = dict(
    zip("йцукенгшщзхъїфыівапролджэєячсмитьбю", "qwertyuiop[]]assdfghjkl;''zxcvbnm,.", strict=True)
)


class ExactKey(str):
    """A key from a terminal that says more than what it types."""

    place: str  # the same key on an American keyboard
    is_repeat: bool

    def __new__(cls, text: str, place: str, is_repeat: bool) -> Self:
        key = super().__new__(cls, text)
        key.place, key.is_repeat = place, is_repeat
        return key


@lru_cache(maxsize=256)
def fold(key: str) -> str:
    """Caps Lock and full-width input make no difference."""
    key = unicodedata.normalize("NFKC", key).translate(_PUNCTUATION).lower()
    return SPACE if key == " " else key


class Binding(NamedTuple):
    player: int
    row: str  # "left", "right", "merge" or "ready"
    pile: int = 0


class Keymap:
    def __init__(self, preset: str = "qwerty", changes: Mapping[str, str] | None = None) -> None:
        keys = [*PRESETS[preset].replace(" ", ""), SPACE, ENTER]
        self.keys = dict(zip(SLOTS, keys, strict=True))
        for slot, key in (changes or {}).items():
            if slot not in SLOTS:
                raise WrongInput("keys.no_slot", slot=slot)
            if not is_bindable(fold(key)):
                raise WrongInput("keys.not_a_key", slot=slot, key=key)
            self.keys[slot] = fold(key)

        slots: dict[str, str] = {}
        for slot, key in self.keys.items():
            if slots.setdefault(key, slot) != slot:
                raise WrongInput("keys.clash", slot=slot, other=slots[key], key=key)
        self.bindings = {key: _binding(slot) for key, slot in slots.items()}
        # Alone at a keyboard, digits stand for the first row too.
        self.solo_bindings = {str(pile + 1): Binding(0, "left", pile) for pile in range(5)} | self.bindings

    def meant(self, typed: str) -> str:
        """The key, or for one of another alphabet, the key in its place if that is known."""
        if (key := fold(typed)).isascii() or key in self.bindings:
            return key
        return (
            typed.place
            if isinstance(typed, ExactKey) and typed.place.isascii() and typed.place
            else _CYRILLIC.get(key, key)
        )

    def row(self, row: str, player: int = 0) -> list[str]:
        return [self.keys[f"{_prefix(player)}{row}{pile}"] for pile in range(1, 6)]

    def ready(self, player: int = 0) -> str:
        return self.keys[f"{_prefix(player)}ready"]


def is_bindable(key: str) -> bool:
    return key in (SPACE, ENTER) or (len(key) == 1 and key.isprintable() and key != HELP)


def _prefix(player: int) -> str:
    return "p2_" if player else ""


def _binding(slot: str) -> Binding:
    player, name = int(slot.startswith("p2_")), slot.removeprefix("p2_")
    return Binding(player, name) if name == "ready" else Binding(player, name[:-1], int(name[-1]) - 1)
