"""Work that may take a while, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from zipai.web.answers import Refusal

_Result = TypeVar("_Result")


async def think(work: Callable[[], _Result]) -> _Result:
    """A pool would make games wait for each other's bots, and Ctrl-C wait for all of them."""
    outcome: Future[_Result] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    try:
        return await asyncio.wrap_future(outcome)
    except asyncio.CancelledError:
        raise Refusal(503, "the server is stopping") from None
