"""All that is public. A later release may add lines to `public.txt`, but never change one."""

import dataclasses
import inspect

import typer
import zipai
import zipai.envs
from support import DATA
from zipai.cli.app import app
from zipai.web.app import make_app
from zipai.web.lobby import Lobby

PROTOCOLS = ("__enter__", "__getitem__", "__iter__", "__len__")


def signature(function):
    """Without annotations, and the same for Rust's methods as for Python's."""
    found = inspect.signature(function)
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for name, parameter in found.parameters.items()
        if name not in ("self", "cls", "type")
    ]
    return str(inspect.Signature(parameters))


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.partition(".")[0] == "zipai"]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    for name in sorted(names):
        if name in PROTOCOLS:
            yield name
        elif not name.startswith("_"):
            member = getattr(kind, name, None)
            yield name + (signature(member) if callable(member) else "")


def python_names():
    for module in (zipai, zipai.envs):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if not inspect.isclass(value):
                yield path + signature(value)
            elif issubclass(value, Exception):
                yield f"{path} < {', '.join(base.__name__ for base in value.__bases__)}"
            else:
                yield path + (signature(value) if name in ("Card", "Game", "VecEnv") else "")
                yield from (f"{path}.{member}" for member in members(value))
    made = {
        "zipai.load_bot()": zipai.load_bot("random"),
        "zipai.envs.aec_env()": zipai.envs.aec_env("zhen-pai").unwrapped,
        "zipai.envs.gym_env()": zipai.envs.gym_env("zhen-pai").unwrapped,
    }
    for path, value in made.items():
        yield from (f"{path}.{member}" for member in members(type(value)))


def commands():
    main = typer.main.get_command(app)
    for name, command in [("", main), *main.commands.items()]:
        path = f"zipai {name}".strip()
        arguments = [p.name.upper() for p in command.params if p.param_type_name == "argument"]
        yield " ".join(["$", path, *arguments])
        for option in (p for p in command.params if p.param_type_name == "option"):
            yield from (f"$ {path} {flag}" for flag in (*option.opts, *option.secondary_opts))


def routes():
    for route in make_app(Lobby({}, print, seed=None, max_games=1)).routes:
        yield from (f"{method} {route.path}" for method in getattr(route, "methods", ()))


def rules():
    for name in zipai.games():
        yield from (f"{name} {key}={value}" for key, value in zipai.Game(name).rules.items())


def surface():
    return sorted([*python_names(), *commands(), *routes(), *rules()])


def test_what_is_public_is_what_was_promised():
    assert surface() == (DATA / "public.txt").read_text(encoding="utf-8").splitlines()
