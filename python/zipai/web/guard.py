"""Checks every request before the app sees it."""

import ipaddress
import re
from collections.abc import Iterable

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zipai.web.answers import Refusal, refuse

MAX_BODY = 4096

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")
_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class Guard:
    """Protects against DNS rebinding and cross-site request forgery by other sites' pages.

    The `Host` header must be loopback or one of `names`; with `any_address`, it may also be any
    IP address. A POST must be JSON, and must not come from another origin.
    """

    def __init__(self, app: ASGIApp, names: Iterable[str], *, any_address: bool) -> None:
        self._app, self._any_address = app, any_address
        self._names = {"localhost", *(_name_in(name) or name.lower() for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message["headers"], *_HEADERS]}
            await send(message)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        try:
            headers = Headers(scope=scope)
            self._check_host(headers.get("host", ""))
            unread = [await _whole_body(headers, receive)]
            if scope["method"] == "POST":
                _check_post(headers)
        except Refusal as refusal:
            await refuse(refusal.status, refusal)(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive_again, send_with_headers)

    def _check_host(self, host: str) -> None:
        name = _name_in(host)
        if not (name in self._names or is_loopback(name) or (self._any_address and _address(name))):
            raise Refusal(400, f"the Host {host!r} is not this server's: see --allow-host")


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address is not None and address.is_loopback


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _name_in(host: str) -> str:
    found = _HOST.fullmatch(host.lower())
    return found[1] or found[2] if found else ""


def _check_post(headers: Headers) -> None:
    origin = headers.get("origin")
    if origin is not None and origin.partition("://")[2].lower() != headers["host"].lower():
        raise Refusal(403, f"requests from {origin!r} are not taken")
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refusal(415, "the body must be sent as application/json")


async def _whole_body(headers: Headers, receive: Receive) -> Message:
    body, more, promised = b"", True, int(headers.get("content-length", 0))
    while more and max(promised, len(body)) <= MAX_BODY:
        message = await receive()
        if message["type"] != "http.request":
            raise Refusal(400, "the body was cut short")
        body, more = body + message.get("body", b""), message.get("more_body", False)
    if max(promised, len(body)) > MAX_BODY:
        raise Refusal(413, f"a request's body is limited to {MAX_BODY:,} bytes")
    return {"type": "http.request", "body": body}
