"""The pipes to a bot's process. Windows' kind works on every system, so it is tested on all."""

import os
import subprocess
import sys

import pytest
from support import wait_for
from zipai.bots import child_pipes
from zipai.bots.child_pipes import threaded

KINDS = {kind.__module__.rpartition(".")[2]: kind for kind in (child_pipes.Pipes, threaded.Pipes)}
each_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


@each_kind
def test_pipes_never_wait_longer_than_asked_and_lose_nothing(kind):
    read_end, write_end = os.pipe()
    copy = "i, o = sys.stdin.buffer, sys.stdout.buffer\nwhile d := i.read1(): o.write(d); o.flush()"
    echo = [sys.executable, "-S", "-c", f"import sys\n{copy}"]
    with subprocess.Popen(echo, stdin=read_end, stdout=subprocess.PIPE) as child:
        ends = kind(write_end, child.stdout.fileno(), read_end)
        ends.stop_counting()
        assert ends.read(0.01) is None
        # More than the pipes hold, so a write that waited for the child would never end.
        message, sent, received = os.urandom(500_000), 0, b""
        while len(received) < len(message):
            sent += ends.write(message[sent:], 0.01) if sent < len(message) else 0
            received += ends.read(0.01) or b""
        ends.close_input()
        assert (received, child.wait(60)) == (message, 0)


@each_kind
def test_pipes_tell_when_the_child_has_gone(kind):
    (its_input, to_child), (from_child, its_output) = os.pipe(), os.pipe()
    ends = kind(to_child, from_child, its_input)
    ends.stop_counting()
    os.close(its_output)
    assert (ends.write(b"lost"), ends.read(60)) == (4, b"")
    ends.close_input()
    os.close(from_child)


def test_pipes_tell_whether_the_child_has_read():
    (its_input, to_child), (from_child, its_output) = os.pipe(), os.pipe()
    ends = child_pipes.Pipes(to_child, from_child, its_input)
    ends.write(b"line\n")
    assert (ends.read(0.1), ends.unread_bytes()) == (None, 5)
    assert os.read(its_input, 100) == b"line\n"
    wait_for(lambda: ends.unread_bytes() == 0)
    ends.stop_counting()
    ends.close_input()
    os.close(its_output)
    os.close(from_child)
