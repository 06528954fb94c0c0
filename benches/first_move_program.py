"""A program that plays its first legal move. Given a file, it also logs there what it reads."""

import json
import os
import sys

log = os.open(sys.argv[1], os.O_WRONLY | os.O_APPEND) if sys.argv[1:] else None
for line in sys.stdin:
    if log is not None:
        os.write(log, f"{os.getpid()} {line}".encode())
    if view := json.loads(line).get("view"):
        print(json.dumps({"action": view["legal"][0]}), flush=True)
