"""A Griffe extension that shows the `>>>` examples of docstrings as code."""

import re
import textwrap
from typing import Any

import griffe

EXAMPLE = re.compile(r"^ *>>> .*(?:\n.+)*", re.MULTILINE)


class FenceExamples(griffe.Extension):
    """Without a fence, Markdown reads `>>>` as a quotation."""

    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        if obj.docstring:
            obj.docstring.value = EXAMPLE.sub(
                lambda found: f"```pycon\n{textwrap.dedent(found[0])}\n```", obj.docstring.value
            )
