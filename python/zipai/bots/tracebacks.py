"""Shows a bot's author their own traceback, and none of ours."""

import contextlib
import importlib
import os
import traceback
from pathlib import Path

_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"


def explain(headline: str, error: BaseException) -> str:
    """The headline and the error, then the bot's own frames if it has any."""
    report = traceback.TracebackException.from_exception(error)
    _drop_our_frames(report)
    summary = f"{headline}: {_summary(report)}"
    if not report.stack and not isinstance(error, SyntaxError):
        return summary
    return f"{summary}\n{''.join(report.format()).rstrip()}"


def _summary(report: traceback.TracebackException) -> str:
    # A syntax error's place comes first, indented; notes come last.
    return next(line for line in report.format_exception_only() if line[0] != " ").strip()


def _drop_our_frames(report: traceback.TracebackException) -> None:
    chain = [report]
    for link in chain:
        link.stack[:] = [frame for frame in link.stack if not _is_ours(frame.filename)]
        chain.extend(earlier for earlier in (link.__cause__, link.__context__) if earlier)


def _is_ours(filename: str) -> bool:
    return filename.startswith(
        (_PACKAGE, "<frozen importlib", importlib.__file__, contextlib.__file__)
    )
