"""Show the library's real source in a lesson."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from course_lib.practice.repair.syntax import definition, replaced

# In an output, JupyterLab breaks a long line in mid-word unless it is told not to.
WHOLE_WORDS = "white-space:pre-wrap;word-break:normal;word-wrap:normal"


class Source(str):
    """Python source that a notebook displays highlighted."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"

    def _repr_html_(self) -> str:
        colouring = HtmlFormatter(prestyles=WHOLE_WORDS)
        return highlight(str(self), PythonLexer(), colouring)


def show_source(*functions: Callable[..., Any]) -> Source:
    """The code that runs when you call these functions."""
    sources = (textwrap.dedent(inspect.getsource(function)).strip() for function in functions)
    return Source("\n\n\n".join(sources))


def as_a_student_writes(function: Callable[..., Any]) -> str:
    """The source without type annotations, which name things that a lesson has not imported."""
    if function.__name__ == "<lambda>":  # its lines hold other code too
        tree = definition(function)
        return ast.unparse(replaced(tree, name="solution")) if tree else ""
    source = str(show_source(function)).encode()  # ast counts columns in bytes
    starts = [0, *accumulate(map(len, source.splitlines(keepends=True)))]
    cuts = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            parts = [n for n in ast.walk(node.args) if hasattr(n, "lineno")] + [node.returns]
            start = starts[node.lineno - 1] + node.col_offset
            end = max([start, *(_end(part, starts) for part in parts if part)])
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            header = f"def {node.name}({ast.unparse(node.args)})"
            cuts.append((start, source.index(b":", end), header))
        elif isinstance(node, ast.AnnAssign) and node.value:
            cuts.append((_end(node.target, starts), _end(node.annotation, starts), ""))
    for start, end, text in sorted(cuts, reverse=True):
        source = source[:start] + text.encode() + source[end:]
    return re.sub(r" *# (type: ignore|noqa).*", "", source.decode())


def _end(node: Any, starts: list[int]) -> int:
    return starts[node.end_lineno - 1] + node.end_col_offset
