"""Names that flags and settings offer. They are apart from what they name, so that `--help` is quick."""

from typing import Final

LANGUAGES: Final = ("en", "zh")
THEME_NAMES: Final = ("default", "contrast", "mono")
DEFAULT_PORT: Final = 7748
PARTY_MINUTES: Final = 10
