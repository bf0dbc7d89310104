"""Watch a function at work. Two expressions that get the same values mean the same."""

import ast
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from course_lib.practice.repair.syntax import Edit, edited, expressions
from course_lib.practice.running import Function, run
from course_lib.practice.values import quote, simplify

Values = dict[int, str]  # by the number of an input: the first value that an expression has there


class Trace:
    """What each expression of a function computes."""

    def __init__(self, function: Function, tree: ast.FunctionDef, cases: Sequence[Any]) -> None:
        self.tree, self.expressions = tree, expressions(tree)
        self.values: dict[ast.expr, Values] = {node: {} for node in self.expressions}
        self.outcomes: dict[ast.expr, set[bool]] = defaultdict(set)  # of each comparison

        def noted(position: int, value: Any) -> Any:
            node = self.expressions[position]
            if number not in self.values[node]:
                self.values[node][number] = _as_text(value)
            if isinstance(node, ast.Compare) and len(self.outcomes[node]) < 2:
                self.outcomes[node].update(item is True for item in np.ravel(value).tolist())
            return value

        notes = [
            Edit("", node, ast.Call(ast.Name("_noted", ast.Load()), [ast.Constant(i), node], []))
            for i, node in enumerate(self.expressions)
        ]
        watched = edited(function, tree, *notes, _noted=noted)
        self.results: Values = {}
        for number, case in enumerate(cases):
            if not isinstance(result := run(watched, case, seconds=0.2), BaseException):
                self.results[number] = _as_text(result)

    def matching(self, values: Values) -> list[ast.expr]:
        """The expressions that have these values, on all the inputs where both are reached."""
        return [
            node
            for node, own in self.values.items()
            if (shared := own.keys() & values.keys()) and all(own[i] == values[i] for i in shared)
        ]


def unlike(first: Values, second: Values) -> bool:
    """Whether the values are of different sorts, such as a number and a list."""
    sorts = [
        {re.sub(r"^[-\dni].*", "0", re.sub("^F", "T", text))[0] for text in values.values()}
        for values in (first, second)
    ]
    return all(sorts) and not sorts[0] & sorts[1]


def _as_text(value: Any) -> str:
    """Equal for equal data. A model or a function is known by its type alone."""
    plain = simplify(value)
    if not isinstance(plain, int | float | str | list | tuple | dict):
        return type(plain).__name__
    return re.sub(r"\.0\b", "", quote(list(plain) if isinstance(plain, tuple) else plain))
