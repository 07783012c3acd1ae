"""Addresses, as people type them."""

import ipaddress
import re
import unicodedata
from typing import Final, NamedTuple

from spitnet.text.choices import DEFAULT_PORT
from spitnet.text.names import clean_code
from spitnet.text.problem import WrongInput

_HOST_AND_PORT: Final = r"(?:\[(?P<bracketed>[^\]]+)\]|(?P<plain>[^:\[\]]+))(?::(?P<port>[0-9]{1,5}))?"
_LINK: Final = r"(?i)(?:https?://)?(?P<address>[^/?#]+)(?:/\?.*|/)?"
_WITH_CODE: Final = r"(?P<address>[^#]+?)(?:#|\s+--code[\s=])(?P<code>.*)"
_NAME: Final = r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?"
_ENDS_IN_A_NUMBER: Final = r"(?i)(?:^|\.)(?:\d+|0x[\da-f]+)\.?$"
MAX_ADDRESS_CHARS: Final = 260


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    code: str | None = None  # of a private table

    def __str__(self) -> str:
        """The shortest way to type it."""
        if self.port == DEFAULT_PORT:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def link(self) -> str:
        """For a browser."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.port}" + (f"/#{self.code}" if self.code else "")

    @property
    def arguments(self) -> str:
        """For `spitnet join`."""
        return f"{self} --code {self.code}" if self.code else str(self)


def parse_address(typed: str) -> Address:
    # A Chinese input method types full-width digits, colons and dots.
    text = unicodedata.normalize("NFKC", typed[:MAX_ADDRESS_CHARS]).replace("。", ".").strip()
    if with_code := re.fullmatch(_WITH_CODE, text):
        return parse_address(with_code["address"])._replace(code=clean_code(with_code["code"]) or None)
    if link := re.fullmatch(_LINK, text):
        text = link["address"]
    if _is_ip(text):
        return Address(text)
    if parts := re.fullmatch(_HOST_AND_PORT, text):
        host, port = parts["bracketed"] or parts["plain"], int(parts["port"] or DEFAULT_PORT)
        # The resolver would read 192.168.1 as 192.168.0.1, and call a stranger.
        is_name = parts["plain"] and re.fullmatch(_NAME, host) and not re.search(_ENDS_IN_A_NUMBER, host)
        if (is_name or _is_ip(host)) and 0 < port < 65536:
            return Address(host, port)
    raise WrongInput("address.mistyped", address=typed[:60])


def _is_ip(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return text.isprintable() and " " not in text
