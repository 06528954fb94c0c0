"""Targets for a bot's zip and its `bot.toml`. No program is started."""

import io
import re
import shutil
import stat
import warnings
import zipfile
from pathlib import Path

from zipai.bots.code.folders import open_submission
from zipai.bots.spec import Spec

from fuzz import mutate
from fuzz.cases import changed

TOMLS = [
    'command = "./main.py"\n',
    '\ufeff# 我的程序\r\ncommand = \'"./main.py" --depth 3 "two words"\'\r\n',
    'command = """\n./main.py \\\n  \\u5b89 \'\'"""\n[by]\non = 2026-01-02\na.b = ["A", 1.5]\n',
]
NAMES = ["tools.py", "数据/n.txt", "a/b/c.bin", "a/", "__MACOSX/._bot.py", "bot.toml", "link"]
STEPS = ["../", "..\\", "/", "./", "C:", "a/" * 1500, "bot.py/", "x" * 300, "link/"]


def bot_tomls(rng):
    text = changed(rng, rng.choice(TOMLS), mutate.text)
    content = text.encode(rng.choice(["utf-8"] * 5 + ["utf-16", "gb18030"]), "replace")
    if rng.random() < 0.2:
        content = mutate.blob(rng, content)
    Path("ann").mkdir(exist_ok=True)
    Path("ann/bot.toml").write_bytes(content)
    spec, _ = open_submission(Spec("ann", "ann", is_submission=True))
    assert spec.command
    assert b"\0" not in " ".join(spec.command).encode()


def zips(rng):
    content = _zipped(rng)
    for _ in mutate.times(rng) if rng.random() < 0.6 else ():
        content = _changed_header(rng, content) if rng.random() < 0.8 else mutate.blob(rng, content)
    shutil.rmtree("place", ignore_errors=True)
    Path("ann.zip").write_bytes(content)
    copy = Path("place/outer/copy").resolve()
    try:
        spec = Spec("ann", "ann.zip", is_submission=True)
        _, sources = open_submission(spec, copy, with_data=True)
    finally:
        for path in Path("place").resolve().rglob("*"):
            assert path.is_relative_to(copy) or path == copy.parent
            assert not path.is_symlink()
    for name in sources.files:
        assert (copy / name).resolve().is_relative_to(copy)
        assert (copy / name).is_file()


def _zipped(rng):
    top, buffer = rng.choice(["", "", "安/", "ann\\"]), io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # A name may come twice.
        for name in ["bot.py", *rng.sample(NAMES, rng.randrange(4))]:
            content = TOMLS[0] if name == "bot.toml" else "SIGN = -1\n" * 9
            if is_link := name == "link":
                content = _changed_path(rng, "bot.py")
            info = zipfile.ZipInfo(_changed_path(rng, top + name))
            info.external_attr = (stat.S_IFLNK << 16) * is_link
            info.compress_type = rng.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
            with archive.open(info, "w", force_zip64=rng.random() < 0.2) as member:
                member.write(content.encode())
    return buffer.getvalue()


def _changed_path(rng, path):
    if rng.random() < 0.15:
        at = rng.choice([0, path.rfind("/") + 1])
        path = rng.choice([mutate.text(rng, path), path[:at] + rng.choice(STEPS) + path[at:]])
    return path.encode(errors="replace").decode()


def _changed_header(rng, content):
    """Overwrites a field and moves nothing, so that the zip's offsets still lead somewhere."""
    starts = [found.start() for found in re.finditer(b"PK", content)] or [0]
    at = rng.choice(starts) + 2 * rng.randrange(2, 26)
    new = rng.choice([rng.randbytes(1), bytes([rng.randrange(16)]), b"\0\0", b"\xff" * 4])
    return content[:at] + new + content[at + len(new) :]
