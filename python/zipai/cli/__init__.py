"""The `zipai` command: a file for each subcommand, and here the exit status."""

import io
import os
import sys
from typing import NoReturn

from zipai._errors import BotFault, ZipaiError

_FAILED, _BAD_INPUT, _INTERRUPTED = 1, 2, 130


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that is not UTF-8 gets a stand-in for what it cannot show.
            stream.reconfigure(errors="replace")
    try:
        status = _run()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except OSError as error:
        # What could not be written must not be tried again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = _FAILED if isinstance(error, BrokenPipeError) else _complain(error, _FAILED)
    if status == _INTERRUPTED:
        print("zipai: interrupted", file=sys.stderr)
    sys.exit(status)


def _run() -> int:
    # Imported here, so that Ctrl-C during start-up gets no traceback.
    import typer

    from zipai.cli.app import app

    try:
        return int(app(prog_name="zipai", standalone_mode=False) or 0)
    except typer.TyperException as error:
        return _complain(f"{error.format_message()}\nTry 'zipai --help'.", error.exit_code)
    except ZipaiError as error:
        return _complain(error, _FAILED if isinstance(error, BotFault) else _BAD_INPUT)


def _complain(message: object, status: int) -> int:
    print(f"zipai: {message}", file=sys.stderr)
    return status
