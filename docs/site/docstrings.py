"""A Griffe extension that prepares the docstrings and signatures for the API pages."""

import importlib
import re
import textwrap
from typing import Any

import griffe

EXAMPLE = re.compile(r"^ *>>> .*(?:\n.+)*", re.MULTILINE)
ATTRIBUTES = re.compile(r"^Attributes:\n((?: {4}\w+: .*\n?(?: {8}.*\n?)*)+)", re.MULTILINE)
ATTRIBUTE = re.compile(r"^ {4}(\w+): (.*(?:\n {8}.*)*)", re.MULTILINE)


class ForTheManual(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        """Fences the examples, since Markdown reads a bare `>>>` as a quotation."""
        if obj.docstring:
            obj.docstring.value = EXAMPLE.sub(
                lambda found: f"```pycon\n{textwrap.dedent(found[0])}\n```", obj.docstring.value
            )

    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        """Moves each line of an `Attributes:` section to that attribute's own heading."""
        if cls.docstring and (section := ATTRIBUTES.search(cls.docstring.value)):
            cls.docstring.value = cls.docstring.value.replace(section[0], "")
            for name, text in ATTRIBUTE.findall(section[1]):
                cls.members[name].docstring = griffe.Docstring(text, parent=cls.members[name])

    def on_function_instance(self, *, func: griffe.Function, **_: Any) -> None:
        """Shows a default's value in place of its private name, such as `DEFAULT_GAMES`."""
        for parameter in func.parameters:
            if (name := str(parameter.default)).startswith("DEFAULT_"):
                parameter.default = repr(getattr(importlib.import_module(func.module.path), name))
