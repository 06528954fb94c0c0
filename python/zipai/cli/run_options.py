"""The options that the commands share for a run's settings, and what happens around a run."""

import functools
import inspect
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated, Any, TypeAlias

import typer

from zipai.arena.settings import DEFAULT_LOAD_TIME, DEFAULT_MOVE_TIME
from zipai.cli.streams import reserve_stdout

#: The values of a command's shared options, by their names in `_OPTIONS`.
RunOptions: TypeAlias = dict[str, Any]

# By name: the type, the default, the placeholder for the value, and the help.
_OPTIONS: dict[str, tuple[Any, object, str | None, str]] = {
    "seed": (int | None, None, "S", "Fixes every result. Default: a new one, or the run's own."),
    "workers": (int | None, None, "N", "Default: the usable cores. 0 runs bots in this process."),
    "by": (str, "wins", "wins|score", "What the bots are ranked or compared by."),
    "out": (str | None, None, "RUN", "A file to keep the games in, or to resume or extend."),
    "no_moves": (bool, False, None, "Keep only how each game ended."),
    "move_time": (float, DEFAULT_MOVE_TIME, "SECONDS", "A bot that takes longer forfeits."),
    "strict": (bool, False, None, "End the run at the first fault."),
    "isolate": (bool, False, None, "Run each plugin bot in a process of its own."),
    "memory": (int | None, None, "MB", "A bot that holds more forfeits. Implies --isolate."),
    "load_time": (float, DEFAULT_LOAD_TIME, "SECONDS", "The most that a bot may take to load."),
    "logs": (str | None, None, "DIR", "Write what each bot prints to a file in this folder."),
    "timings": (bool, False, None, "Show how long each plugin bot takes to decide."),
    "deals": (str | None, None, "duplicate|fresh", "With fresh, every game has its own decks."),
    "sandbox": (bool, False, None, "For strangers' bots: no files, network or other processes."),
    "against": (str | None, None, "BOT", "Each bot plays alone against a table of this one."),
    "adjust_luck": (bool, False, None, "Also estimate the results with much of the luck removed."),
    "scheduler": (str | None, None, "ADDRESS", "Play on the Dask cluster at this address."),
}
#: Those that apply to both `diff` and `tune`.
TOOL_OPTIONS = (
    *("seed", "workers", "move_time", "strict", "isolate", "memory"),
    *("load_time", "logs", "timings", "deals", "sandbox"),
)


def with_run_options(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds these shared options to a command, or all of them. It gets them as `options`."""
    added = [_parameter(name) for name in names or _OPTIONS]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def run(**arguments: Any) -> None:
            options = {parameter.name: arguments.pop(parameter.name) for parameter in added}
            command(options=options, **arguments)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]
        # Typer reads a command's options from these two.
        run.__dict__["__signature__"] = inspect.Signature([*own, *added])
        run.__annotations__ = {p.name: p.annotation for p in (*own, *added)}
        return run

    return decorate


def _parameter(name: str) -> inspect.Parameter:
    kind, default, placeholder, help = _OPTIONS[name]
    option = typer.Option(f"--{name.replace('_', '-')}", metavar=placeholder, help=help)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


def print_result(result: Any, as_json: bool, show: Callable[[Any], None]) -> None:
    """Prints its `to_dict()` as JSON, or else lets `show` print it for people."""
    if as_json:
        print(json.dumps(result.to_dict()), flush=True)
    else:
        show(result)


@contextmanager
def playing(
    options: RunOptions, as_json: bool, show: Callable[[Any], None]
) -> Iterator[dict[str, Any]]:
    """Yields the options as a run's keyword arguments. If it is stopped, shows its result."""
    from zipai.arena.fault_log import warn
    from zipai.arena.runner import Interrupted

    if as_json:
        reserve_stdout()
    arguments = {**options, "progress": sys.stderr.isatty()}
    if "no_moves" in arguments:
        arguments["moves"] = not arguments.pop("no_moves")
    with ExitStack() as stack:
        if (address := arguments.pop("scheduler", None)) is not None:
            from zipai.arena.venues.cluster import connect

            arguments["executor"] = stack.enter_context(connect(address))
        try:
            yield arguments
        except KeyboardInterrupt as interrupt:
            if isinstance(interrupt, Interrupted):
                print_result(interrupt.result, as_json, show)
            if (out := options.get("out")) and os.path.exists(os.path.expanduser(out)):
                warn(f"the same command resumes {out}")
            raise
