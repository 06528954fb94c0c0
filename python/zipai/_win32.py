"""The calls to Windows that Python does not offer: Job Objects and named events."""

import ctypes
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ctypes import byref, c_int64, c_size_t, c_uint32, c_void_p, sizeof
from functools import cache
from typing import Any

#: The flag for a process that must be given to `JobObject.adopt` before it runs.
CREATE_SUSPENDED = 0x4

# Classes of information about a job.
_ACCOUNTING, _PROCESS_IDS, _EXTENDED_LIMITS = 1, 3, 9
_LIMIT_PROCESS_MEMORY, _DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x100, 0x400, 0x2000
# Rights of access to a process, and to an event.
_TERMINATE, _SET_QUOTA, _SUSPEND_RESUME, _QUERY, _SYNCHRONIZE = 0x1, 0x100, 0x800, 0x1000, 0x100000
_MODIFY_EVENT = 0x2
_EXECUTE_ONLY_ONCE, _FOR_EVER = 0x8, 0xFFFFFFFF
_MOST_PROCESSES = 1024
_KILL_SECONDS = 5


class _Limits(ctypes.Structure):
    """`JOBOBJECT_BASIC_LIMIT_INFORMATION`."""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_sets", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    """`JOBOBJECT_EXTENDED_LIMIT_INFORMATION`."""

    _fields_ = (
        ("basic", _Limits),
        ("io", c_int64 * 6),
        ("process_memory", c_size_t),
        ("other_memory", c_size_t * 3),
    )


class _Accounting(ctypes.Structure):
    """`JOBOBJECT_BASIC_ACCOUNTING_INFORMATION`. Times are in steps of 100 ns."""

    _fields_ = (("user_time", c_int64), ("kernel_time", c_int64), ("rest", c_int64 * 4))


class _ProcessIds(ctypes.Structure):
    """`JOBOBJECT_BASIC_PROCESS_ID_LIST`."""

    _fields_ = (("all", c_uint32), ("listed", c_uint32), ("ids", c_size_t * _MOST_PROCESSES))


class _Memory(ctypes.Structure):
    """`PROCESS_MEMORY_COUNTERS`."""

    _fields_ = (
        ("head", c_uint32 * 2),
        ("peak", c_size_t),
        ("resident", c_size_t),
        ("rest", c_size_t * 6),
    )


class JobObject:
    """A process with all its descendants. Windows kills them when this process ends.

    They cannot leave the job. One that they make, as a virtual environment's `python.exe` does, is
    nested in it.
    """

    def __init__(self) -> None:
        self._handle: c_void_p | None = _open("CreateJobObjectW", None, None)
        self._set_limits()

    def limit_memory(self, size: int) -> None:
        """From now on, an allocation fails if its process would commit more bytes than this."""
        self._set_limits(_LIMIT_PROCESS_MEMORY, size)

    def adopt(self, pid: int) -> None:
        """Takes a suspended process, which cannot have children yet, and lets it run."""
        with _process(pid, _TERMINATE | _SET_QUOTA | _SUSPEND_RESUME) as process:
            _call("AssignProcessToJobObject", self._handle, process)
            # `Popen` has closed the handle that `ResumeThread` would need.
            if _library("ntdll").NtResumeProcess(process):
                raise OSError(0, "its process could not be resumed")

    def pids(self) -> list[int]:
        found = self._query(_PROCESS_IDS, _ProcessIds())
        return list(found.ids[: found.listed])

    def processor_seconds(self) -> float:
        times = self._query(_ACCOUNTING, _Accounting())
        return float(times.user_time + times.kernel_time) / 1e7

    def kill(self, status: int) -> None:
        """Also waits for the processes to end, because until then their files stay locked."""
        with ExitStack() as handles:
            # They are opened first, since the id of a dead process may be given to another.
            processes = []
            for pid in self.pids():
                with suppress(OSError):
                    processes.append(handles.enter_context(_process(pid, _SYNCHRONIZE)))
            job, self._handle = self._handle, None
            with _closing(job):
                _call("TerminateJobObject", job, c_uint32(status))
            deadline = time.monotonic() + _KILL_SECONDS
            for process in processes:
                milliseconds = max(0, round(1000 * (deadline - time.monotonic())))
                _library("kernel32").WaitForSingleObject(process, milliseconds)

    def _set_limits(self, flags: int = 0, process_memory: int = 0) -> None:
        # The second flag keeps a crashed bot from waiting in a dialog.
        flags |= _KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION
        limits = _ExtendedLimits(_Limits(flags=flags), process_memory=process_memory)
        given = _EXTENDED_LIMITS, byref(limits), sizeof(limits)
        _call("SetInformationJobObject", self._handle, *given)

    def _query(self, kind: int, answer: ctypes.Structure) -> Any:
        # With no handle, Windows would answer for the job that this process is in.
        if job := self._handle:
            with suppress(OSError):
                _call("QueryInformationJobObject", job, kind, byref(answer), sizeof(answer), None)
        return answer


def resident_sizes(pid: int) -> tuple[int, int]:
    """The peak and the present size of a process's working set, in bytes. Zeros if it has gone."""
    sizes = _Memory()
    with suppress(OSError), _process(pid, _QUERY) as process:
        _call("K32GetProcessMemoryInfo", process, byref(sizes), sizeof(sizes))
    return sizes.peak, sizes.resident


if sys.platform == "win32":

    def are_duplicates(descriptor: int, other: int) -> bool:
        """Whether both lead to one open file or pipe, as after `2>&1`."""
        import msvcrt

        handles = (c_void_p(msvcrt.get_osfhandle(one)) for one in (descriptor, other))
        return bool(_library("kernelbase").CompareObjectHandles(*handles))


def has_console() -> bool:
    return bool(_library("kernel32").GetConsoleCP())


def raise_signal_on_event(name: str, signal: int) -> None:
    """Makes the event. Once it is set, a system thread raises the signal, running no Python."""
    event, callback = _open("CreateEventW", None, False, False, name), _library("ucrtbase")["raise"]
    waiting = event, callback, c_void_p(signal), c_uint32(_FOR_EVER), _EXECUTE_ONLY_ONCE
    _call("RegisterWaitForSingleObject", byref(c_void_p()), *waiting)


def set_event(name: str) -> None:
    with _closing(_open("OpenEventW", _MODIFY_EVENT, False, name)) as event:
        _call("SetEvent", event)


@contextmanager
def _process(pid: int, rights: int) -> Iterator[c_void_p]:
    with _closing(process := _open("OpenProcess", rights, False, c_uint32(pid))):
        yield process


@contextmanager
def _closing(handle: c_void_p | None) -> Iterator[c_void_p | None]:
    try:
        yield handle
    finally:
        _library("kernel32").CloseHandle(handle)


def _open(function: str, *arguments: object) -> c_void_p:
    """Calls a function that returns a handle."""
    getattr(_library("kernel32"), function).restype = c_void_p
    return c_void_p(_call(function, *arguments))


def _call(function: str, *arguments: object) -> int:
    """Calls a function that returns 0 when it fails."""
    result: int = getattr(_library("kernel32"), function)(*arguments)
    if sys.platform == "win32" and not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


@cache
def _library(name: str) -> Any:
    """Not `ctypes.windll`, whose functions a bot may give other argument types."""
    if sys.platform != "win32":
        raise OSError(f"{name} is a part of Windows")
    return ctypes.WinDLL(name, use_last_error=True)
