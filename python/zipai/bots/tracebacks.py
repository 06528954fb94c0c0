"""Shows a bot's author their own traceback, and none of ours."""

import importlib
import os
import traceback
from pathlib import Path

_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"


def explain(headline: str, error: BaseException) -> str:
    """The headline and the error, then the bot's own frames if it has any."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not _is_ours(frame.filename)]
    summary = list(report.format_exception_only())[-1].strip()
    if not report.stack and not isinstance(error, SyntaxError):
        return f"{headline}: {summary}"
    return f"{headline}: {summary}\n{''.join(report.format()).rstrip()}"


def _is_ours(filename: str) -> bool:
    return filename.startswith((_PACKAGE, "<frozen importlib", importlib.__file__))
