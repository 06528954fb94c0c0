"""The command that runs a bot in bubblewrap. `docs/reference/sandbox.md` says what that stops."""

import glob
import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from zipai._errors import RulesError

#: Where the entry finds its own files.
ENTRY_FOLDER = "/entry"
#: Processes and threads together.
MAX_PROCESSES = 64
TEMPORARY_BYTES = 64 << 20
_MAX_OPEN_FILES = 256

_SYSTEM = (
    *("/bin", "/sbin", "/lib", "/lib32", "/lib64"),
    *(f"/usr/{name}" for name in ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "share")),
    *(f"/usr/local/{name}" for name in ("bin", "lib", "lib64", "share")),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime", "/etc/java*"),
)
_PACKAGE = Path(__file__).resolve().parents[1]
# Python keeps the `..` of `../.venv/bin/python`, but the folder before it is not in the sandbox.
_PYTHON = os.path.abspath(sys.executable)
_NOBODY = "65534"
_HOW_TO_GET_IT = (
    "It needs Linux with bubblewrap 0.8 or later (apt install bubblewrap), util-linux, and user "
    "namespaces. On macOS use a Linux virtual machine, and on Windows use WSL 2."
)


@dataclass(frozen=True)
class Sandbox:
    #: The programs `bwrap`, `prlimit` and `setpriv`.
    tools: tuple[str, str, str]
    #: What an entry may read.
    visible: tuple[str, ...]
    #: Folders inside those that it may not.
    hidden: tuple[str, ...]
    #: Its `sys.path`.
    import_path: tuple[str, ...]

    @property
    def search_path(self) -> str:
        return f"{os.path.dirname(_PYTHON)}:/usr/local/bin:/usr/bin:/bin"

    def can_see(self, path: str) -> bool:
        return _is_inside(path, self.visible) and not _is_inside(path, self.hidden)

    def environment(self, extra: Mapping[str, str]) -> dict[str, str]:
        fixed = {"PATH": self.search_path, "HOME": "/tmp", "TMPDIR": "/tmp", "LANG": "C.UTF-8"}
        return {**fixed, "OMP_NUM_THREADS": "1", **extra}

    def command(self, command: Sequence[str], folder: str | None) -> list[str]:
        """`folder` is the entry's own. Run the result with `environment` and no other variables."""
        bwrap, prlimit, setpriv = self.tools
        own_user = ["--unshare-user", "--disable-userns", "--uid", _NOBODY, "--gid", _NOBODY]
        namespaces = [f"--unshare-{kind}" for kind in ("ipc", "pid", "net", "uts", "cgroup-try")]
        words = [bwrap, "--die-with-parent", *namespaces, "--hostname", "sandbox"]
        words += [*self._mounts(folder), "--chdir", ENTRY_FOLDER]
        if sys.platform == "linux" and os.getuid() == 0:
            # The kernel does not limit root's processes, whatever user a namespace shows. So root
            # builds the sandbox, and then really becomes another user.
            words += ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
            words += ["--", setpriv, f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"]
            words += ["--inh-caps=-all", bwrap, "--dev-bind", "/", "/"]
        limits = {"nproc": MAX_PROCESSES, "nofile": _MAX_OPEN_FILES, "fsize": TEMPORARY_BYTES}
        flags = [f"--{name}={limit}" for name, limit in limits.items()]
        program = _PYTHON if command[0] == sys.executable else command[0]
        return [*words, *own_user, "--", prlimit, *flags, "--core=0", "--", program, *command[1:]]

    def _mounts(self, folder: str | None) -> Iterator[str]:
        yield from ("--proc", "/proc", "--dev", "/dev")
        for temporary in ("/tmp", "/dev/shm"):
            yield from ("--perms", "1777", "--size", str(TEMPORARY_BYTES // 2))
            yield from ("--tmpfs", temporary)
        # Otherwise bubblewrap may make these folders readable only by the user who starts it.
        parents = {str(parent) for path in self.visible for parent in Path(path).parents}
        for parent in sorted(parents - {"/", "/tmp"}):
            yield from ("--perms", "0755", "--dir", parent)
        for path in self.visible:
            yield from ("--ro-bind", path, path)
        for path in self.hidden:
            yield from ("--tmpfs", path, "--remount-ro", path)
        yield from ("--ro-bind", folder, ENTRY_FOLDER) if folder else ("--dir", ENTRY_FOLDER)
        yield from ("--remount-ro", "/dev", "--remount-ro", "/")


def open_sandbox(private: Iterable[str]) -> Sandbox:
    """Raises `RulesError` unless it works here. No entry will see the `private` folders."""
    names = "bwrap", "prlimit", "setpriv"
    bwrap, prlimit, setpriv = [shutil.which(name) for name in names]
    if sys.platform != "linux" or not (bwrap and prlimit and setpriv):
        missing = (f"{name} is missing" for name in names if not shutil.which(name))
        cause = next(missing) if sys.platform == "linux" else "this system is not Linux"
        raise RulesError(f"the sandbox cannot be used: {cause}. {_HOW_TO_GET_IT}")
    # As root, all three are also run inside.
    visible = _outermost([*_system_paths(), *_python_paths(), bwrap, prlimit, setpriv])
    secrets = {os.path.realpath(folder) for folder in private}
    hidden = _outermost(
        folder
        for folder in secrets
        if _is_inside(folder, visible) and not any(_is_inside(own, [folder]) for own in visible)
    )
    on_path = [entry for entry in sys.path if os.path.isabs(entry) and _is_inside(entry, visible)]
    import_path = (*(e for e in on_path if not _is_inside(e, hidden)), str(_PACKAGE.parent))
    sandbox = Sandbox((bwrap, prlimit, setpriv), visible, hidden, import_path)
    _try_out(sandbox)
    return sandbox


def _try_out(sandbox: Sandbox) -> None:
    code = "import os, sys; os.listdir(sys.argv[1])"
    command = sandbox.command([sys.executable, "-S", "-c", code, str(_PACKAGE)], None)
    try:
        trial = subprocess.run(
            command, env=sandbox.environment({}), capture_output=True, input=b"", timeout=60
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise RulesError(f"the sandbox cannot be used: {error}. {_HOW_TO_GET_IT}") from None
    if trial.returncode:
        cause = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RulesError(f"the sandbox cannot be used: {cause or 'it failed'}. {_HOW_TO_GET_IT}")


def _system_paths() -> list[str]:
    return [path for pattern in _SYSTEM for path in glob.glob(pattern) if os.path.exists(path)]


def _python_paths() -> list[str]:
    """Not a whole prefix, since a virtual environment may be made among the user's own files."""
    prefixes = {sys.prefix, sys.base_prefix, sys.base_exec_prefix}
    parts = "bin", "lib", "lib64", "pyvenv.cfg"
    paths = [os.path.join(prefix, part) for prefix in prefixes for part in parts]
    paths += [*site.getsitepackages(), str(_PACKAGE)]
    paths += [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    link = _PYTHON
    for _ in range(10):
        paths.append(link)
        if os.path.islink(link):
            link = os.path.abspath(os.path.join(os.path.dirname(link), os.readlink(link)))
    return [path for path in (*paths, *map(os.path.realpath, paths)) if os.path.exists(path)]


def _outermost(paths: Iterable[str]) -> tuple[str, ...]:
    kept: list[str] = []
    for path in sorted(set(paths)):
        if not _is_inside(path, kept):
            kept.append(path)
    return tuple(kept)


def _is_inside(path: str, folders: Iterable[str]) -> bool:
    return any(Path(path).is_relative_to(folder) for folder in folders)
