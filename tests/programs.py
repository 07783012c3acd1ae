"""The real program, in pseudo-terminals and pipes."""

import json
import subprocess

from rig.proxy import Proxy
from rig.window import SPITNET, Window, environment


class Programs:
    """Runs the installed command, and ends whatever it started."""

    def __init__(self, home, running):
        self.home, self._running = home, running

    def window(self, *arguments, size=(80, 24), answers_queries=True, command=(SPITNET,), **env):
        window = Window(
            [*command, *map(str, arguments)], environment(self.home, **env), size, answers_queries
        )
        return self._running.enter_context(window)

    def host(self, *arguments, **env):
        window = self.window("host", "--bind", "127.0.0.1", "--port", 0, *arguments, **env)
        return window, int(window.wait_for(r"join 127\.0\.0\.1:(\d+)")[1])

    def proxy(self, port, round_trip_ms=0):
        return self._running.enter_context(Proxy(port, round_trip_ms))

    def start(self, *arguments, command=(SPITNET,), **env):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [*command, *map(str, arguments)], env=environment(self.home, **env), text=True, **pipes
        )
        self._running.enter_context(process)
        self._running.callback(process.kill)
        return process

    def headless_host(self, *arguments):
        process = self.start("host", "--bind", "127.0.0.1", "--port", 0, "--headless", "--bot", 4, *arguments)
        return process, int(process.stdout.readline().removeprefix("listening on port "))

    def run(self, *arguments, **env):
        return finish(self.start(*arguments, **env))

    def events(self, record):
        return [json.loads(line) for line in self.run("replay", record, "--json").stdout.splitlines()]


def finish(process):
    output, errors = process.communicate(timeout=120)
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)
