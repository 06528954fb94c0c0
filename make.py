"""Builds zipai and runs its tasks, on any system: `python make.py demo`, or `py make.py demo`.

A task first makes the virtual environment, builds what has changed and installs the packages that
it needs. `make demo` runs this script too. A setting follows the task: `demo GAMES=1000`.
"""

# Old versions of Python must get as far as the check of their version.
from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from inspect import signature
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
VENV = ROOT / ".venv"
BIN = VENV / SCRIPTS
PYTHON = BIN / "python"
PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
PYTEST = ("-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")
CARGO_TEST = ("cargo", "test", "--locked", "--quiet")
# The tests of the other crates take minutes to compile, so `test-slow` runs those.
QUICK_CRATES = ("zipai-core", "zipai-games")
BUILD_INPUTS = (
    "pyproject.toml",
    "Cargo.*",
    "docs/rules/**/*.md",
    "rust/*/Cargo.toml",
    "rust/*/src/**/*",
    "rust/*/networks/*",
)
BENCHMARKS = (
    "python_bots programs isolation ratios search paohuzi reading data runs league vector web "
    "refusing"
)
TIMINGS = (
    "--benchmark-columns=median,iqr,ops",
    "--benchmark-sort=name",
    "--benchmark-max-time=0.2",
)

TASKS: dict[str, Callable[..., None]] = {}


def task(function: Callable[..., None]) -> Callable[..., None]:
    """Registers a task. Its arguments, in capitals, are its settings."""
    TASKS[function.__name__.replace("_", "-")] = function
    return function


def run(*command: str | Path, cwd: Path = ROOT, **variables: str) -> None:
    words = [str(word) for word in command]
    shown = " ".join(words).replace(f"{BIN}{os.sep}", "").replace(f"{ROOT}{os.sep}", "")
    print("$", shown, flush=True)
    subprocess.run(words, cwd=cwd, env={**os.environ, **variables}, check=True)


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, cwd=ROOT, text=True)


def split(setting: str) -> list[str]:
    """Splits a setting into words as a shell does, but keeps the backslashes of Windows paths."""
    return shlex.split(setting.replace("\\", "\\\\") if os.name == "nt" else setting)


def check_tools() -> None:
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit(
            f"Python 3.10 or later is needed, and {sys.executable} is older."
            " Name another: python3.12 make.py demo"
        )
    if not shutil.which("cargo") or subprocess.call(["cargo", "-V"], stdout=subprocess.DEVNULL):
        sys.exit("Rust is missing: install 1.88 or later (https://rustup.rs)")
    if os.name != "nt" and not shutil.which("cc"):
        sys.exit("A C linker is missing, and Rust needs one: install gcc or clang")


def is_stale(stamp: Path, *patterns: str) -> bool:
    """Whether the step that touches `stamp` has not run since these files last changed."""
    if not stamp.exists():
        return True
    done = stamp.stat().st_mtime
    return any(file.stat().st_mtime > done for pattern in patterns for file in ROOT.glob(pattern))


def make_environment() -> None:
    check_tools()
    if is_stale(stamp := VENV / "made"):
        if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
            sys.exit(
                "Python cannot make a virtual environment;"
                " on Debian or Ubuntu, install python3-venv"
            )
        stamp.touch()


def install(extra: str) -> None:
    """Builds zipai, and installs an extra's packages by name, so that pip does not build again."""
    build()
    if is_stale(stamp := VENV / f"extra-{extra}", "pyproject.toml"):
        listing = "from importlib.metadata import requires; print(*requires('zipai'), sep='\\n')"
        lines = [line.partition(";") for line in output(PYTHON, "-c", listing).splitlines()]
        wanted = [name.strip() for name, _, marker in lines if extra in re.split("['\"]", marker)]
        run(PYTHON, *PIP_INSTALL, *wanted)
        stamp.touch()


def install_browser() -> None:
    # Elsewhere the tests use a browser that is already installed.
    if sys.platform == "linux" and subprocess.call([str(ROOT / "tests" / "get-chromium")]):
        print("The browser tests will be skipped.")


