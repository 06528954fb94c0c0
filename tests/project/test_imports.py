"""Checks that no modules import each other in a circle.

import-linter checks the order of the packages, but skips imports that are only for type checking.
This test includes those, and imports inside functions.
"""

import ast
from graphlib import CycleError, TopologicalSorter

import pytest
from support import ROOT


def import_graph(package):
    """Each module's name, with the names of the package's modules that it imports."""
    files = {
        ".".join(file.relative_to(package.parent).with_suffix("").parts): file
        for file in [*package.rglob("*.pyi"), *package.rglob("*.py")]
    }
    files = {name.removesuffix(".__init__"): file for name, file in files.items()}

    def imported(file):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{file} has a relative import"
                for name in (f"{node.module}.{alias.name}" for alias in node.names):
                    yield name if name in files else node.module

    # A stub is never run, so its own imports cannot close a circle.
    sources = {name: file for name, file in files.items() if file.suffix == ".py"}
    return {name: files.keys() & imported(file) for name, file in sources.items()}


def test_no_modules_import_each_other_in_a_circle():
    graph = import_graph(ROOT / "python" / "zipai")
    assert "zipai.text.figures" in graph["zipai.arena.result"]
    TopologicalSorter(graph).prepare()


def test_a_circle_through_a_function_and_a_type_checking_block_is_found(write, tmp_path):
    write("pkg/a.py", "def later():\n    from pkg import b")
    write("pkg/b.py", "if TYPE_CHECKING:\n    from pkg.a import later")
    with pytest.raises(CycleError):
        TopologicalSorter(import_graph(tmp_path / "pkg")).prepare()
