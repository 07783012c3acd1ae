"""Room for a crowd's sockets: macOS allows a process 256 open files unless it asks for more."""

import sys
from contextlib import suppress
from typing import Final

# The connections that may wait to be identified, two for each of a hundred phones, and as many to spare.
WANTED: Final = 2048


def raise_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
