"""What a host asks of its machine: a browser for the QR code, and open files."""

import base64
import io
import json
import re
import socket
import sys
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image

from rig.window import SPITNET

BROWSER = """#!{python}
import json, os, sys
print("a text browser would draw here")
with open("{opened}.new", "w") as file:
    json.dump([sys.argv[1], "TERM" in os.environ, any(map(os.isatty, range(3)))], file)
os.rename("{opened}.new", "{opened}")
"""


def get(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}], ids=str)
def test_p_opens_the_code_as_a_picture_that_no_guest_can_find(programs, tmp_path, env):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(BROWSER.format(python=sys.executable, opened=opened))
    browser.chmod(0o700)
    window, port = programs.host("--private", BROWSER=str(browser), **env)
    link, code = window.wait_for(r"http://\S+#(\w{6})").group(0, 1)
    window.wait_for("p QR code as a picture")
    window.type("p")
    window.wait_until(opened.exists)
    url, has_term, has_terminal = json.loads(opened.read_text())
    assert (urlsplit(url).port, code in url, has_term, has_terminal) == (port, False, False, False)
    _, page = get(port, urlsplit(url).path)
    picture = Image.open(io.BytesIO(base64.b64decode(re.search(r'base64,([^"]+)', page)[1])))
    assert zxingcpp.read_barcode(picture.convert("L")).text == link
    assert [get(port, path)[0] for path in ("/code/", urlsplit(url).path[:-1])] == [404, 404]
    assert b"text browser" not in window.output


@pytest.mark.skipif(sys.platform == "darwin", reason="a Mac always has a browser")
def test_with_no_browser_the_lobby_says_so(programs):
    window, _ = programs.host()
    window.type("p")
    assert window.wait_for("No browser could be opened")


def test_a_table_with_no_page_offers_no_picture(programs):
    window, _ = programs.host("--no-web")
    window.wait_for("same Wi-Fi")
    assert "picture" not in window.text


def test_a_host_that_starts_with_few_open_files_still_answers_a_crowd(programs):
    limited = "sh", "-c", 'ulimit -S -n 32 && exec "$0" "$@"', SPITNET
    _, port = programs.host(command=limited)
    assert get(port, "/table")[0] == 200  # so the web server has been loaded
    with ExitStack() as opened:
        crowd = [opened.enter_context(socket.create_connection(("127.0.0.1", port), 30)) for _ in range(100)]
        # The last to call is answered while the first still hold their connections.
        for caller in reversed(crowd):
            caller.sendall(b"GET /table HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert caller.recv(12) == b"HTTP/1.1 200"
