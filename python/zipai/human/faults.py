"""How the commands tell of an opponent's accident."""

import sys

from zipai.bots.tracebacks import explain


def print_failure(headline: str, error: BaseException) -> None:
    print(f"zipai: {explain(headline, error)}", file=sys.stderr, flush=True)
