"""A host's lobby on a machine whose networks are faked. No socket is opened."""

import socket
from types import SimpleNamespace

import pytest
import trio
import zxingcpp
from PIL import Image

from spitnet.app.console import Console
from spitnet.app.inviting import LOOK_EVERY_S, PATIENCE_S, Inviter
from spitnet.app.preferences import Preferences
from spitnet.app.session import Session
from spitnet.app.storage import Storage
from spitnet.games.spit.game import SPIT
from spitnet.transport import local_network
from tests.support import Match, dealt, host_for, text_of
from tests.terminal.screens import CAUSES, INVITATIONS
from tests.transport.adapters import plug_in

HOME, HOTSPOT, DOCKER = "wlan0 192.168.1.23/24", "wlan0 192.168.43.9/24", "docker0 172.17.0.1/16"


def endpoint(own, peer=None):
    """A listener, or with `peer` a connection."""
    names = {"getsockname": lambda: (own, 7748), "getpeername": lambda: (peer, 50000)}
    return SimpleNamespace(socket=SimpleNamespace(family=socket.AF_INET, **names))


class Lobby:
    def __init__(self, folder, bound):
        self._frames = []
        terminal = SimpleNamespace(size=lambda: (80, 24), show=lambda canvas, *_: self._frames.append(canvas))
        console = Console(Preferences({"lang": "en"}), terminal)
        self.session = Session(console, host_for(SPIT.opening({})), Storage(folder))
        self.inviter = Inviter(self.session, [endpoint(bound)], None, has_web=True)

    async def text(self, after_s=0):
        await trio.sleep(after_s + 0.1)
        self.session.step()
        assert self._frames[-1].overflows == []
        return text_of(self._frames[-1])

    def scanned(self):
        rows = self.session.invitation.qr
        picture = Image.new("L", (len(rows), len(rows)))
        picture.putdata([255 * (module == ".") for row in rows for module in row])
        return zxingcpp.read_barcode(picture.resize((len(rows) * 6,) * 2, Image.Resampling.NEAREST)).text


@pytest.fixture
def host(tmp_path, nursery, monkeypatch):
    async def at_once(work):
        """The clock would jump while a thread worked."""
        return work()

    async def host(*adapters, bound="0.0.0.0"):
        plug_in(monkeypatch, *adapters)
        lobby = Lobby(tmp_path, bound)
        await nursery.start(lobby.inviter.follow)
        await lobby.text()
        return lobby

    monkeypatch.setattr("trio.to_thread.run_sync", at_once)
    return host


async def test_the_lines_and_the_code_follow_the_machine_to_a_hotspot(host, autojump_clock, monkeypatch):
    lobby = await host(HOME, DOCKER)
    assert lobby.scanned() == "http://192.168.1.23:7748"
    lobby.session.router.press(0, "n")
    assert "join 172.17.0.1" in await lobby.text(3 * LOOK_EVERY_S)
    plug_in(monkeypatch)
    assert "no LAN address" in await lobby.text(LOOK_EVERY_S)
    plug_in(monkeypatch, HOTSPOT, DOCKER)
    assert "join 192.168.43.9" in await lobby.text(LOOK_EVERY_S)
    assert lobby.scanned() == "http://192.168.43.9:7748"


async def test_a_bound_address_is_withdrawn_while_the_machine_lacks_it(host, autojump_clock, monkeypatch):
    lobby = await host(HOME, bound="192.168.1.23")
    plug_in(monkeypatch, HOTSPOT)
    text = await lobby.text(2 * PATIENCE_S)
    assert "no longer 192.168.1.23" in text
    assert "http" not in text
    assert "Likely causes" not in text
    plug_in(monkeypatch, HOME)
    assert "http://192.168.1.23:7748" in await lobby.text(LOOK_EVERY_S)


async def test_the_causes_are_listed_until_another_machine_gets_through_on_this_network(
    host, autojump_clock, monkeypatch
):
    lobby = await host(HOME)
    lobby.inviter.note_caller(endpoint("192.168.1.23", peer="192.168.1.23"))
    assert "Likely causes" not in await lobby.text(PATIENCE_S - LOOK_EVERY_S)
    assert "firewall" in await lobby.text(LOOK_EVERY_S)
    lobby.inviter.note_caller(endpoint("192.168.1.23", peer="192.168.1.40"))
    assert "Likely causes" not in await lobby.text(LOOK_EVERY_S)
    plug_in(monkeypatch, HOTSPOT)
    assert "Likely causes" not in await lobby.text(PATIENCE_S - LOOK_EVERY_S)
    assert "Likely causes" in await lobby.text(2 * LOOK_EVERY_S)


@pytest.mark.parametrize("platform", ["darwin", "linux"])
@pytest.mark.parametrize("adapters", [[HOME], [HOME, DOCKER]], ids=len)
async def test_only_causes_that_could_be_true_are_listed(
    host, autojump_clock, monkeypatch, platform, adapters
):
    monkeypatch.setattr(local_network, "sys", SimpleNamespace(platform=platform))
    text = await (await host(*adapters)).text(PATIENCE_S)
    assert ("Local Network" in text, "wrong address" in text) == (platform == "darwin", len(adapters) > 1)


async def test_a_table_that_is_kept_to_loopback_blames_no_network(host, autojump_clock):
    text = await (await host(HOME, bound="127.0.0.1")).text(2 * PATIENCE_S)
    assert "join 127.0.0.1" in text
    assert "Likely causes" not in text


def test_a_guest_or_a_table_with_no_free_seat_ends_the_wondering():
    for match in Match(dealt("race"), start=False), Match(dealt("race"), guests=0, bots=[1], start=False):
        text = text_of(match.host.canvas(invitations=INVITATIONS, likely_causes=CAUSES))
        assert "Scan to play" in text
        assert "Likely causes" not in text
