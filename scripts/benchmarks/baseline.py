"""A throwaway checkout of the commit that the ratios are measured against."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from benchmarks.stage import scratch

BASELINE: Final = "b8a75f1"


@contextmanager
def baseline() -> Iterator[str]:
    """Gives its command. It runs on the checkout's own Python and libraries."""
    with scratch() as source:
        tree = subprocess.check_output(["git", "archive", BASELINE, "spitnet"], cwd=Path(__file__).parents[2])
        subprocess.run(["tar", "-x", "-C", source], input=tree, check=True)
        command = source / "run"
        command.write_text(f"#!{sys.executable}\nfrom spitnet.cli.main import main\nmain()\n")
        command.chmod(0o755)
        yield str(command)
