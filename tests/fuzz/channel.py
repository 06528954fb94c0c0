"""Targets for the pipes between a worker and an isolated bot's process."""

import io
import json
import shutil
from contextlib import redirect_stderr
from pathlib import Path

import zipai
from sandboxing import PROBLEM
from zipai._core import ViewReader, ViewWriter
from zipai.bots.tracebacks import from_dump
from zipai.report import write_report

from fuzz import mutate
from fuzz.cases import accepted, changed, midgame

#: Writes to the pipe for answers, as it loads and in one decision of each game.
HOSTILE = """
import os, sys, zipai
frame = sys._getframe()
while "replies" not in frame.f_locals:
    frame = frame.f_back
pipe, lines = frame.f_locals["replies"].fileno(), {lines!r}
os.write(pipe, {greeting!r})
class It(zipai.Bot):
    def start(self, game, seat):
        self.wait = self.rng.choice([0, 1, 2, 999])
    def choose(self, view):
        if (wait := self.wait) >= 0:
            self.wait -= 1
        if wait == 0:
            os.write(pipe, self.rng.choice(lines))
        return view.legal[0]
"""
GREETINGS = [
    {"has": ["start", "finish"]},
    {"has": ["choose_batch"]},
    {"has": ["choose_among"]},
    {"cannot_load": "the source of bot 'greedy' has changed", "changed": True},
    {"cannot_load": "cannot load bot 'it': no\nTraceback"},
]
FAULT = {"kind": "error", "message": "ValueError: no", "traceback": "Trace", "out_of_memory": False}
ANSWERS = [*GREETINGS, FAULT, FAULT, FAULT, FAULT | {"kind": "illegal"}, 3, [3, 4], {}, "draw"]
DUMP = """Fatal Python error: Segmentation fault

Thread 0x00007f01 (most recent call first):
  File "<string>", line 1 in <module>

Current thread 0x00007f02 (most recent call first):
  File "entries/it.py", line 3 in \\u5b89
  File "entries/\\xe9.py", line 1 in choose
"""


def bot_requests(rng):
    """A view on its way to a bot. It has no checksum, since only the worker writes it."""
    state = midgame(rng)
    view, reader = state.view(state.player or 0), ViewReader(state.game)
    data = ViewWriter().write(b"", view)[4:]
    assert ViewReader(state.game).read(data) == view
    assert isinstance(reader.read(changed(rng, data, mutate.blob)), zipai.View)


def crash_dumps(rng):
    Path("entries").mkdir(exist_ok=True)
    source = changed(rng, b"# coding: latin-1\nimport os\nos.abort()\n", mutate.blob)
    Path("entries/it.py").write_bytes(rng.choice([source, b"# coding: hex\n\n\n"]))
    dump = changed(rng, DUMP, mutate.text).encode(errors="replace").decode()
    if not from_dump(dump):
        raise zipai.BotError("it has no frames")


def bot_answers(rng):
    """Whatever a bot writes, it harms only itself. A case is some dozens of games."""
    lines = [_line(rng, rng.choice([*ANSWERS, DUMP])) for _ in range(12)]
    greeting = _line(rng, rng.choice([*GREETINGS, FAULT, DUMP])) * (rng.random() < 0.4)
    shutil.rmtree("entries", ignore_errors=True)
    Path("entries").mkdir()
    Path("entries/it.py").write_text(HOSTILE.format(lines=lines, greeting=greeting), "utf-8")
    Path("out.db").unlink(missing_ok=True)
    settings = {"games": 12, "seed": 2**32 + rng.getrandbits(32), "workers": 1, "out": "out.db"}
    settings |= {"move_time": 0.3, "load_time": 10, "sandbox": rng.random() < 0.4 and not PROBLEM}
    with redirect_stderr(io.StringIO()) as warnings:
        if rng.random() < 0.3:
            with accepted():
                rows = zipai.league("zhen-pai", "entries", **settings).ladder
        else:
            rows = _tournament(settings).standings
    assert "\x1b" not in warnings.getvalue()
    assert not any(row.faults for row in rows if row.bot != "it")
    with accepted():
        write_report("out.db", "report")
    shutil.rmtree("report") if Path("report").is_dir() else Path("report").unlink()


def _tournament(settings):
    try:
        return zipai.tournament(
            "zhen-pai", ["it=entries/it.py", "greedy"], isolate=True, **settings
        )
    except zipai.BotError as error:
        message = str(error)
        assert message.startswith(("cannot load bot 'it'", "bot 'it' always faults")), message
        assert len(message.encode()) < 50_000
        raise


def _line(rng, answer):
    if answer is DUMP:
        return changed(rng, DUMP, mutate.text).encode(errors="replace")
    if isinstance(answer, dict) and rng.random() < 0.3:
        ending = rng.choice(["\x1b[2J", "\ud800", "\0", "x" * 100_000])
        answer = {key: own + ending if isinstance(own, str) else own for key, own in answer.items()}
    line = json.dumps(changed(rng, answer) if rng.random() < 0.7 else answer).encode()
    if rng.random() < 0.2:
        line = rng.choice([mutate.blob(rng, line), b"[" * 5000, b"9" * 5000, line + b"\n" + line])
    return line + b"\n"
