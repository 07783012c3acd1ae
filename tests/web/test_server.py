"""The table's port, to a browser and to everything that only looks like one."""

import gzip
import http.client
import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import spitnet
from spitnet.games.registry import words_in
from spitnet.transport.http import MAX_REQUEST_BYTES
from spitnet.transport.incoming import MOST_WAITING, REQUEST_S
from spitnet.web.server import STALE_PAGE
from tests.programs import Programs

HELLO = json.dumps({"kind": "hello", "magic": "spitnet", "versions": [2], "name": "Bo"})


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    with ExitStack() as running:
        host, port = Programs(tmp_path_factory.mktemp("host"), running).headless_host(
            "--name", "</script><b>"
        )
        assert [host.stdout.readline().strip() for _ in range(2)] == [
            f"spitnet join 127.0.0.1:{port}",
            f"http://127.0.0.1:{port}",
        ]
        yield port
        assert host.poll() is None
        host.kill()
        assert host.stderr.read() == ""


def exchange(port, request):
    answer = b""
    with socket.create_connection(("127.0.0.1", port), timeout=20) as link, suppress(ConnectionError):
        link.sendall(request)
        while data := link.recv(65536):
            answer += data
    return answer


def get(port, path="/", headers="Host: localhost\r\n"):
    head, _, body = exchange(port, f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode()).partition(b"\r\n\r\n")
    return int(head.split()[1]), head.decode(), body


def table_in(page):
    return json.loads(re.search(rb'type="application/json">(.*?)</script>', page)[1])


def websocket(port, origin=None, build=None):
    build = build or table_in(get(port)[2])["build"]
    return connect(
        f"ws://127.0.0.1:{port}/socket?build={build}", origin=origin or f"http://127.0.0.1:{port}", proxy=None
    )


def test_the_page_holds_the_table_as_text_and_needs_no_other_file(port):
    status, head, page = get(port)
    assert (status, table_in(page)["host"], b"<b>" in page) == (200, "</script><b>", False)
    assert re.search(r"script-src( 'sha256-[^']+'){2};", head)
    assert re.findall(rb'(?:href|src)="([^:"]+)', page) == [b"data"]
    assert gzip.decompress(get(port, headers="Host: [::1]:1\r\nAccept-Encoding: gzip\r\n")[2]) == page


@pytest.mark.parametrize(
    ("path", "accepted", "language"),
    [("/", "zh-TW,en", "zh"), ("/", "fr,zh", "en"), ("/?lang=en", "zh", "en")],
)
def test_the_language_is_the_browsers_unless_asked_for(port, path, accepted, language):
    assert (
        table_in(get(port, path, f"Host: localhost\r\nAccept-Language: {accepted}\r\n")[2])["language"]
        == language
    )


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/web/server.py", "Host: localhost\r\n", 404),
        ("/web/page/../../../pyproject.toml", "Host: localhost\r\n", 404),
        ("//[", "Host: localhost\r\n", 400),
        ("/", "Host: elsewhere.example\r\n", 403),
        ("/", "", 400),
        ("/", "Host: localhost\r\nHost: localhost\r\n", 400),
        ("/socket", "Host: localhost\r\nOrigin: http://localhost\r\n", 426),
    ],
)
def test_any_other_request_is_refused(port, path, headers, status):
    assert get(port, path, headers)[0] == status


@pytest.mark.parametrize(
    "junk",
    [
        b"\x16\x03\x01",
        b"SSH-2.0-OpenSSH\r\n",
        b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * MAX_REQUEST_BYTES,
        b"G" * 10**5,
    ],
    ids=["TLS", "SSH", "endless headers", "an endless line"],
)
def test_junk_is_cut_off(port, junk):
    assert b" 200 " not in exchange(port, junk)


def test_slow_callers_are_cut_off_and_a_crowd_of_them_keeps_nobody_out(port):
    with ExitStack() as callers:
        slow = [
            callers.enter_context(socket.create_connection(("127.0.0.1", port)))
            for _ in range(MOST_WAITING + 20)
        ]
        began = time.monotonic()
        slow[-1].sendall(b"GET / HT")
        assert get(port)[0] == 200
        slow[-1].settimeout(20)
        assert (slow[-1].recv(1), time.monotonic() - began > REQUEST_S - 1) == (b"", True)


def test_only_the_tables_own_page_may_connect(port):
    with pytest.raises(InvalidStatus, match="403"):
        websocket(port, origin="http://elsewhere.example")
    with websocket(port, build="older") as stale, pytest.raises(ConnectionClosed, match=str(STALE_PAGE)):
        stale.recv(20)


def test_a_websocket_speaks_the_same_protocol_in_json_even_in_fragments(port):
    with websocket(port) as link:
        link.send([HELLO[:9], HELLO[9:]])
        assert [json.loads(link.recv(20))["kind"] for _ in range(4)] == ["welcome", "ping", "match", "event"]


@pytest.mark.parametrize(
    "message", ["x" * 3000, "[" * 2000, "{}", '"kind"', b"\xff"], ids=lambda each: each[:9]
)
def test_a_bad_message_ends_its_link(port, message):
    with websocket(port) as link:
        link.send(message)
        with pytest.raises(ConnectionClosed):
            [link.recv(20) for _ in range(2)]  # it may first say why


def post(port, path, body="", origin=None):
    link = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    link.request("POST", path, body, {"Origin": origin or f"http://127.0.0.1:{port}"})
    return link.getresponse()


def http_link(port):
    """The host's messages, and where to post one's own."""
    stream = post(port, f"/link?build={table_in(get(port)[2])['build']}")
    return stream, stream.readline().decode().strip()


def test_plain_http_carries_the_same_messages_under_the_same_checks(port):
    assert post(port, "/link?build=older").status == 409
    assert post(port, "/link", origin="http://elsewhere.example").status == 403
    assert post(port, "/link/guessed", HELLO).status == 404
    stream, path = http_link(port)
    with stream:
        assert post(port, path, HELLO, origin="http://elsewhere.example").status == 403
        assert post(port, path, HELLO.replace("{", '{"only_my_seat": true, ')).status == 200
        assert json.loads(stream.readline())["reason"] == "no_seat"


@pytest.mark.parametrize("message", ["x" * 3000, "{}"], ids=["too long", "malformed"])
def test_a_bad_message_ends_a_plain_http_link(port, message):
    stream, path = http_link(port)
    with stream, suppress(http.client.IncompleteRead):
        post(port, path, message)
        stream.read()
    assert get(port)[0] == 200
    assert post(port, path, HELLO).status == 404


def test_a_hundred_phones_at_once_all_get_the_page(port):
    with ThreadPoolExecutor(100) as pool:
        pages = list(pool.map(lambda _: get(port)[2], range(100)))
    assert all(page.endswith(b"</html>\n") for page in pages)


def test_no_web_serves_no_page_and_shows_no_link(programs):
    host, port = programs.host("--no-web")
    answer = exchange(port, b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert (b"HTTP" in answer, "http" in host.text) == (False, False)


def test_every_sentence_that_the_page_names_is_in_the_catalogue():
    catalogue = words_in("en").catalogue
    groups = "|".join({key.split(".")[0] for key in catalogue if "." in key} - {"table"})
    scripts = "".join(path.read_text("utf-8") for path in Path(spitnet.__file__).parent.rglob("*.js"))
    keys = set(re.findall(rf'(?<!h\()"((?:{groups})\.[\w.]+)"', scripts))
    assert len(keys) > 70
    assert keys - catalogue.keys() == set()
