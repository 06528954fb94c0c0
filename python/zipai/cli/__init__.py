"""The `zipai` command: a file for each subcommand, and here the exit status."""

import sys
from typing import NoReturn

from zipai._errors import BotError, ZipaiError
from zipai.cli import streams

_FAILED, _BAD_INPUT, _INTERRUPTED = 1, 2, 130


def main() -> NoReturn:
    streams.prepare()
    try:
        status = _run()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except OSError as error:
        streams.abandon_stdout()
        # A reader such as `head` may leave once it has enough.
        status = 0 if isinstance(error, BrokenPipeError) else _complain(error, _FAILED)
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
        in_play = isinstance(error, BotError) and error._in_play
        return _complain(error, _FAILED if in_play else _BAD_INPUT)


def _complain(message: object, status: int) -> int:
    print(f"zipai: {message}", file=sys.stderr)
    return status
