"""Runs a test in a process of its own, where a crash, a hang or a glut of memory fails it alone."""

import functools
import os
import pickle
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from packages import need
from support import environment

SECONDS = 100
MEMORY = 3 << 30

_BOOT = f"""
import faulthandler, importlib, pickle, sys
faulthandler.enable()
faulthandler.dump_traceback_later({SECONDS}, exit=True)
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY}, {MEMORY}))
module, name, arguments = pickle.load(sys.stdin.buffer)
try:
    getattr(importlib.import_module(module), name).__wrapped__(**arguments)
except ModuleNotFoundError as error:
    print("Missing:", error.name, flush=True)
    raise
"""


def apart(test):
    """Its arguments must pickle. It starts in an empty folder."""

    @functools.wraps(test)
    def run(**arguments):
        folders = [Path(__file__).parent, Path(test.__code__.co_filename).parent]
        path = os.pathsep.join([*map(str, folders), os.environ.get("PYTHONPATH", "")])
        # A pipe would stay open for as long as anything that the test has left behind.
        # For the same reason, Windows may refuse to delete the folder.
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        with scratch as folder, tempfile.TemporaryFile() as output:
            status = subprocess.run(
                [sys.executable, "-c", _BOOT],
                input=pickle.dumps((test.__module__, test.__name__, arguments)),
                stdout=output,
                stderr=output,
                cwd=folder,
                env=environment(PYTHONPATH=path.strip(os.pathsep), OMP_NUM_THREADS="1"),
                timeout=SECONDS + 30,
            ).returncode
            output.seek(0)
            said = output.read().decode(errors="replace")
        need(*re.findall(r"(?m)^Missing: (\w+)", said))
        assert status == 0, said[-6000:]
        assert "panicked" not in said, said[-6000:]

    return run
