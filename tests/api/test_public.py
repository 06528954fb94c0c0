"""All that is public. A later release may add lines to `public.txt`, but never change one.

When a function gains a keyword-only argument, that argument is a new line: `f(..., name=default)`.
"""

import ast
import dataclasses
import inspect
import re
import typing

import pytest
import typer
import zipai
import zipai.envs
import zipai.types
from support import DATA
from zipai.bots.entry import BUILTINS
from zipai.cli.app import app
from zipai.web.app import make_app

PROTOCOLS = ("__enter__", "__getitem__", "__iter__", "__len__")
MADE_BY_USERS = ("Card", "Game", "Room", "VecEnv")
PROMISED = (DATA / "public.txt").read_text(encoding="utf-8").splitlines()


def first_arguments(path):
    """The names of the arguments that a function had when it became public, if it has."""
    for line in PROMISED:
        rest = line.removeprefix(path)
        if rest != line and rest.startswith("(") and not rest.startswith(("(...", "().")):
            nodes = ast.walk(ast.parse(f"def f{rest}: pass"))
            return {node.arg for node in nodes if isinstance(node, ast.arg)}
    return None


def signatures(path, function):
    """Without annotations, and the same for Rust's methods as for Python's."""
    known, first, later = first_arguments(path), [], []
    for name, parameter in inspect.signature(function).parameters.items():
        if name not in ("self", "cls", "type"):
            is_new = known is not None and name not in known
            is_option = (
                parameter.kind is parameter.KEYWORD_ONLY
                and parameter.default is not parameter.empty
            )
            (later if is_new and is_option else first).append(
                parameter.replace(annotation=parameter.empty)
            )
    yield f"{path}{inspect.Signature(first)}"
    yield from (f"{path}(..., {parameter})" for parameter in later)


def members(path, kind):
    ours = [base for base in kind.__mro__ if base.__module__.partition(".")[0] == "zipai"]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    for name in sorted(names):
        if name in PROTOCOLS:
            yield f"{path}.{name}"
        elif not name.startswith("_"):
            member = getattr(kind, name, None)
            own = f"{path}.{name}"
            yield from signatures(own, member) if callable(member) else [own]


def python_names():
    for module in (zipai, zipai.envs, zipai.svg, zipai.types):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isroutine(value):
                yield from signatures(path, value)
            elif typing.is_typeddict(value):
                yield path
                yield from (f"{path}[{key!r}]" for key in value.__annotations__)
            elif typing.get_origin(value) is typing.Literal:
                yield path
                yield from (f"{path} = {word!r}" for word in typing.get_args(value))
            elif typing.get_origin(value) or not inspect.isclass(value):
                yield path
            elif issubclass(value, Exception):
                yield f"{path} < {', '.join(base.__name__ for base in value.__bases__)}"
                yield from members(path, value)
            else:
                yield from signatures(path, value) if name in MADE_BY_USERS else [path]
                yield from members(path, value)
    made = {
        "zipai.load_bot()": zipai.load_bot("random"),
        "zipai.envs.aec_env()": zipai.envs.aec_env("zhen-pai").unwrapped,
        "zipai.envs.gym_env()": zipai.envs.gym_env("zhen-pai").unwrapped,
    }
    for path, value in made.items():
        yield from members(path, type(value))


def attributes():
    """Those that `__init__` sets, which the class does not show."""
    for env in (
        zipai.envs.aec_env("zhen-pai"),
        zipai.envs.gym_env("zhen-pai"),
        zipai.envs.VecEnv("zhen-pai", 1),
    ):
        path = f"zipai.envs.{type(env).__name__}"
        yield from (f"{path}.{name}" for name in vars(env) if not name.startswith("_"))


def words():
    """Those that a program gives or compares with, and that have no `Literal`."""
    reasons = set(re.findall(r"`(\w+)`", zipai.IllegalMove.__doc__)) - {"reason"}
    yield from (f"zipai.IllegalMove.reason = {reason!r}" for reason in reasons)
    yield from (f"card style {style}" for style in zipai.svg.faces.STYLES)
    yield from (f"bot {name}" for name in BUILTINS)


def commands():
    main = typer.main.get_command(app)
    for name, command in [("", main), *main.commands.items()]:
        path = f"zipai {name}".strip()
        arguments = [p.name.upper() for p in command.params if p.param_type_name == "argument"]
        yield " ".join(["$", path, *arguments])
        for option in (p for p in command.params if p.param_type_name == "option"):
            yield from (f"$ {path} {flag}" for flag in (*option.opts, *option.secondary_opts))


def routes():
    for route in make_app(lobby=None).routes:
        for method in getattr(route, "methods", ()):
            path, takes = f"{method} {route.path}", route.dependant
            yield path
            yield from (f"{path} ?{query.name}" for query in takes.query_params)
            for body in takes.body_params:
                yield from (f"{path} {key}" for key in body.field_info.annotation.model_fields)


def rules():
    for name in zipai.games():
        yield from (f"{name} {key}={value}" for key, value in zipai.Game(name).rules.items())


def surface():
    return sorted({*python_names(), *attributes(), *words(), *commands(), *routes(), *rules()})


def test_what_is_public_is_what_was_promised():
    assert surface() == PROMISED


@pytest.mark.parametrize(
    ("change", "line"),
    [
        (lambda patch: patch.delattr(zipai.Room, "undo"), "zipai.Room.undo(seat)"),
        (lambda patch: patch.setattr(zipai.Room, "redo", 1, raising=False), "zipai.Room.redo"),
        (
            lambda patch: patch.setattr(zipai.svg, "__all__", ["card", "table"]),
            "zipai.svg.sprite(style=None)",
        ),
        (
            lambda patch: patch.setitem(zipai.types.OutDict.__annotations__, "suit", str),
            "zipai.types.OutDict['suit']",
        ),
    ],
)
def test_a_name_that_comes_or_goes_is_noticed(monkeypatch, change, line):
    change(monkeypatch)
    assert {*surface()} ^ {*PROMISED} == {line}


def test_only_an_optional_keyword_can_be_added_without_changing_a_line():
    def lines(function):
        return list(signatures("zipai.about", function))

    assert lines(lambda game, *, short=False: 0) == [
        "zipai.about(game)",
        "zipai.about(..., short=False)",
    ]
    for broken in (lambda game, *, short: 0, lambda short=False, game=None: 0, lambda name: 0):
        assert "zipai.about(game)" not in lines(broken)
