"""What differs between Linux, macOS and Windows: marks that skip, and ways to stop a process."""

import ctypes
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")


def _can_link():
    with tempfile.TemporaryDirectory() as folder:
        try:
            Path(folder, "link").symlink_to("file")
        except OSError:
            return False
        return Path(folder, "link").is_symlink()


def only_on_linux(reason):
    return pytest.mark.skipif(sys.platform != "linux", reason=reason)


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


def only_on_windows(reason):
    return pytest.mark.skipif(not WINDOWS, reason=reason)


def not_under_wine(reason):
    return pytest.mark.skipif(WINE, reason=reason)


needs_fork = not_on_windows("Windows has no fork")
needs_signals = not_on_windows("Windows has no SIGTERM or SIGSTOP to send to a process")
needs_limits = not_on_windows("Windows has no setrlimit")
needs_permissions = not_on_windows("Windows has no Unix permissions")
needs_links = pytest.mark.skipif(not _can_link(), reason="symbolic links cannot be made here")

#: Options of `Popen` for a process that `interrupt` is to reach. On Windows, Ctrl-C goes to every
#: process of a console, so it gets a hidden console of its own.
INTERRUPTIBLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}

_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
if not kernel.AttachConsole(int(sys.argv[1])):
    raise ctypes.WinError()
kernel.SetConsoleCtrlHandler(None, True)
kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def need_dask():
    if WINE:
        pytest.skip("Dask's own clock loops for ever under Wine")


def accept_ctrl_c():
    """A background job ignores Ctrl-C, and the commands under test would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if WINDOWS:
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)


def interrupt(process):
    """Presses Ctrl-C for a process that was started with `INTERRUPTIBLE`."""
    if not WINDOWS:
        process.send_signal(signal.SIGINT)
        return
    press = [sys.executable, "-I", "-S", "-c", _PRESS_CTRL_C, str(process.pid)]
    pressed = subprocess.run(press, capture_output=True)
    assert pressed.returncode == 0 or process.poll() is not None, pressed.stderr


def terminate(process):
    process.terminate()


def kill(process):
    """Ends the process alone, with no chance to clean up."""
    process.kill()


#: Each way to stop a command, with the status that it then ends with.
INTERRUPT = pytest.param(interrupt, 130, id="interrupt")
TERMINATE = pytest.param(terminate, -signal.SIGTERM, id="terminate", marks=needs_signals)
KILL = pytest.param(kill, 1 if WINDOWS else -signal.SIGKILL, id="kill")


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def command_line(*words):
    """The words as one line in this system's quoting, as `exec:` takes them."""
    join = subprocess.list2cmdline if WINDOWS else shlex.join
    return join([str(word) for word in words])


def python_program(*arguments):
    """The spec of an `exec:` bot that this Python runs."""
    return f"exec:{command_line(sys.executable, '-S', *arguments)}"