def run_trainer(program: str, *arguments: str) -> None:
    check_tools()
    cargo = ("cargo", "run", "--locked", "--quiet", "--profile=train", "--package=zipai-train")
    # The instructions of this processor make training quicker, and do not change its results.
    run(*cargo, f"--bin={program}", "--", *arguments, RUSTFLAGS="-C target-cpu=native")


@task
def demo(games: str = "1000000") -> None:
    """Plays a tournament of each game."""
    build()
    for game in ("chinese-ten", "2-7-10", "zhen-pai", "paohuzi"):
        print()
        run(BIN / "zipai", "tournament", game, "greedy", "random", "--games", games)


@task
def test(tests: str = "") -> None:
    """Runs the Rust and Python tests."""
    make_environment()
    # pip and the end of the release build each use one core, so the Rust tests run beside them.
    with ThreadPoolExecutor() as pool:
        installing = pool.submit(install, "test")
        run(*CARGO_TEST, *(f"--package={name}" for name in QUICK_CRATES))
        installing.result()
    run(PYTHON, *PYTEST, "-m", "not slow", *split(tests))


@task
def test_slow(tests: str = "") -> None:
    """Runs the longer tests, such as those with a browser or Dask."""
    install("test")
    install("docs")
    install_browser()
    run(*CARGO_TEST, "--workspace", *(f"--exclude={name}" for name in ("zipai-py", *QUICK_CRATES)))
    run(PYTHON, *PYTEST, "-m", "slow", *split(tests))


@task
def docs() -> None:
    """Builds the manual into target/site, and fails on a warning."""
    install("docs")
    run(PYTHON, "-m", "mkdocs", "build", "--strict")


@task
def fuzz(fuzz: str = "") -> None:
    """Feeds each parser changed input."""
    install("test")
    run(PYTHON, "-m", "fuzz", *split(fuzz), cwd=ROOT / "tests")


@task
def installs() -> None:
    """Installs zipai into clean environments as users do, and uses it."""
    make_environment()
    run(PYTHON, ".ci/installs.py")


@task
def lowest(tests: str = "") -> None:
    """Runs the Python tests with the oldest allowed dependencies."""
    install("lowest")
    uv, folder = (BIN / "uv", "--quiet"), ROOT / "target" / "lowest"
    python, versions = folder / SCRIPTS / "python", folder / "versions.txt"
    run(*uv, "venv", "--clear", "--seed", "--python", PYTHON, folder)
    extras = [f"--extra={name}" for name in ("cluster", "data", "rl", "tune", "web")]
    oldest = ("--resolution=lowest-direct", "--no-deps", "--only-binary=:all:")
    plain = ("--no-annotate", "--no-header", "--output-file", versions)
    run(*uv, "pip", "compile", "--python", folder, "pyproject.toml", *extras, *oldest, *plain)
    print(versions.read_text(encoding="utf-8"))
    wanted = ("--requirement", versions, "--requirement=pyproject.toml", "--extra=test")
    run(*uv, "pip", "install", "--compile-bytecode", "--python", folder, *wanted)
    # Reuses the built package and its script, since a second build takes minutes.
    where = "import sysconfig; print(sysconfig.get_path('purelib'))"
    built, packages = (Path(output(one, "-c", where).strip()) for one in (PYTHON, python))
    shutil.copy(built / "zipai.pth", packages)
    for metadata in built.glob("zipai-*.dist-info"):
        shutil.copytree(metadata, packages / metadata.name)
    for script in BIN.glob("zipai*"):
        copy = Path(shutil.copy(script, python.parent))
        copy.write_bytes(copy.read_bytes().replace(bytes(BIN), bytes(python.parent)))
    run(python, *PYTEST, *split(tests))


@task
def lint() -> None:
    """Checks the format, the lints, the layers of imports and the types."""
    install("lint")
    run(BIN / "ruff", "check")
    run(BIN / "ruff", "format", "--check")
    run("cargo", "fmt", "--all", "--check")
    run("rustfmt", "--edition=2024", "--check", "benches/floor.rs")
    run("cargo", "clippy", "--locked", "--workspace", "--all-targets", "--", "-Dwarnings")
    only_check = ("--edition=2024", "--emit=metadata", "--out-dir=target")
    run("clippy-driver", *only_check, "-Dwarnings", "benches/floor.rs")
    run(BIN / "lint-imports", "--no-cache")
    for system in ("linux", "darwin", "win32"):
        run(BIN / "mypy", f"--platform={system}", f"--cache-dir=.mypy_cache/{system}")
    run(PYTHON, "-m", "mypy.stubtest", "zipai._core")


