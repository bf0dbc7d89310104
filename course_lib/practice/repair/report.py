"""Put a repair into words. The message points at the place, and the change itself stays folded."""

import ast
import difflib
from collections.abc import Sequence
from typing import Any

from course_lib.practice.explanations import ADVICE, Finding
from course_lib.practice.repair.helpers import as_in_the_cell
from course_lib.practice.repair.sense import in_doubt, left_unused
from course_lib.practice.repair.syntax import Edit, applied, names, nodes
from course_lib.practice.repair.trace import Trace
from course_lib.practice.running import Function

_FRAGMENTS = ast.Attribute | ast.Slice | ast.comprehension | ast.keyword
_TRUTHS = ("True", "False")


def described(
    answer: Function, ours: Trace, theirs: Trace, repair: Sequence[Edit], case: tuple[Any, ...]
) -> Finding:
    tree = theirs.tree
    mended = applied(tree, *repair)

    def pointer(edit: Edit) -> str:
        line, place = edit.place.lineno, _named(edit.place, tree)
        if edit.kind in ("value", "missing") and (earlier := in_doubt(ours, theirs, edit)):
            sources = " or ".join(f"`{name}` ({_lines(found)})" for name, found in earlier.items())
            return (
                f"In line {line}, {place} has the wrong value. The mistake is in that part, or in "
                f"how you work out {sources}."
            )
        return f"In line {line}, look at {place}. {ADVICE[edit.kind]}"

    places = dict.fromkeys(map(pointer, sorted(repair, key=lambda edit: edit.place.lineno)))
    count = "One change makes" if len(places) == 1 else f"{len(places)} changes make"
    said = [f"{count} your function right.", *places]
    # Around a recursive call, the two values could come from different levels of the recursion.
    is_comparable = not isinstance(repair[0].old, ast.Constant) and tree.name not in names(
        repair[0].old
    )
    if len(repair) == 1 and is_comparable:
        was = _short_value(Trace(answer, tree, [case]), repair[0].old)
        needed = _short_value(Trace(answer, mended, [case]), repair[0].new)
        if was and needed and was != needed and (was in _TRUTHS) == (needed in _TRUTHS):
            said.append(
                f"On the input below, its value is `{was}`. After the change it is `{needed}`."
            )
    for line in left_unused(tree, mended):
        said.append(f"After the change, line {line.lineno} is no longer used.")
    lines = difflib.ndiff(as_in_the_cell(tree).splitlines(), as_in_the_cell(mended).splitlines())
    change = "\n".join(line for line in lines if not line.startswith("?"))
    return Finding(f"one wrong {repair[0].kind}", " ".join(said), change)


def _lines(numbers: list[int]) -> str:
    first, last = min(numbers), max(numbers)
    return f"line {first}" if first == last else f"lines {first} to {last}"


def _named(place: ast.AST, tree: ast.FunctionDef) -> str:
    """A name or a number may stand in a line several times, so say what is around it."""
    shown = [place]
    if isinstance(place, ast.Name | ast.Constant):
        around = [n for n in nodes(tree) if n is not place and place in ast.walk(n)]
        shown += [n for n in around if not isinstance(n, _FRAGMENTS)][-1:]
    return " in ".join(f"`{ast.unparse(node).splitlines()[0]}`" for node in shown)


def _short_value(trace: Trace, node: Any) -> str | None:
    text = trace.values.get(node, {}).get(0, "") if isinstance(node, ast.expr) else ""
    is_data = not text.isidentifier() or text in (*_TRUTHS, "None", "nan", "inf")
    return text if is_data and len(text) <= 50 else None
