"""Two machines on a network of their own: Linux network namespaces, which reach nothing else."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Final

HOST_ADDRESS: Final = "10.77.0.1"
GUEST_ADDRESS: Final = "10.77.0.2"


class Machine:
    def __init__(self, name: str) -> None:
        self.name = name
        self.prefix = ["ip", "netns", "exec", name]

    def ip(self, command: str) -> None:
        subprocess.run(["ip", "-n", self.name, *command.split()], check=True)


@contextmanager
def private_lan(cables: int = 1) -> Iterator[tuple[Machine, Machine]]:
    host, guest = (Machine(f"spitnet-{os.getpid()}-{role}") for role in ("host", "guest"))
    with ExitStack() as made:
        for machine in host, guest:
            subprocess.run(["ip", "netns", "add", machine.name], check=True)
            made.callback(subprocess.run, ["ip", "netns", "delete", machine.name])
            machine.ip("link set lo up")
        for cable in range(cables):
            host.ip(f"link add eth{cable} type veth peer name eth{cable} netns {guest.name}")
            for number, machine in enumerate((host, guest), start=1):
                machine.ip(f"address add 10.77.{cable}.{number}/24 brd + dev eth{cable}")
                machine.ip(f"link set eth{cable} up")
        yield host, guest
