"""What the system says of the player's language, and of what their terminal can show."""

import locale
import os
import sys
from collections.abc import Mapping


def environment() -> Mapping[str, str]:
    """Windows keeps its language elsewhere, so there it is added as LANG."""
    if sys.platform == "win32":
        import ctypes

        language = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return {"LANG": locale.windows_locale.get(language, ""), **os.environ}
    return os.environ


def output_encoding() -> str:
    """What the terminal can show. Python speaks UTF-8 even under an ASCII locale, so ask the locale."""
    if sys.platform != "win32" and sys.stdout.encoding == "utf-8":
        is_coerced = sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX")
        return "ascii" if is_coerced and not os.environ.get("LC_ALL") else locale.getencoding()
    return sys.stdout.encoding
