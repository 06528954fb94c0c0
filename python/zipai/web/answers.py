"""The API's JSON responses."""

import json

from starlette.responses import Response


class Refusal(Exception):
    """Refuses a request with an HTTP status and a reason. The request has changed nothing."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def answer(content: object, status: int = 200) -> Response:
    # The JSON is ASCII, because a reason may quote a lone surrogate, which UTF-8 cannot encode.
    return Response(json.dumps(content, separators=(",", ":")), status, None, "application/json")


def refuse(status: int, reason: object) -> Response:
    return answer({"error": str(reason)}, status)
