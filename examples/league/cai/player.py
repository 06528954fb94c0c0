"""An entry as a program, which could be in any language. It plays its longest move."""

import json
import sys

for line in sys.stdin:
    if view := json.loads(line).get("view"):
        print(json.dumps({"action": max(view["legal"], key=len)}), flush=True)
