"""Messages between a worker process and its parent: pickles, each after its length."""

import pickle
from typing import IO, Any, NamedTuple


class Loading(NamedTuple):
    """The worker is about to load this entry, or has finished loading one."""

    name: str | None


def send(pipe: IO[bytes], message: object) -> None:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(body).to_bytes(8, "little") + body)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """Raises `EOFError` if the other side has gone."""
    return pickle.loads(_read(pipe, int.from_bytes(_read(pipe, 8), "little")))


def _read(pipe: IO[bytes], size: int) -> bytes:
    if len(content := pipe.read(size)) < size:
        raise EOFError
    return content
