"""A saved lexicon mapped into memory, and the watch on its file."""

import mmap
import os
import weakref

from lbfast._errors import Error
from lbfast.lexicon._saved import CHECKSUM, checksum_of


class MappedFile:
    """The system kills a process that reads a mapped page past its file's end, so `check` comes first."""

    def __init__(self, descriptor: int, name: str) -> None:
        self.name, self.descriptor = name, os.dup(descriptor)
        weakref.finalize(self, os.close, self.descriptor).atexit = False
        self.status = self._status()
        self.data = mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ)
        self.checksum = self.data[-CHECKSUM.size :]

    def _status(self) -> tuple[int, int]:
        status = os.fstat(self.descriptor)
        return status.st_size, status.st_mtime_ns

    def check(self) -> None:
        """Raise if the file has changed. One that was only touched, or copied again, is as good as ever."""
        status = self._status()
        # The clock of a file is coarse, so the stored checksum is compared too.
        if status[0] == len(self.data) and self.data[-CHECKSUM.size :] == self.checksum:
            if status == self.status:
                return
            if checksum_of(self.data) == self.checksum:
                self.status = status
                return
        raise Error(f"{self.name} has changed since it was opened; open it again")
