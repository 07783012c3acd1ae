"""One HTTP request on a connection, and its response."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Final
from urllib.parse import parse_qs, urlsplit

import h11
import trio

MAX_REQUEST_BYTES: Final = 16_384


class Exchange:
    def __init__(self, stream: trio.SocketStream) -> None:
        self.stream = stream
        self.raw = self.body = b""  # all that has been read, and the request's body
        self.method = self.target = ""
        self._headers: dict[str, str] = {}
        self._http = h11.Connection(h11.SERVER)

    async def read(self) -> bool:
        """Whether a whole request came, within the limit. Raises ValueError if it is malformed."""
        while True:
            try:
                event = self._http.next_event()
            except h11.RemoteProtocolError:
                raise ValueError from None
            if isinstance(event, h11.Request):
                self.method, self.target = event.method.decode(), event.target.decode()
                self._headers = {name.decode(): value.decode("latin-1") for name, value in event.headers}
            elif isinstance(event, h11.Data):
                self.body += event.data
            elif event is h11.NEED_DATA and len(self.raw) < MAX_REQUEST_BYTES:
                self.raw += (data := await self.stream.receive_some(MAX_REQUEST_BYTES - len(self.raw)))
                self._http.receive_data(data)
            else:
                return isinstance(event, h11.EndOfMessage)

    def header(self, name: str) -> str:
        return self._headers.get(name, "")

    @property
    def path(self) -> str:
        return urlsplit(self.target).path

    def query(self, name: str) -> str:
        return parse_qs(urlsplit(self.target).query).get(name, [""])[0]

    def head(self, status: HTTPStatus, headers: Mapping[str, str]) -> bytes:
        """With no length, the body is chunked."""
        headers = {
            "Connection": "close",
            "Cache-Control": "no-cache",
            "X-Content-Type-Options": "nosniff",
            **headers,
        }
        return self._http.send(
            h11.Response(status_code=status, reason=status.phrase, headers=[*headers.items()])
        )

    def chunk(self, data: bytes) -> bytes:
        return self._http.send(h11.Data(data))

    def end(self) -> bytes:
        return self._http.send(h11.EndOfMessage())

    async def respond(
        self, status: HTTPStatus, body: bytes, content_type: str, headers: Mapping[str, str] = {}
    ) -> None:
        sized = {
            "Content-Type": f"{content_type}; charset=utf-8",
            "Content-Length": str(len(body)),
            **headers,
        }
        await self.stream.send_all(self.head(status, sized) + body)

    async def refuse(self, status: HTTPStatus, why: str = "") -> None:
        await self.respond(status, f"{why or status.phrase}\n".encode(), "text/plain")
