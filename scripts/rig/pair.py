"""Two real processes that play a match by themselves."""

import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Final

from rig.window import SPITNET, environment
from spitnet.games.registry import GAMES
from spitnet.store import records

PATIENCE_S: Final = 150


class Pair:
    """A headless host and guest. Each writes a record, and at the end the two must be the same."""

    def __init__(self, speed: int, host_prefix: Sequence[str] = (), guest_prefix: Sequence[str] = ()) -> None:
        self.running = ExitStack()
        self._home = Path(self.running.enter_context(tempfile.TemporaryDirectory()))
        self._speed = speed
        self.commands = {"host": [*host_prefix, SPITNET], "guest": [*guest_prefix, SPITNET]}
        self.processes: dict[str, subprocess.Popen[str]] = {}

    def record(self, who: str) -> Path:
        return self._home / f"{who}.spitnet"

    def start(self, who: str, *arguments: str) -> None:
        play = "--headless", "--bot", "4", "--speed", str(self._speed), "--record", str(self.record(who))
        command = [*self.commands[who], *arguments, *play]
        process = subprocess.Popen(
            command, env=environment(self._home / who), stdout=subprocess.PIPE, text=True
        )
        self.processes[who] = self.running.enter_context(process)
        self.running.callback(process.kill)

    def host(self, *arguments: str) -> int:
        self.start("host", *arguments)
        assert self.processes["host"].stdout is not None
        return int(self.processes["host"].stdout.readline().split()[-1])

    def kill(self, who: str) -> None:
        self.processes[who].kill()
        self.processes[who].wait()

    def play_for(self, more_bytes: int) -> bytes | None:
        """Waits for the record to grow, and returns it; or None if the match ends first."""
        path, give_up_at = self.record("host"), time.monotonic() + PATIENCE_S
        wanted = more_bytes + (path.stat().st_size if path.exists() else 0)
        while self.processes["host"].poll() is None and time.monotonic() < give_up_at:
            if path.exists() and path.stat().st_size >= wanted:
                record = records.load(path, GAMES)
                return record.data if record.winner is None else None
            time.sleep(0.005)
        return None

    def ends_well(self, so_far: bytes = b"") -> bool:
        outputs = [process.communicate(timeout=PATIENCE_S)[0] for process in self.processes.values()]
        if any(process.returncode for process in self.processes.values()):
            return False
        mine, theirs = (records.load(self.record(who), GAMES) for who in self.processes)
        is_agreed = len({output.splitlines()[-1] for output in outputs}) == 1
        return (
            is_agreed
            and mine.winner is not None
            and mine.data == theirs.data
            and mine.data.startswith(so_far)
        )