@task
def format() -> None:
    """Formats all the code."""
    install("lint")
    run(BIN / "ruff", "check", "--select=I", "--fix")
    run(BIN / "ruff", "format")
    run("cargo", "fmt", "--all")
    run("rustfmt", "--edition=2024", "benches/floor.rs")


@task
def bench(bench: str = "") -> None:
    """Runs all the benchmarks, or only the named scripts."""
    install("bench")
    for name in split(bench or BENCHMARKS):
        run(PYTHON, f"benches/{name}.py")
    if not bench:
        run(PYTHON, "-m", "pytest", "benches", *TIMINGS)


@task
def baseline() -> None:
    """Times single operations, and compares them with the last times."""
    install("bench")
    run(PYTHON, "-m", "pytest", "benches", *TIMINGS, "--benchmark-compare", "--benchmark-autosave")


@task
def simulations() -> None:
    """Measures the error rates of the statistics."""
    build()
    for name in ("inference", "league_simulation", "tuning"):
        run(PYTHON, f"benches/{name}.py")


@task
def strength(strength: str = "") -> None:
    """Measures how much each built-in wins."""
    run_trainer("strength", *split(strength))


@task
def train(game: str = "", games: str = "", seed: str = "", out: str = "") -> None:
    """Trains the networks of `master` for one game."""
    settings = {"GAME": game, "GAMES": games, "SEED": seed, "OUT": out}
    run_trainer("train", *(f"{name}={value}" for name, value in settings.items() if value))


@task
def build() -> None:
    """Builds zipai in release mode, into the virtual environment."""
    make_environment()
    if is_stale(stamp := VENV / "built", *BUILD_INPUTS):
        print("Building zipai in release mode; the first time takes a few minutes.")
        run(PYTHON, *PIP_INSTALL, "--editable", ".")
        run(PYTHON, "-m", "compileall", "-q", "python")
        stamp.touch()


@task
def clean() -> None:
    """Deletes the virtual environment and all that was built."""
    for folder in (VENV, ROOT / "target"):
        if folder.exists():
            shutil.rmtree(folder)
    for pattern in ("_core*.so", "_core*.pyd"):
        for extension in (ROOT / "python" / "zipai").glob(pattern):
            extension.unlink()


def usage() -> str:
    lines = ["Usage: python make.py TASK... [SETTING=VALUE]...", ""]
    for name, function in TASKS.items():
        settings = "".join(f" {key.upper()}=" for key in signature(function).parameters)
        lines.append(f"  {name:12} {function.__doc__}{settings}")
    return "\n".join(lines)


def main(words: list[str]) -> None:
    if {"help", "--help", "-h"} & set(words):
        print(usage())
        return
    names = [word for word in words if "=" not in word] or ["demo"]
    settings = dict(word.split("=", 1) for word in words if "=" in word)
    for name in names:
        if name not in TASKS:
            sys.exit(f"There is no task {name}.\n\n{usage()}")
    known = {key.upper() for function in TASKS.values() for key in signature(function).parameters}
    if unknown := settings.keys() - known:
        sys.exit(f"There is no setting {min(unknown)}.\n\n{usage()}")
    # Adds rustup's folder, for shells that have not been restarted since it was installed.
    os.environ["PATH"] = f"{os.environ.get('PATH', '')}{os.pathsep}{Path.home() / '.cargo' / 'bin'}"
    os.environ["PYO3_PYTHON"] = str(PYTHON.with_suffix(".exe") if os.name == "nt" else PYTHON)
    for name in names:
        keys = signature(TASKS[name]).parameters
        TASKS[name](**{key: settings[key.upper()] for key in keys if key.upper() in settings})


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as error:
        sys.exit(f"{Path(error.cmd[0]).name} failed, with status {error.returncode}.")
    except KeyboardInterrupt:
        sys.exit(130)
