"""An event loop for a server on Windows, where neither of asyncio's own will do.

The selector loop takes only 512 sockets. The proactor loop closes the listening socket for good if
a client leaves before it is accepted, and prints a traceback when one resets its connection.
"""

import asyncio
import socket
import sys
from collections.abc import Coroutine
from typing import Any

assert sys.platform == "win32"

# ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED and WSAENOTCONN. Python has a `ConnectionError` for
# each of the other codes.
_CONNECTION_GONE = 59, 64, 10057
_RETRY_SECONDS = 1


def run(main: Coroutine[Any, Any, None]) -> None:
    """As `asyncio.run`, which takes no other loop before Python 3.12."""
    loop = asyncio.ProactorEventLoop(_Proactor())
    loop.set_exception_handler(_report)
    try:
        loop.run_until_complete(main)
    finally:
        if tasks := asyncio.all_tasks(loop):
            for task in tasks:
                task.cancel()
            loop.run_until_complete(asyncio.wait(tasks))
        loop.close()


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._next_client(listener))

    async def _next_client(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if listener.fileno() < 0:
                    raise
                if not _has_client_left(error):
                    # Any other error, such as a lack of buffers, must not end the listening either.
                    await asyncio.sleep(_RETRY_SECONDS)


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not _has_client_left(context.get("exception")):
        loop.default_exception_handler(context)


def _has_client_left(error: object) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", 0) in _CONNECTION_GONE
