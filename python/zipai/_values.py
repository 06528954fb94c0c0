"""Values typed on a command line."""

import json


def read_value(text: str) -> object:
    """JSON if it is that, and otherwise the text itself. Python's `True` is taken as meant."""
    text = text.strip()
    try:
        return json.loads({"True": "true", "False": "false", "None": "null"}.get(text, text))
    except (ValueError, RecursionError):
        return text
