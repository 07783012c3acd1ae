import pytest

from spitnet.text.problem import WrongInput
from spitnet.transport.address import Address, parse_address


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.5", "192.168.1.5", 7748),
        (" ann-pc.local ", "ann-pc.local", 7748),
        ("name:9000", "name", 9000),
        ("::1", "::1", 7748),
        ("[::1]:9000", "::1", 9000),
        ("fe80::1%eth0", "fe80::1%eth0", 7748),
        ("１９２。１６８。１。５：９０", "192.168.1.5", 90),
    ],
)
def test_addresses(typed, host, port):
    assert parse_address(typed) == parse_address(str(Address(host, port))) == Address(host, port)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "192.168.1",
        "192.168.1.256",
        "192,168,1,5",
        "7748",
        "0x7f",
        "name:",
        "name:x",
        "name:0",
        "a:70000",
        "[a]",
        "a b",
        "ftp://a",
        "http://a/b",
        "http://",
    ],
)
def test_a_mistyped_address_is_never_dialled(typed):
    with pytest.raises(WrongInput):
        parse_address(typed)


@pytest.mark.parametrize("address", [Address("192.168.1.5"), Address("::1", 9000), Address("pi.local", 80)])
@pytest.mark.parametrize("ending", ["", "/", "/?lang=zh"])
def test_a_link_is_an_address_too(address, ending):
    assert parse_address(address.link + ending) == address
