"""Copies the docstrings of the public Rust classes into `_core.pyi`, where editors read them.

Run this file after you change a doc comment in `rust/py/src` and build the extension.
"""

import ast
import inspect
import textwrap
from pathlib import Path

import zipai
from zipai import _core

STUB = Path(__file__).resolve().parents[2] / "python" / "zipai" / "_core.pyi"


def public_definitions(tree):
    """Each public class, function and member in the stub, with the object that it describes."""
    for node in tree.body:
        if getattr(node, "name", None) in zipai.__all__:
            value = getattr(_core, node.name)
            # `_core.about` is private: `zipai.about` is another function.
            if value is getattr(zipai, node.name):
                yield node, value
                for member in node.body:
                    if isinstance(member, ast.FunctionDef) and not member.name.startswith("_"):
                        yield member, getattr(value, member.name)


def with_docstrings(stub):
    """The stub's text with the docstrings of the built extension."""
    lines = stub.splitlines(keepends=True)
    for node, value in reversed(list(public_definitions(ast.parse(stub)))):
        if not value.__doc__:
            raise ValueError(f"{value.__qualname__} has no doc comment in Rust")
        if ast.get_docstring(node) is None:
            raise ValueError(f"give {value.__qualname__} any docstring in the stub, to be replaced")
        old, text = node.body[0], inspect.cleandoc(value.__doc__)
        quoted = f'"""{text}\n"""\n' if "\n" in text else f'"""{text}"""\n'
        lines[old.lineno - 1 : old.end_lineno] = [textwrap.indent(quoted, " " * old.col_offset)]
    return "".join(lines)


if __name__ == "__main__":
    STUB.write_text(with_docstrings(STUB.read_text("utf-8")), "utf-8", newline="\n")
