"""The `zipai` command: each subcommand has a file, and this one sets the exit status."""

import gc
import os
import re
import sys
from typing import NoReturn

from zipai._errors import ZipaiError
from zipai.cli import streams

_FAILED, _BAD_INPUT, _INTERRUPTED = 1, 2, 130


def main() -> NoReturn:
    _hash_as_workers_do()
    # Collect less often: a short command is mostly imports, which make objects but no garbage.
    gc.set_threshold(100_000)
    streams.prepare()
    try:
        status = _run()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except OSError as error:
        streams.abandon_stdout()
        # A reader such as `head` may close the pipe early. That is not a failure.
        status = 0 if isinstance(error, BrokenPipeError) else _complain(error, _FAILED)
    if status == _INTERRUPTED:
        print("zipai: interrupted", file=sys.stderr)
    # A bot in this process may still print at exit. Keep that out of standard output.
    sys.stdout = sys.stderr
    gc.freeze()
    sys.exit(status)


def _hash_as_workers_do() -> None:
    """Restarts Python with the workers' `PYTHONHASHSEED`, if bots will run in this process.

    A bot then iterates over a set of cards in the same order here as in a worker.
    """
    words = sys.argv[1:]
    in_foreground = re.search(r" --only\b| --workers[ =]0\b", f" {' '.join(words)}")
    is_the_command = sys.orig_argv[-len(words) :] == words and sys.gettrace() is None
    if (
        in_foreground
        and is_the_command
        and os.name == "posix"
        and "PYTHONHASHSEED" not in os.environ
    ):
        os.execve(sys.executable, sys.orig_argv, {**os.environ, "PYTHONHASHSEED": "0"})


def _run() -> int:
    # Imported here, so that Ctrl-C during start-up gets no traceback.
    import typer

    from zipai.cli.app import app

    # So that `pkg.module:Bot` is found here as it is under `python -m zipai`.
    sys.path.append("")
    try:
        return int(app(prog_name="zipai", standalone_mode=False) or 0)
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "zipai")
        return _complain(f"{error.format_message()}\nTry '{command} --help'.", error.exit_code)
    except SystemExit as leaving:
        # Typer turns a closed pipe into exit 1.
        if isinstance(leaving.__context__, BrokenPipeError):
            raise leaving.__context__ from None
        raise
    except ZipaiError as error:
        return _complain(error, _FAILED if error._in_play else _BAD_INPUT)


def _complain(message: object, status: int) -> int:
    print(f"zipai: {message}", file=sys.stderr)
    return status
