"""Listens on a port, and runs the app until Ctrl-C."""

import socket
import sys
from collections.abc import Sequence

import uvicorn

from zipai import ZipaiError
from zipai._children import allow_open_files
from zipai.web.app import make_app
from zipai.web.guard import Guard, Site, is_loopback
from zipai.web.lobby import Lobby
from zipai.web.stream import MAX_STREAMS

# Besides the streams, a browser keeps a connection or two open for its requests.
_OPEN_FILES = 4 * MAX_STREAMS
_DEAD_READER_SECONDS = 60


class _Server(uvicorn.Server):
    def __init__(self, settings: uvicorn.Config, lobby: Lobby) -> None:
        super().__init__(settings)
        self._lobby = lobby

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        if sys.platform == "win32":
            from zipai.web import windows_loop

            windows_loop.run(self.serve(sockets))
        else:
            super().run(sockets)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._lobby.resume_timers()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._lobby.close()  # This ends the streams, which uvicorn would wait for.
        await super().shutdown(sockets)


def run(lobby: Lobby, host: str, port: int, allowed: Sequence[Site]) -> None:
    allow_open_files(_OPEN_FILES)
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        local = is_loopback(address)
        app = Guard(make_app(lobby), host, allowed, any_address=not local)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        shown = f"[{shown}]" if ":" in shown else shown
        print(f"Play at http://{shown}:{port}/ (Ctrl-C stops the server)", flush=True)
        if not local:
            print("Anyone who can reach this machine can play too.", flush=True)
        settings = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        _Server(settings, lobby).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        # This sets SO_REUSEADDR, but not on Windows, where two servers could then share the port.
        listener = socket.create_server(address, family=family)
    except (OSError, ValueError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise ZipaiError(
            f"cannot listen on {host} port {port}: {reason}; try another --host or --port"
        ) from None
    # Connections inherit this option. Without it, a response's body comes 40 ms after its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Linux then drops a connection that takes no data, because its reader is stuck or gone.
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(
            socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * _DEAD_READER_SECONDS
        )
    return listener
