"""The options that `diff` and `tune` share."""

from typing import Annotated

import typer

#: Those of a run's options that apply to both, by their names in `run_options.py`.
TOOL_OPTIONS = (
    *("seed", "workers", "move_time", "strict", "isolate", "memory"),
    *("load_time", "logs", "timings", "deals", "sandbox"),
)
ByObjective = Annotated[
    str | None,
    typer.Option(metavar="wins|score", help="What a gain is in. Default: the game's objective."),
]
