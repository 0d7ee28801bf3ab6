"""Stopping a process together with all that it started."""

import sys
from collections.abc import Callable

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE
    SET_QUOTA_AND_TERMINATE = 0x0101  # the rights that putting a process in a job takes

    def family_killer(pid: int) -> Callable[[], None]:
        """What kills a process that has just started, and its children. A job holds orphans too."""
        job = HANDLE(_kernel.CreateJobObjectW(None, None))
        process = HANDLE(_kernel.OpenProcess(SET_QUOTA_AND_TERMINATE, False, pid))
        _kernel.AssignProcessToJobObject(job, process)
        _kernel.CloseHandle(process)

        def kill() -> None:
            _kernel.TerminateJobObject(job, 1)
            _kernel.CloseHandle(job)

        return kill

else:
    import contextlib
    import os
    import signal

    def family_killer(pid: int) -> Callable[[], None]:
        """What kills a process that leads a session of its own, and its children."""

        def kill() -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(pid, signal.SIGKILL)

        return kill
