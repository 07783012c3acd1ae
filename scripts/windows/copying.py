"""Runs spitnet on Windows, and copies what it draws to a file, as wine's console knows no escape sequences.

Ctrl-R stands for a resize, which wine does not report: it puts that record into the console's input.
"""

import os
import sys
from pathlib import Path

assert sys.platform == "win32"

import ctypes  # noqa: E402
import msvcrt  # noqa: E402

from jinxed import win32  # noqa: E402

from spitnet.cli.main import main  # noqa: E402
from spitnet.terminal.device import Terminal  # noqa: E402
from spitnet.terminal.windows import Keyboard  # noqa: E402

CHINESE_CODE_PAGE = 936
keys, screen = (msvcrt.get_osfhandle(number) for number in (0, 1))
copy, read = Path(sys.argv.pop(1)).open("ab", buffering=0), Keyboard.read  # noqa: SIM115


def write(self: Terminal, output: str) -> None:
    if win32.get_console_mode(screen) & win32.ENABLE_VIRTUAL_TERMINAL_PROCESSING:
        copy.write(output.encode())


def read_or_resize(self: Keyboard) -> bytes:
    if b"\x12" in (data := read(self)):
        record = win32.INPUT_RECORD(EventType=win32.WINDOW_BUFFER_SIZE_EVENT)
        write_input = ctypes.windll.kernel32.WriteConsoleInputW
        write_input(ctypes.c_void_p(keys), ctypes.byref(record), 1, ctypes.byref(ctypes.c_ulong()))
    return data


Terminal._write, Keyboard.read = write, read_or_resize  # type: ignore[method-assign]
ctypes.windll.kernel32.SetConsoleCP(CHINESE_CODE_PAGE)
for name in "LANG", "LC_ALL":  # wine has made them into the system's language, and Windows has neither
    os.environ.pop(name, None)
modes = [win32.get_console_mode(handle) for handle in (keys, screen)]
try:
    main()
finally:
    copy.write(b"given back" * (modes == [win32.get_console_mode(handle) for handle in (keys, screen)]))
