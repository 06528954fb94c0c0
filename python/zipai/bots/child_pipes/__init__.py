"""A child's input and output pipes, on which no wait is longer than the caller allows."""

import sys

if sys.platform == "win32":
    from zipai.bots.child_pipes.threaded import Pipes
else:
    from zipai.bots.child_pipes.polled import Pipes

__all__ = ["Pipes"]
