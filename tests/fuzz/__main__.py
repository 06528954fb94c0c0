"""`python -m fuzz`, from `tests`: runs each target for a while, and lists its finds."""

import argparse
import faulthandler
import itertools
import os
import random
import sys
import tempfile
import time
import traceback
from collections import Counter

from fuzz.targets import TARGETS, attempt

HANG_SECONDS = 120


def fuzz(name, first, seconds):
    """Shows the first case of each kind of find, and returns how many kinds there were."""
    finds, taken, deadline = Counter(), 0, time.monotonic() + seconds
    for case in itertools.count(first):
        # After a crash or a hang, this file has the case.
        with open("case", "w") as note:
            print(name, case, file=note)
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        try:
            taken += attempt(name, case)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A Rust panic is no `Exception`.
            cause = error.__cause__ or error
            place = traceback.extract_tb(cause.__traceback__)[-1]
            kind = type(cause), place.filename, place.lineno, str(cause)[:20]
            finds[kind] += 1
            if finds[kind] == 1:
                print(f"\nTo repeat: python -m fuzz {name} --first {case} --seconds 0")
                traceback.print_exc(file=sys.stdout)
        if time.monotonic() > deadline:
            break
    print(f"{name}: {case + 1 - first:,} cases, {taken:,} accepted, {finds.total():,} finds")
    return len(finds)


def main():
    parser = argparse.ArgumentParser(prog="python -m fuzz")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=120, help="for each target")
    parser.add_argument("--first", type=int, default=random.getrandbits(40), help="the first case")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"there is no target {unknown.pop()}")
    sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    faulthandler.enable()
    home = os.getcwd()
    with tempfile.TemporaryDirectory(prefix="zipai-fuzz-") as folder:
        print(f"From case {options.first}, in {folder}")
        os.chdir(folder)
        try:
            names = options.targets or TARGETS
            return sum(fuzz(name, options.first, options.seconds) for name in names) > 0
        finally:
            os.chdir(home)


sys.exit(main())
