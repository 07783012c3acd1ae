"""Which way of pairing people a gathering uses."""

from spitnet.host import line
from spitnet.host.gathering import Gathering
from spitnet.host.table import Policy


def policy_of(gathering: Gathering) -> Policy:
    if gathering.party:
        from spitnet.host import arena  # a table starts without it

        return arena
    return line
