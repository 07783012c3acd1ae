"""macOS's Local Network permission, which from macOS 15 any terminal but Apple's needs."""

import errno
import sys


def is_needed() -> bool:
    return sys.platform == "darwin"


def may_be_denied(error: BaseException) -> bool:
    """A refusal has no error of its own: it looks like a host with no route to it."""
    return is_needed() and isinstance(error, OSError) and error.errno == errno.EHOSTUNREACH
