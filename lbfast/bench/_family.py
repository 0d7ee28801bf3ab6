"""A process together with all that it starts, which can be paused or killed as one."""

import subprocess
import sys

PIPE = subprocess.PIPE

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE
    SET_QUOTA_AND_TERMINATE = 0x0101  # the rights that putting a process in a job takes

    class Family:
        """A job, which holds orphans too. Windows has no way to pause one."""

        def __init__(self, arguments: list[str]) -> None:
            self.process = subprocess.Popen(arguments, stdin=PIPE, stdout=PIPE)
            self._job = HANDLE(_kernel.CreateJobObjectW(None, None))
            handle = HANDLE(_kernel.OpenProcess(SET_QUOTA_AND_TERMINATE, False, self.process.pid))
            _kernel.AssignProcessToJobObject(self._job, handle)
            _kernel.CloseHandle(handle)

        def set_paused(self, is_paused: bool) -> None:
            pass

        def kill(self) -> None:
            _kernel.TerminateJobObject(self._job, 1)
            _kernel.CloseHandle(self._job)

else:
    import contextlib
    import os
    import signal

    class Family:
        """A process group. It stays in this session, so the system ends it if it is left paused."""

        def __init__(self, arguments: list[str]) -> None:
            if sys.version_info >= (3, 11):
                self.process = subprocess.Popen(arguments, stdin=PIPE, stdout=PIPE, process_group=0)
            else:
                self.process = subprocess.Popen(arguments, stdin=PIPE, stdout=PIPE, preexec_fn=os.setpgrp)

        def set_paused(self, is_paused: bool) -> None:
            self._send(signal.SIGSTOP if is_paused else signal.SIGCONT)

        def kill(self) -> None:
            self._send(signal.SIGKILL)

        def _send(self, number: int) -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, number)
