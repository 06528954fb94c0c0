"""The peak memory of a process that is given 16 MiB of contrived JSON, by each way in.

Each figure is the highest over all the places in the file that the shape can take.
"""

import json
import multiprocessing
import os
import pickle
import shutil
import sqlite3
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any

import zipai
from tables import cells, columns, print_tables
from zipai import _win32

SIZE = (16 << 20) - 40_000
GAME = zipai.Game("2-7-10")


def repeated(start: str, item: str, end: str, encoding: str = "utf-8") -> Callable[[], str]:
    return lambda: start + item * (SIZE // len(item.encode(encoding))) + end


def listed(item: str) -> Callable[[], str]:
    return repeated('["😀",', f"{item},", f"{item}]")


# One emoji makes Python keep the whole text in four bytes a character, which is the worst case.
SHAPES = {
    "Tiny lists": listed("[0]"),
    "Tiny objects": listed('{"":0}'),
    "Keys": lambda: '{"😀":0' + "".join(f',"{key:06x}":0' for key in range(SIZE // 11)) + "}",
    "Deep nesting": lambda: "[" * (SIZE // 2) + '"😀"' + "]" * (SIZE // 2),
    "Moves": repeated("[", '"draw",', '"😀"]'),
    "Events": repeated("[", '{"kind":"draw"},', '"😀"]'),
    "One text of cards": repeated('"😀', "s1,", '"'),
    "One text with escapes": repeated(r'"\ud83d\ude00', r"s1 s2 s3\n", '"'),
    "UTF-16": repeated('"😀', "拾", '"', "utf-16-le"),
    "UTF-32": repeated('["😀",', "0,", "0]", "utf-32-le"),
}


def places(kind: str) -> Iterator[str]:
    """Documents of this kind, each with `"@"` in another place."""
    view, melds = GAME.start(1).view(), {"melds": ["@", "", ""]}
    plain = json.loads(view.sample(1).to_json())
    records = [plain | {key: "@"} for key in ("notes", "game", "rules", "decks", "actions")]
    records += [plain | {"position": plain["position"] | part} for part in (melds, {"scores": "@"})]
    records.append(plain | {"decks": ["@"]})
    room = {"format": 1, "seats": [None] * 3, "record": plain}
    seen = dict(view.to_dict())
    settings = json.loads(query("run.db", "SELECT settings FROM run"))
    documents = {
        "record": records,
        "room": [
            room | {"notes": "@"},
            room | {"seats": "@"},
            *(room | {"record": r} for r in records),
        ],
        "position": [
            *(seen | {key: "@"} for key in ("events", "scores", "notes", "hand")),
            seen | melds,
            seen | {"events": [{"kind": "ti", "notes": "@"}]},
        ],
        "run": [
            *(settings | {key: "@"} for key in ("notes", "rules", "bots", "seed")),
            settings | {"bots": [settings["bots"][0] | {"identity": "@"}]},
        ],
    }
    return map(json.dumps, documents[kind])


def query(path: str | Path, sql: str, *values: object) -> Any:
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return next(database.execute(sql, values), [None])[0]


def write_files(shape: str) -> None:
    zipai.tournament(GAME, ["random"], games=1, seed=1, out="run.db")
    filling, encoding = SHAPES[shape](), shape if shape.startswith("UTF") else "utf-8"
    for kind in ("record", "room", "position", "run"):
        for number, document in enumerate(places(kind)):
            text, path = document.replace('"@"', filling), Path(f"{kind}-{number}.json")
            if kind == "run":
                shutil.copyfile("run.db", path := path.with_suffix(".db"))
                checksum = zlib.crc32(f"{text}\n{{}}".encode())
                query(
                    path, "UPDATE run SET settings = ?, notes = '{}', checksum = ?", text, checksum
                )
            else:
                path.write_bytes(text.encode(encoding))


def command(name: str, path: Path) -> None:
    from zipai.cli import main

    sys.argv = ["zipai", name, str(path), "--iterations", "1"]
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        main()


def as_text(path: Path) -> str:
    return (content := path.read_bytes()).decode(json.detect_encoding(content))


class PickledState:
    def __init__(self, path: Path) -> None:
        self.path = path

    def __reduce__(self) -> tuple[object, ...]:
        return zipai.State.from_json, (as_text(self.path),)


#: By title: the kind of file, and how it is read.
WAYS: dict[str, tuple[str, Callable[[Path], object]]] = {
    "Text": ("record", lambda path: zipai.State.from_json(as_text(path))),
    "Bytes": ("record", lambda path: zipai.State.from_json(path.read_bytes())),
    "Pickle": ("record", lambda path: pickle.loads(pickle.dumps(PickledState(path)))),
    "`replay`": ("record", partial(command, "replay")),
    "`hint`, record": ("record", partial(command, "hint")),
    "`hint`, position": ("position", partial(command, "hint")),
    "Room": ("room", lambda path: zipai.Room.from_json(as_text(path))),
    "Run": ("run", lambda path: zipai.open_run(path).close()),
}


def peak_megabytes() -> float:
    if sys.platform == "win32":
        return _win32.resident_sizes(os.getpid())[0] / 1e6
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def peak_of(way: str) -> float:
    kind, read = WAYS[way]
    for path in Path().glob(f"{kind}-*"):
        with suppress(zipai.ZipaiError, SystemExit):
            read(path)
    return peak_megabytes()


def added_to_dict(path: Path) -> float:
    """The caller's own dict takes up to 500 MB, so this is only what reading it adds."""
    with suppress(RecursionError, zipai.ZipaiError):
        before = None
        given = json.loads(path.read_bytes())
        before = peak_megabytes()
        zipai.View.from_dict(given)
    return peak_megabytes() - before if before else 0.0


def in_new_process(function: Callable[[Any], Any], argument: object) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, argument).result()


def memory() -> None:
    columns("Peak memory, MB", *WAYS, "Added to a dict", "Aim")
    home = Path.cwd()
    for shape in SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            in_new_process(write_files, shape)
            peaks = [in_new_process(peak_of, way) for way in WAYS]
            added = max(in_new_process(added_to_dict, Path(f"position-{n}.json")) for n in (0, 1))
            os.chdir(home)
        cells(shape, *peaks, added, "≤ 200")


if __name__ == "__main__":
    print_tables(memory)
