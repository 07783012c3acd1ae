"""A match across a virtual cable that is pulled out. Linux only, as root, with iproute2."""

import time

from benchmarks.stage import scratch, verdict
from rig.lan import GUEST_ADDRESS, HOST_ADDRESS, private_lan
from rig.pair import Pair
from rig.window import SPITNET, Window, environment


def pulled_cable() -> bool:
    with private_lan() as (host, guest):
        pair = Pair(10, host.prefix, guest.prefix)
        with pair.running:
            pair.host("host")
            pair.start("guest", "join", HOST_ADDRESS)
            so_far = pair.play_for(3000)
            guest.ip("link set eth0 down")
            time.sleep(6)
            guest.ip(f"address del {GUEST_ADDRESS}/24 dev eth0")
            guest.ip("address add 10.77.0.9/24 dev eth0")
            guest.ip("link set eth0 up")
            return verdict(
                "down for 6 s, and back at a new address", so_far is not None and pair.ends_well(so_far)
            )


def discovery() -> bool:
    """Two networks join the same two machines, and the guest has a container bridge too."""
    with private_lan(cables=2) as (host, guest), scratch() as home:
        guest.ip("link add docker0 type bridge")
        guest.ip("address add 172.17.0.1/16 dev docker0")
        results = []
        for bind in [], ["--bind", HOST_ADDRESS]:
            with Window([*host.prefix, SPITNET, "host", *bind], environment(home)) as table:
                table.wait_for("spitnet join")
                with Window([*guest.prefix, SPITNET, "join"], environment(home)) as finder:
                    finder.wait_for("Ann +Spit")
                    found_ms = 1000 * (time.perf_counter() - finder.launched_at)
                    time.sleep(1.5)
                    listed = finder.text.count("seats free")
                    finder.type("\r")
                    table.wait_for("Ann 2 +from 10.77")
            line = f"{' '.join(['host', *bind])}: listed {listed} time, {found_ms:.0f} ms after launch"
            results.append(verdict(line, listed == 1 and found_ms < 1000))
    return all(results)
