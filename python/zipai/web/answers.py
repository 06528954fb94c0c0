"""What the API answers with."""

import json

from starlette.responses import Response


class Refusal(Exception):
    """A request that cannot be met, and changes nothing."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def answer(content: object, status: int = 200) -> Response:
    # In ASCII, since a reason may quote text that no encoding can hold.
    return Response(json.dumps(content, separators=(",", ":")), status, None, "application/json")


def refuse(status: int, reason: object) -> Response:
    return answer({"error": str(reason)}, status)
