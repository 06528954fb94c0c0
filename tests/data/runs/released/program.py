"""An `exec:` program."""

import json
import sys

for line in sys.stdin:
    if view := json.loads(line).get("view"):
        print(json.dumps({"action": view["legal"][-1]}), flush=True)
