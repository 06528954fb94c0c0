"""Ends the children of a process that has died, which a killed process cannot do itself.

It runs as a script, and imports nothing of zipai. It reads a line `+pid` for each child to guard
and `-pid` for each to forget. Its input ends when the parent does. On Windows, Job Objects do this.
"""

import contextlib
import os
import signal
import sys

#: By process id: its parent, its session, and the clock ticks that it has run, where known.
Processes = dict[int, tuple[int, int, int]]


def list_processes() -> Processes:
    found: Processes = {}
    if sys.platform == "linux":
        for name in filter(str.isdigit, os.listdir("/proc")):
            with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as file:
                fields = file.read().rpartition(b")")[2].split()
                found[int(name)] = int(fields[1]), int(fields[3]), int(fields[11]) + int(fields[12])
    elif sys.platform != "win32":
        with os.popen("/bin/ps -A -o pid= -o ppid=") as listing:
            for pid, parent in (map(int, line.split()) for line in listing):
                with contextlib.suppress(OSError):
                    found[pid] = parent, os.getsid(pid), 0
    return found


def family(leader: int, processes: Processes) -> list[int]:
    """A session's processes and all their descendants, oldest generation first."""
    followers: dict[int, list[int]] = {}
    for pid, (parent, session, _) in processes.items():
        followers.setdefault(parent, []).append(pid)
        followers.setdefault(session, []).append(pid)
    # Once the leader has exited, another process may have its id, but not in its session.
    members = [pid for pid, (_, session, _) in processes.items() if session == leader]
    seen = set(members)
    for member in members:
        new = set(followers.get(member, ())) - seen
        members.extend(new)
        seen |= new
    return members


if sys.platform != "win32":

    def kill_tree(pid: int) -> None:
        """Kills the leader of a session and all that it started, in any process group."""
        members = family(pid, list_processes())
        for member in (-pid, *members):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(member, signal.SIGKILL)

    def _guard() -> None:
        guarded: set[int] = set()
        for line in sys.stdin:
            (guarded.add if line[0] == "+" else guarded.discard)(int(line[1:]))
        for pid in guarded:
            kill_tree(pid)

    if __name__ == "__main__":
        _guard()
