"""The mistake may be in a helper, which the student wrote in the same cell as the answer."""

import ast
import inspect
from collections.abc import Sequence
from typing import Any

from course_lib.practice.repair.syntax import definition, edited, names, own_names, replaced
from course_lib.practice.running import Function, global_names, run
from course_lib.practice.values import same


def helpers_of(answer: Function) -> dict[str, Function]:
    """The functions of the same cell that the answer calls, itself or through another."""
    found: dict[str, Function] = {}
    callers = [answer] if inspect.isfunction(answer) else []
    for caller in callers:
        for name in global_names(caller.__code__):
            value = caller.__globals__.get(name)
            is_new = name not in (answer.__name__, *found)
            if is_new and inspect.isfunction(value) and _cell(value) == _cell(answer):
                found[name] = value
                callers.append(value)
    return found


def with_helpers(answer: Function, cases: Sequence[Any], results: list[Any]) -> Any:
    """The answer's definition, with its helpers moved inside it if that changes no result."""
    tree = definition(answer)
    helpers = [
        replaced(found, name=name)
        for name, helper in helpers_of(answer).items()
        if (found := definition(helper))
    ]
    if not tree or not helpers:
        return tree
    whole = replaced(tree, body=[*helpers, *tree.body])
    moved = edited(answer, whole)
    pairs = zip(cases, results, strict=False)
    is_alike = all(same(run(moved, case, seconds=0.2), result) for case, result in pairs)
    return whole if is_alike and helpers_stand_alone(whole) else tree


def as_in_the_cell(tree: ast.FunctionDef) -> str:
    """The code, with the helpers above the function again."""
    helpers, rest = _apart(tree)
    return "\n".join(map(ast.unparse, [*helpers, rest]))


def helpers_stand_alone(tree: ast.FunctionDef) -> bool:
    """Above the function, a helper cannot read that function's variables."""
    helpers, rest = _apart(tree)
    return not any((names(helper) - own_names(helper)) & own_names(rest) for helper in helpers)


def _apart(tree: ast.FunctionDef) -> tuple[list[ast.stmt], ast.FunctionDef]:
    lines = range(tree.lineno, (tree.end_lineno or 0) + 1)
    functions = [line for line in tree.body if isinstance(line, ast.FunctionDef)]
    helpers: list[ast.stmt] = [function for function in functions if function.lineno not in lines]
    return helpers, replaced(tree, body=[line for line in tree.body if line not in helpers])


def _cell(function: Function) -> str:
    return function.__code__.co_filename
