"""Which way of pairing people a gathering uses."""

from spitnet.host import arena, line
from spitnet.host.gathering import Gathering
from spitnet.host.table import Policy


def policy_of(gathering: Gathering) -> Policy:
    return arena if gathering.party else line
