"""Prints an opponent bot's error on standard error."""

import sys

from zipai.bots.tracebacks import explain


def print_failure(headline: str, error: BaseException) -> None:
    print(f"zipai: {explain(headline, error)}", file=sys.stderr, flush=True)
