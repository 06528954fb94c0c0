"""The peak memory of a process that is given 16 MiB of contrived JSON, by each way in.

Each figure is the highest over all the places in the file that the shape can take.
"""

import json
import multiprocessing
import os
import pickle
import resource
import shutil
import sqlite3
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any

import zipai
from tables import cells, columns, print_tables

SIZE = (16 << 20) - 20_000
GAME = zipai.Game("2-7-10")


def repeated(start: str, item: str, end: str) -> Callable[[], str]:
    return lambda: start + item * (SIZE // len(item)) + end


def listed(item: str) -> Callable[[], str]:
    return repeated("[", f"{item},", f"{item}]")


SHAPES = {
    "Tiny lists": listed("[0]"),
    "Tiny objects": listed('{"":0}'),
    "Numbers": listed("0"),
    "Tiny texts": listed('"w"'),
    "Keys": lambda: "{" + ",".join(f'"{key:x}":0' for key in range(SIZE // 11)) + "}",
    "Deep nesting": lambda: "[" * (SIZE // 2) + "]" * (SIZE // 2),
    "Moves": listed('"draw"'),
    "Events": listed('{"kind":"ti"}'),
    "One text of cards": repeated('"', "s1,", '"'),
    "One text with an emoji": repeated('"😀', "1,", '"'),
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
            *(seen | {key: "@"} for key in ("notes", "hand", "scores", "events")),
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
    filling = SHAPES[shape]()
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
                path.write_bytes(text.encode())


def command(name: str, path: Path) -> None:
    from zipai.cli import main

    sys.argv = ["zipai", name, str(path), "--iterations", "1"]
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        main()


class PickledState:
    def __init__(self, path: Path) -> None:
        self.path = path

    def __reduce__(self) -> tuple[object, ...]:
        return zipai.State.from_json, (self.path.read_text("utf-8"),)


#: By title: the kind of file, and how it is read.
WAYS: dict[str, tuple[str, Callable[[Path], object]]] = {
    "Text": ("record", lambda path: zipai.State.from_json(path.read_text("utf-8"))),
    "Bytes": ("record", lambda path: zipai.State.from_json(path.read_bytes())),
    "Pickle": ("record", lambda path: pickle.loads(pickle.dumps(PickledState(path)))),
    "`replay`": ("record", partial(command, "replay")),
    "`hint`, record": ("record", partial(command, "hint")),
    "`hint`, position": ("position", partial(command, "hint")),
    "Room": ("room", lambda path: zipai.Room.from_json(path.read_text("utf-8"))),
    "Run": ("run", lambda path: zipai.open_run(path).close()),
}


def peak_megabytes() -> float:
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
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, [argument])


def memory() -> None:
    columns("Peak memory, MB", *WAYS, "Added to a dict", "Aim")
    home = Path.cwd()
    for shape in SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            in_new_process(write_files, shape)
            peaks = [in_new_process(peak_of, way) for way in WAYS]
            added = max(in_new_process(added_to_dict, path) for path in Path().glob("position-*"))
            os.chdir(home)
        cells(shape, *peaks, added, "≤ 200")


if __name__ == "__main__":
    print_tables(memory)
