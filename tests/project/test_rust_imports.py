"""The modules of the extension import each other in one direction."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "rust" / "py" / "src"
# Each of these classes has a method that returns another, so they count as one module.
CLASSES = {"game", "state", "view"}


def imports():
    """For each top module, the other top modules that it names."""
    graph = {}
    for file in SOURCE.rglob("*.rs"):
        module, code = (
            file.relative_to(SOURCE).parts[0].removesuffix(".rs"),
            file.read_text("utf-8"),
        )
        assert "crate::{" not in code, f"{file.name}: write one `use crate::` for each module"
        graph.setdefault(module, set()).update({*re.findall(r"\bcrate::(\w+)", code)} - {module})
    return graph


def test_there_is_no_import_circle():
    sorter = TopologicalSorter()
    for module, used in imports().items():
        if module in CLASSES:
            module, used = "classes", used - CLASSES
        sorter.add(module, *("classes" if name in CLASSES else name for name in used))
    order = list(sorter.static_order())  # Raises `CycleError`, which names the circle.
    assert order.index("erased") < order.index("classes") < order.index("guests")


def test_the_erased_games_know_nothing_of_python():
    for module in ("erased", *imports()["erased"]):
        assert "pyo3" not in (SOURCE / f"{module}.rs").read_text("utf-8"), module
