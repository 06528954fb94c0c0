"""A run's progress, on standard error if that is a terminal."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar(title: str, total: int, *, shown: bool) -> Iterator[Callable[[int], None]]:
    """Draws on standard error, if that is a terminal. Yields `report(games_played)`."""
    if not shown:
        yield lambda played: None
        return
    # Rich is slow to import.
    from rich import progress as columns
    from rich.console import Console

    # Without wrapping, a command that is printed meanwhile can be copied.
    console = Console(stderr=True, soft_wrap=True)
    progress = columns.Progress(
        columns.TextColumn("{task.description}", markup=False),
        columns.BarColumn(bar_width=30),
        columns.TaskProgressColumn(),
        columns.TextColumn("{task.completed:,} games"),
        columns.TimeRemainingColumn(),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    task = progress.add_task(title, total=total)
    try:
        progress.start()
        yield _throttled(lambda played: progress.update(task, completed=played, refresh=True))
    finally:
        progress.stop()


@contextmanager
def progress_line(status: Callable[[], str], *, shown: bool) -> Iterator[Callable[[], None]]:
    """For a run with no known end. Yields `redraw()`, which may be called at any rate."""
    if not shown:
        yield lambda: None
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    console = Console(stderr=True, soft_wrap=True)
    live = Live(Text(), console=console, auto_refresh=False, transient=True, redirect_stdout=False)
    try:
        if console.is_terminal:
            live.start()
        yield _throttled(lambda: live.update(Text(status()), refresh=True))
    finally:
        live.stop()


def _throttled(draw: Callable[..., None]) -> Callable[..., None]:
    """Skips the calls that come too soon after the last one drawn."""
    drawn = time.monotonic()

    def redraw(*arguments: object) -> None:
        nonlocal drawn
        if time.monotonic() - drawn >= _REDRAW_SECONDS:
            draw(*arguments)
            drawn = time.monotonic()

    return redraw
