"""A loopback TCP proxy that delays, and can stall or cut, what passes through it."""

import queue
import socket
import threading
import time
from contextlib import suppress
from typing import Self


class Proxy:
    def __init__(self, target_port: int, round_trip_ms: float = 0, opening_trips: int = 0) -> None:
        self.bytes_carried = 0
        self._opening_s = opening_trips * round_trip_ms / 1000
        self.delay_s = round_trip_ms / 2000
        self._target = "127.0.0.1", target_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self._sockets: list[socket.socket] = []
        self._is_flowing = threading.Event()
        self._is_flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._sockets.append(self._listener)
        self.cut()
        self.flow()

    def stall(self) -> None:
        self._is_flowing.clear()

    def flow(self) -> None:
        self._is_flowing.set()

    def cut(self) -> None:
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                guest = self._listener.accept()[0]
                try:
                    host = socket.create_connection(self._target)
                except OSError:
                    guest.close()
                    continue
                self._sockets += guest, host
                for source, sink in (guest, host), (host, guest):
                    with suppress(OSError):
                        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    line: queue.Queue[tuple[float, bytes]] = queue.Queue()
                    threading.Thread(
                        target=self._take, args=(source, line, source is guest), daemon=True
                    ).start()
                    threading.Thread(target=self._give, args=(sink, line), daemon=True).start()

    def _take(self, source: socket.socket, line: "queue.Queue[tuple[float, bytes]]", is_guest: bool) -> None:
        time.sleep(self._opening_s * is_guest)
        with suppress(OSError):
            while data := source.recv(65536):
                self.bytes_carried += len(data)
                line.put((time.perf_counter() + self.delay_s, data))
        line.put((time.perf_counter() + self.delay_s, b""))

    def _give(self, sink: socket.socket, line: "queue.Queue[tuple[float, bytes]]") -> None:
        with suppress(OSError):
            while True:
                due, data = line.get()
                if (wait_s := due - time.perf_counter()) > 0:
                    time.sleep(wait_s)
                self._is_flowing.wait()
                if not data:
                    sink.shutdown(socket.SHUT_WR)
                    return
                sink.sendall(data)
