"""The `zipai` command: each subcommand has a file, and this one sets the exit status."""

import gc
import os
import re
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from zipai._errors import ZipaiError
from zipai.cli import streams
from zipai.text.escaping import printable_lines

_FAILED, _BAD_INPUT, _INTERRUPTED = 1, 2, 130


def main() -> NoReturn:
    _hash_as_workers_do()
    # Collect less often: a short command is mostly imports, which make objects but no garbage.
    gc.set_threshold(100_000)
    streams.prepare()
    stopped_by: list[int] = []

    def terminate(number: int, _: object) -> None:
        stopped_by.append(number)
        signal.signal(number, signal.SIG_DFL)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, terminate)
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
        _complain("interrupted", status)
    if stopped_by:
        # Whoever sent the signal expects to see that it ended the process.
        with suppress(OSError):
            sys.stdout.flush()
        signal.raise_signal(stopped_by[0])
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
    seed = os.environ.get("PYTHONHASHSEED", "")
    is_set = seed.isdigit() and not sys.flags.ignore_environment
    if not in_foreground or not is_the_command or is_set:
        return
    environment, command = dict(os.environ), sys.orig_argv
    if sys.flags.ignore_environment:
        # pipx starts Python with `-E`, which also ignores the hash seed. This has the same effect.
        environment = {key: text for key, text in environment.items() if key[:6] != "PYTHON"}
        environment |= {"PYTHONNOUSERSITE": "1"} if sys.flags.no_user_site else {}
        environment |= {"PYTHONSAFEPATH": "1"} if sys.flags.isolated else {}
        is_module = sys.argv[0].endswith("__main__.py")
        start = ["-m", "zipai"] if is_module else [sys.orig_argv[-len(words) - 1]]
        command = [sys.executable, *start, *words]
    environment["PYTHONHASHSEED"] = seed if seed.isdigit() else "0"
    _restart(command, environment)


def _restart(command: list[str], environment: dict[str, str]) -> NoReturn:
    if sys.platform == "win32":
        from zipai._children import start_in_job

        # Here `execve` would return to the shell at once. The child gets Ctrl-C by itself.
        signal.signal(signal.SIGINT, lambda *_: None)
        child, _ = start_in_job([sys.executable, *command[1:]], env=environment, close_fds=False)
        status = child.wait()
        sys.exit(status - (status >> 31 << 32))  # Python takes it as a signed number.
    else:
        os.execve(sys.executable, command, environment)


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
        mistake = error.format_message() + _misplaced_game(command, sys.argv[2:])
        return _complain(f"{mistake}\nTry '{command} --help'.", error.exit_code)
    except SystemExit as leaving:
        # Typer turns a closed pipe into exit 1.
        if isinstance(leaving.__context__, BrokenPipeError):
            raise leaving.__context__ from None
        raise
    except ZipaiError as error:
        return _complain(error, _FAILED if error._in_play else _BAD_INPUT)


def _misplaced_game(command: str, words: list[str]) -> str:
    """Advice for the two commands that, unlike the others, take their game as an option."""
    from zipai._core import games

    if not command.endswith((" check-bot", " new-bot")) or "--game" in words:
        return ""
    return next((f"; write --game {word}" for word in words if word in games()), "")


def _complain(message: object, status: int) -> int:
    print(f"zipai: {printable_lines(str(message))}", file=sys.stderr)
    return status
