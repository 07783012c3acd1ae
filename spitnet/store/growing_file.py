"""A file that is only ever appended to, on a disk that may fail."""

import os
from io import FileIO
from pathlib import Path

from spitnet.store import files


class GrowingFile:
    """What the disk refuses is kept, and written before anything later once the disk takes it."""

    def __init__(self, path: Path, data: bytes) -> None:
        """The first `flush` replaces whatever is at `path`."""
        self._path, self._unwritten, self._written = path, bytearray(data), 0
        self._file: FileIO | None = None
        self._is_torn = False

    @property
    def is_behind(self) -> bool:
        return bool(self._unwritten)

    def append(self, data: bytes) -> None:
        self._unwritten += data

    def flush(self) -> None:
        """Unbuffered, so that it outlives a kill."""
        if self._file is None:
            files.replace_whole(self._path, self._unwritten)
            self._file = FileIO(self._path, "a+")
        else:
            if self._is_torn:  # an entry after a torn one would spoil it all
                self._file.truncate(self._written)
            self._is_torn, done = True, 0
            while done < len(self._unwritten):
                done += self._file.write(self._unwritten[done:])
        self._written += len(self._unwritten)
        self._is_torn = False
        self._unwritten.clear()

    def sync(self) -> None:
        """So that it outlives a power cut too. It blocks, so another thread calls it."""
        if file := self._file:
            os.fsync(file.fileno())

    def withdraw(self) -> None:
        """Takes the file off the disk, which even a full disk allows. A later `flush` puts it back."""
        if self._file:
            self._file.seek(0)
            self._unwritten[:0] = self._file.readall()[: self._written]
        self.close()
        self._written = 0
        self._path.unlink(missing_ok=True)

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None
